"""Finds a project's graphs, ready-made agents and entrypoints, and lowers each for the way it is run."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from ...model import (
    END,
    START,
    STR,
    UNKNOWN_TYPE,
    Access,
    Constraint,
    Fact,
    Graph,
    Handover,
    Span,
    Step,
    Term,
    Value,
    object_of,
)
from ...sources.nodes import Map, Node
from ..api import Lowering
from ..code import Builtin, Call, Class, Function, Program, head_of, name_in, root_of, value_type
from ..fields import describe
from .actions import agent_commands, run_code
from .blueprint import FRAMEWORK, Blueprint
from .builder import BUILDERS, BuilderReader, builder_of, calls_on
from .graphs import Assembly, Lowered, new_graph
from .limits import THROUGH_LANGCHAIN, default_limit, step_bound
from .manifest import Manifest, is_manifest
from .misuse import unsupplied_keys
from .prebuilt import fill_agent, new_agent
from .runs import RUNS, Run, limits_of, run_at, runs_of, unwrap
from .schemas import Schemas
from .values import outline
from .ways import Way

if TYPE_CHECKING:
    from ..project import Project

_MOST_NESTED = 12
_SYNC_RUNS = ("invoke", "stream", "batch")


def _is_agent(made: Call) -> bool:
    return name_in(made, "langgraph") == "create_react_agent"


def _builder(made: Call) -> Call | None:
    return builder_of(made.receiver) if made.method == "compile" else None


class LangGraphLowering(Lowering):
    def __init__(self, project: "Project") -> None:
        super().__init__(project)
        self._lowered: dict[tuple[Call, Value[int]], Lowered] = {}
        self._plans: dict[Call, Blueprint] = {}
        self._entrypoints: dict[Span, Step] = {}
        self._enclosing: list[tuple[Span, Value[int]]] = []  # the graphs being lowered, and their limits
        self._parts: set[Call] = set()  # the graphs that stand inside another term
        self._inner_runs: set[Span] = set()
        self._inner_facts: list[Fact] = []
        self._jumps: dict[Call, list[Way]] = {}
        self._async: dict[Call, list[Term]] = {}
        self._demands: dict[Call, list[tuple[str, Access]]] = {}

    def builtins(self) -> Mapping[str, Builtin]:
        return {"langgraph:START": START, "langgraph:END": END}

    @cached_property
    def schemas(self) -> Schemas:
        return Schemas(self.project.python)

    def extract(self) -> Iterator[Term | Fact]:
        manifests = [Manifest(self.project, f) for f in self.project.documents(FRAMEWORK) if is_manifest(f)]
        yield from (fact for manifest in manifests for fact in manifest.facts)
        named = (unwrap(value) for manifest in manifests for value in manifest.served)
        served = {builder_of(run.made) or run.made for run in named if run}
        python, made = self.project.python, []
        for builder in python.calls("langgraph", *BUILDERS):
            calls = calls_on(builder)
            made += [call for call in calls if call.method == "compile"] or [builder]
            yield from _runs_before_compiling(builder, calls)
        made += python.calls("langgraph", "create_react_agent")
        # The outer graphs tend to come last, and those that they contain need no term of their own.
        found = [(one, self._standalone(one, one in served)) for one in reversed(made) if self._runs(one)]
        seen = set()
        for one, terms in reversed(found):
            runs = self._runs(one)
            for term in terms if runs else ():
                limits = tuple(bound.limit.value for bound in term.bounds)
                shape = (term.span, term.name, limits, *(part.name for part in term.parts()))
                yield replace(term, fragment=True) if shape in seen else term
                seen.add(shape)
            yield from (fact for run in runs for fact in self._run_facts(run, terms[0]))
        yield from (fact for one in made for run in runs_of(one) for fact in run.facts())
        for call in python.calls("langgraph", "entrypoint"):
            yield from filter(None, [self.entrypoint(call.decorates)])
        yield from self._inner_facts

    def run_by(self, call: Call) -> Term | None:
        if call.method in RUNS and (entrypoint := self.entrypoint(call.receiver)):
            return entrypoint
        if run := run_at(call):
            self._inner_runs.add(call.span)
            outer = self._enclosing[-1][1] if self._enclosing else self._default(call)
            if lowered := self._part(run, run.limit(outer)):
                self._inner_facts += unsupplied_keys(run.input, lowered.demands)
                return lowered.term
        root = root_of(call)
        is_ours = isinstance(root, Call) and name_in(root, "langgraph") and call.method not in RUNS
        return Step(name=call.method, framework=FRAMEWORK, span=call.span, implicit=True) if is_ours else None

    def term_of(self, value: Node) -> Term | None:
        """The term of a compiled graph that is a step of a LangChain chain."""
        lowered = (run := unwrap(value)) and self._part(run, THROUGH_LANGCHAIN)
        return lowered.term if lowered else self.entrypoint(value)

    def nested(self, run: Run, outer: Value[int]) -> Lowered | None:
        """A compiled graph as a node. A limit that its parent was given wins over its own."""
        return self._part(run, run.limit(self._default(run.made)) if outer.is_default else outer)

    def jumps_of(self, made: Call) -> list[Way]:
        """The `Command`s that a graph or an agent can pass to the graph around it."""
        if made not in self._jumps:
            self._jumps[made] = agent_commands(self, made)
        return self._jumps[made]

    def assemble(self, plan: Blueprint, lowered: Lowered, inputs: list[Map] | None = None) -> None:
        with self._inside(lowered.term):
            Assembly(self, plan, lowered, inputs).fill()

    def blueprint(self, made: Call) -> Blueprint:
        if made not in self._plans:
            plan = BuilderReader(self.project.python, self.schemas, _builder(made) or made, made).read()
            plan.fills_gaps = self.project.release(made.span.path, "langgraph").may_precede("0.2.28")
            plan.streamed = not all(run.call and "invoke" in run.call.method for run in runs_of(made))
            self._plans[made] = plan
        return self._plans[made]

    def _default(self, made: Call) -> Value[int]:
        return default_limit(self.project.release(made.span.path, "langgraph"))

    def _runs(self, made: Call) -> list[Run]:
        """The runs of a graph that are not inside another term."""
        runs = [run for run in runs_of(made) if not run.call or run.call.span not in self._inner_runs]
        is_part = made in self._parts or (
            made.trace.guessed and any(p.span == made.span for p in self._parts)
        )
        return [run for run in runs if run.call or not is_part]

    def _standalone(self, made: Call, served: bool) -> list[Term]:
        """The graph under its loosest limit, and then under each other one that the user wrote."""
        runs = self._runs(made)
        if served and runs[0].call:
            runs.append(Run(made, runs[0].wrappers))
        (limit, run), *others = limits_of(self.project.python, runs, self._default(made))
        lowered = self._lower(made, limit, run, None if served else _inputs(made, runs))
        term, self._demands[made] = lowered.term, lowered.demands
        if isinstance(term, Graph) and not _builder(made) and not served:  # something else may finish it
            term.fragment, term.nodes.complete, term.bounds = True, False, []
            return [term]
        return [term] + [
            replace(term, bounds=[replace(term.bounds[0], limit=other, home=run.home)], fragment=True)
            for other, run in others
            if other.is_written
        ]

    def _part(self, run: Run, limit: Value[int]) -> Lowered | None:
        made = run.made
        if not _is_agent(made) and not _builder(made):
            return None
        self._parts.add(made)
        if (made, limit) in self._lowered:
            return self._lowered[made, limit]
        if (
            len(self._enclosing) > _MOST_NESTED
            or sum(span == head_of(_builder(made) or made) for span, _ in self._enclosing) > 1
        ):
            return Lowered(
                Step(name=made.variable, framework=FRAMEWORK, span=made.span, implicit=True, opaque=True)
            )
        return self._lower(made, limit, run, None)

    def _lower(self, made: Call, limit: Value[int], run: Run, inputs: list[Map] | None) -> Lowered:
        if _is_agent(made):
            lowered = self._lowered[made, limit] = new_agent(made, limit, run.home)
            with self._inside(lowered.term):
                fill_agent(self, made, lowered.term)
            lowered.jumps = self.jumps_of(made)
            return lowered
        plan = self.blueprint(made)
        lowered = new_graph(plan, step_bound(limit, home=run.home))
        if inputs is None:
            self._lowered[made, limit] = lowered
        self.assemble(plan, lowered, None if plan.remembers else inputs)
        self._jumps[made] = lowered.jumps
        self._async[made] = lowered.async_nodes
        return lowered

    @contextmanager
    def _inside(self, term: Term) -> Iterator[None]:
        self._enclosing.append((term.span, term.bounds[0].limit))
        try:
            yield
        finally:
            self._enclosing.pop()

    def entrypoint(self, function: Node | None) -> Step | None:
        """A workflow of the functional API. No limit applies to its plain Python control flow."""
        if not isinstance(function, Function) or not (call := function.decorator("entrypoint", "langgraph")):
            return None
        if not (step := self._entrypoints.get(function.span)):
            step = Step(name=function.name, noun="entrypoint", framework=FRAMEWORK, span=function.span)
            self._entrypoints[function.span] = step
            run_code(self, function, call, step)
        return step

    def _run_facts(self, run: Run, term: Term) -> Iterator[Fact]:
        made, call = run.made, run.call
        position = None if _is_agent(made) else 0
        yield from run.checkpoint_facts(made.argument(position, "checkpointer"), term.title)
        for node in self._async.get(made, [])[:1] if call and call.method in _SYNC_RUNS else ():
            assert call
            yield Constraint(
                owner=term.title,
                holds=False,
                at=call.callee.span,
                demand=f"has the async {node.title}, so `{call.method}` cannot run it",
                consequence="LangGraph raises TypeError",
                remedy=f"use `a{call.method}`",
                related=[(node.span, "its function is async")],
            )
        plan, given = self._plans.get(made), run.input
        yield from unsupplied_keys(given, self._demands.get(made, ()))
        if plan and plan.input is plan.state and plan.state.kind == "BaseModel" and not plan.remembers:
            yield from _refused_input(self.project.python, plan, given)


def _refused_input(python: Program, plan: Blueprint, given: Node | None) -> Iterator[Handover]:
    """Pydantic checks the state as the first node takes it."""
    state, first = plan.state, {edge.target for edge in plan.edges if edge.sources == (START,)}
    checked = any(node.name in first and node.view in (None, state) for node in plan.nodes)
    validates = state.cls and any(method.decorators for _, method in state.cls.methods())
    if isinstance(given, Map) and given.complete and checked and not validates:
        needed = [
            key for key, c in state.channels.items() if key not in state.defaults and c.reducer.is_unset
        ]
        yield Handover(
            producer="the input",
            consumer=f"graph `{plan.name}`",
            offered=object_of(dict.fromkeys(map(str, given.entries), UNKNOWN_TYPE)),
            wanted=object_of(dict.fromkeys(needed, UNKNOWN_TYPE), name=state.name),
            at=given.span,
            consequence="Pydantic raises ValidationError",
            remedy=f"give it in the input, or give it a default in `{state.name}`",
        )
        for key, entry in given.entries.items():
            channel, value = state.channels.get(key), entry.value
            # Pydantic converts much, but nothing to a string.
            if channel and channel.type == STR and channel.reducer.is_unset and not _is_lax(state.cls):
                yield Handover(
                    producer="the input",
                    consumer=f"`{key}`",
                    offered=outline(value_type(python, value)) if describe(value) else UNKNOWN_TYPE,
                    wanted=STR,
                    at=entry.site,
                    consequence="Pydantic raises ValidationError",
                )


def _is_lax(cls: Class | None) -> bool:
    return not cls or "v1" in cls.foreign_name or bool(cls.member("model_config") or cls.member("Config"))


def _inputs(made: Call, runs: list[Run]) -> list[Map] | None:
    """The input of every run, if each is a literal and nothing else can run the graph."""
    inputs = [run.input for run in runs]
    literal = [given for given in inputs if isinstance(given, Map) and given.complete]
    hidden = made.escaped or any(wrapper.escaped for run in runs for wrapper in run.wrappers)
    return literal if len(literal) == len(inputs) and not hidden else None


def _runs_before_compiling(builder: Call, calls: list[Call]) -> Iterator[Constraint]:
    for call in calls if not builder.cls else ():
        if call.method in RUNS:
            yield Constraint(
                owner=f"`{builder.variable or 'StateGraph'}`",
                holds=False,
                at=call.callee.span,
                demand=f"is a builder, which has no `{call.method}`",
                consequence="Python raises AttributeError",
                remedy="run what its `compile()` returns",
            )
