"""The OpenAI Agents SDK: agents, their handoffs and tools, and the runs that start them."""

import os
from collections import defaultdict
from collections.abc import Iterator

from lambdagent_lint.extractors import Lowering, Node, Project, is_null, switch
from lambdagent_lint.extractors.code import (
    Call,
    Part,
    Trace,
    arguments_of,
    head_of,
    label_of,
    name_in,
    options_of,
    work_of,
)
from lambdagent_lint.model import Definition, Fact, Items, Route, Router, Span, Step, Term, Trigger

from .catalog import FRAMEWORK, PACKAGE, RUNS, TOOL_DECORATORS
from .checks import call_facts
from .results import result_facts
from .runs import Run, Runs
from .specs import AgentSpec, Specs
from .tools import offered_tools


class OpenAIAgentsLowering(Lowering):
    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self._specs = Specs(project)
        self._runs = Runs(project, self._specs)
        self._inner: set[Span] = set()  # runs inside a tool, a guardrail or another framework's step
        self._any_start = False  # some run starts from an agent that could not be told

    def extract(self) -> Iterator[Term | Fact]:
        python = self.project.python
        calls = python.calls(PACKAGE, *RUNS)
        terms = {call: self.run_by(call) for call in calls}
        yield from self._unused()
        by_trace: dict[Trace, list[Call]] = defaultdict(list)
        for call in calls:
            by_trace[call.trace].append(call)
            if start := self._specs.of(call.argument(0, "starting_agent")):
                yield from result_facts(python, self._specs, call, start)
        for trace, runs in by_trace.items():
            known = [term for call in runs if (term := terms[call]) and not isinstance(term, Step)]
            yield from known
            is_inner = trace.guessed and all(call.span in self._inner for call in runs)
            if known and not is_inner and (script := self._script(trace, runs)):
                yield script
        yield from self._runs.traps
        yield from self._idle_guardrails()
        yield from call_facts(python, self._specs)
        made = python.calls(PACKAGE, *RUNS, *TOOL_DECORATORS)
        yield from (Definition(path=path) for path in dict.fromkeys(call.span.path for call in made))

    def run_by(self, call: Call) -> Term | None:
        if name_in(call, PACKAGE) not in RUNS:
            return None
        if call.trace.private:
            self._inner.add(call.span)
        given = arguments_of(call, ("starting_agent", "input"))
        run = Run(given, given.node("run_config"), seen=True)
        routes: Items[Route] = Items()
        for node in options_of(given.node("starting_agent") or Node(call.span)):
            if spec := self._specs.of(node):
                routes.append(Route(spec.name, call.span, self._runs.term(spec, run)))
            elif not is_null(node):
                self._any_start = True
                # The last agent of an earlier run is one that the others lead to.
                routes.complete &= isinstance(node, Part) and node.name in ("last_agent", "current_agent")
        if not routes:
            return Step(name="run", framework=FRAMEWORK, span=head_of(call), implicit=True, opaque=True)
        if len(routes) == 1 and routes.complete:
            return routes[0].target
        name = " or ".join(route.label for route in routes[:3])
        return Router(name=name, framework=FRAMEWORK, span=head_of(call), implicit=True, routes=routes)

    def _script(self, trace: Trace, runs: list[Call]) -> Term | None:
        """Several runs of one program as one term. Under a loop of unknown length each stands alone."""
        loops = [c for call in runs for c in call.conditions if c.kind == "loop"]
        if (len(runs) == 1 and not loops) or any(loop.times is None for loop in loops):
            return None
        span = head_of(runs[0])
        name = os.path.basename(span.path)
        step = Step(name=name, noun="program", framework=FRAMEWORK, span=span, anonymous=True)
        return work_of(self.project, Trace(calls=runs, conditions=trace.conditions), step)

    def _unused(self) -> Iterator[Term]:
        """The agents that no run was seen to use, each under the default of a run."""
        specs = self._specs.all()
        templates = {spec.base for spec in specs}
        inner: set[AgentSpec | None] = set()
        for spec in specs:
            inner.update(handoff.target for handoff in self._specs.handoffs(spec))
            inner.update(each.agent for each in offered_tools(self._specs, spec))
        for spec in sorted(specs, key=lambda spec: (spec in inner, -len(self._specs.handoffs(spec)))):
            if spec not in self._runs.members:
                term = self._runs.term(spec, Run())
                # A realtime session has no turns to count.
                term.fragment = spec in templates or spec.kind == "RealtimeAgent"
                yield term

    def _idle_guardrails(self) -> Iterator[Fact]:
        """The input guardrails of agents that get control only by handoff."""
        starts = self._runs.starts
        checked = {node for spec in starts for node, _ in spec.fields.items("input_guardrails")}
        for spec, runs in self._runs.members.items() if not self._any_start else ():
            may_run = spec in starts or spec.call.escaped
            may_run |= any(
                not run.seen or switch(run.config.node("run_handoff_input_guardrails"), False) is not False
                for run in runs
            )
            for node, site in spec.fields.items("input_guardrails"):
                yield Trigger(
                    owner=f"the input guardrail `{label_of(node)}` of {spec.title}",
                    at=site,
                    can_fire=may_run or node in checked,
                    reason="it is reached only by handoff, and input guardrails run on the first agent",
                    remedy="move it to the first agent, or set `run_handoff_input_guardrails` in `RunConfig`",
                )
