"""Agents as terms."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from lambdagent_lint.extractors import Node, Project, Seq, is_null, switch, text_of
from lambdagent_lint.extractors.code import work_of
from lambdagent_lint.model import (
    Agent,
    Bound,
    Chain,
    Exit,
    ExitAdvice,
    Items,
    Loop,
    Parallel,
    Step,
    Team,
    Term,
    Tool,
    default,
    unknown,
)

from . import catalog
from .behaviour import behaviour_of, has_effect, optionally, unread
from .catalog import FRAMEWORK
from .checks import facts_of
from .llm import fill_llm_agent
from .specs import Spec, Specs
from .tools import is_tool_agent
from .workflows import WorkflowReader


class Builder:
    """Lowers the agents of one run. `active` holds the builders that are reading a function just now."""

    def __init__(
        self, project: Project, specs: Specs, limit: Bound, active: list["Builder"], entry: bool
    ) -> None:
        self.project, self.specs, self.limit = project, specs, limit
        self.entry = entry  # the root is known to be run as it is, under no parent
        self.lowered: list[Spec] = []
        self.seeds: dict[str, list[Node]] = {}  # what the session may start with, by key
        self._active = active
        self._terms: dict[object, Term] = {}
        self._nested: dict[object, Step] = {}

    def term(self, spec: Spec) -> Term:
        if spec.identity not in self._terms:
            self._active.append(self)
            try:
                self._lower(spec)
            finally:
                self._active.pop()
        return self._terms[spec.identity]

    def nested_run(self, spec: Spec) -> Term:
        """An `AgentTool`'s run, which counts its calls afresh."""
        if spec.identity not in self._nested:
            self._nested[spec.identity] = run = self.run_of(spec, replace(self.limit, tunable=False))
            run.body = self.term(spec)
        return self._nested[spec.identity]

    def run_of(self, spec: Spec, limit: Bound) -> Step:
        return Step(
            name=spec.name, noun=spec.noun, framework=FRAMEWORK, span=spec.span, implicit=True, bounds=[limit]
        )

    def named(self, spec: Spec) -> dict[str, Any]:
        """What the terms of all kinds of agents have. Each definition is lowered through here."""
        self.lowered.append(spec)
        return {
            "name": spec.name,
            "noun": spec.noun,
            "framework": FRAMEWORK,
            "span": spec.span,
            "anonymous": not spec.given_name,
            "description": text_of(spec.fields.node("description")) or "",
            "facts": list(facts_of(self.project, self.specs, spec)),
        }

    def register(self, spec: Spec, term: Term) -> None:
        self._terms[spec.identity] = term

    def by_calls(self) -> Bound:
        """The run's limit, as a bound on a loop that calls the model in each round."""
        return replace(self.limit, unit="rounds", tunable=False, least=None)

    def _lower(self, spec: Spec) -> None:
        term: Term
        own_run = spec.cls is not None and spec.cls.member("_run_async_impl") is not None
        if spec.kind == "Workflow":
            WorkflowReader(self, spec).read()
            return
        if spec.kind == "LlmAgent" and self._transfers(spec).proven_empty:
            self.register(spec, term := Agent(**self.named(spec)))
            fill_llm_agent(self, term, spec)
        elif spec.kind == "LlmAgent":
            self._team(spec)
            return
        elif own_run or spec.kind == "BaseAgent" or spec.kind not in (*catalog.KEYS, "RemoteA2aAgent"):
            self.register(spec, term := Step(**self.named(spec)))
            self._custom(term, spec)
        elif spec.kind == "RemoteA2aAgent":
            card = spec.fields.value("agent_card", str)
            tool = Tool(spec.name, spec.span, remote=card if card.value else unknown(spec.span))
            self.register(spec, term := Agent(**self.named(spec), tools=Items([tool])))
        elif spec.kind == "ParallelAgent":
            self.register(spec, term := Parallel(**self.named(spec), may_be_empty=True))
            term.branches = self._children(spec)
        else:
            self._sequence(spec)
            return
        self.add_callbacks(term, spec)

    def _children(self, spec: Spec) -> Items[Term]:
        children = self.specs.children(spec)
        return Items((self.term(child) for child, _ in children), children.complete, children.span)

    def _sequence(self, spec: Spec) -> None:
        chain = Chain(**self.named(spec), may_be_empty=True, keeps_history=True, repeated_step="fine")
        if spec.kind == "SequentialAgent":
            self.register(spec, chain)
            chain.steps = self._children(spec)
            children = [child for child, _ in self.specs.children(spec) if child.call]
            if spec.call and "sub_agents" in spec.arguments and len(set(children)) < len(children):
                chain.repeated_step = "raises"
            self.add_callbacks(chain, spec)
            return
        loop = Loop(**self.named(spec), body=chain, keeps_history=True)
        self.register(spec, loop)
        chain.steps, chain.facts = self._children(spec), []
        if chain.steps:
            chain.implicit, chain.noun = True, "one pass of"
        self.add_callbacks(loop, spec)
        bound = spec.fields.bound("max_iterations", default(None))
        if bound.limit.value == 0 and spec.release.may_precede("2.10"):  # it used to mean no limit
            bound.limit = unknown(bound.limit.span) if spec.release.may_reach("2.7") else default(None)
        loop.counted = bound.limit.is_unknown or bound.limit.value is not None
        loop.bounds = [bound] if loop.counted or bound.limit.is_written else []
        if not loop.counted and self._surely_calls(spec):
            loop.bounds.append(self.by_calls())
        loop.exits = Items(complete=bool(chain.steps), span=spec.span)
        for part in _same_run(chain):
            if isinstance(part, Step):
                loop.exits += part.exits
            loop.exits.complete &= part.exits.complete and _all_read(part)
        loop.exit_advice = ExitAdvice(
            "it has no `max_iterations`, and nothing in it escalates",
            "set `max_iterations`, and give an agent the `exit_loop` tool",
        )

    def _surely_calls(self, spec: Spec, depth: int = 0) -> bool:
        if depth > 8 or spec.cls or any(spec.fields.given(key) is not False for key in _ANSWERING):
            return False
        children = self.specs.children(spec)
        return spec.kind == "LlmAgent" or any(self._surely_calls(child, depth + 1) for child, _ in children)

    def _custom(self, step: Step, spec: Spec) -> None:
        """An agent whose own code decides what runs."""
        python = self.project.python
        known = spec.call and spec.call.cls and spec.call.cls.member("_run_async_impl")
        method = python.attribute(spec.call, "_run_async_impl") if known and spec.call else Node(spec.span)
        behaviour = behaviour_of(self.project, method, "agent", "ctx", 0)
        work_of(self.project, behaviour.trace, step)
        behaviour.step.name, behaviour.step.noun = spec.name, "the code of"
        step.overhead += [behaviour.step] if has_effect(behaviour.step) else []
        # Code that was not followed may run them, so they stay a part of it.
        for child, _ in self.specs.children(spec) if step.opaque or not behaviour.complete else ():
            step.opaque = True
            step.overhead += [] if child.identity in self._terms else [self.term(child)]

    def _transfers(self, spec: Spec) -> Items[Spec]:
        children = self.specs.children(spec)
        return Items((child for child, _ in children if not is_tool_agent(child)), children.complete)

    def _team(self, root: Spec) -> None:
        """An agent, and all that control can be transferred to from it."""
        team = Team(name=root.name, noun=root.noun, framework=FRAMEWORK, span=root.span, order="handoff")
        team.exits, team.implicit = Items([Exit("framework")]), True
        self.register(root, team)
        above: dict[Spec, Spec | None] = {root: None}
        queue = [root]
        for spec in queue:
            children = self._transfers(spec) if spec.kind == "LlmAgent" else Items()
            team.members.complete &= children.complete
            queue += (new := [child for child in dict.fromkeys(children) if child not in above])
            above |= dict.fromkeys(new, spec)
        members: dict[Spec, Term] = {}
        for place, spec in enumerate(queue, 1):
            member = Agent(**self.named(spec)) if spec.kind == "LlmAgent" else self.term(spec)
            if any(other.name == member.name for other in members.values()):
                member = replace(member, name=f"{member.name} ({place})")
            members[spec] = member
        team.members += members.values()
        for spec, member in members.items():
            if spec.kind == "LlmAgent" and isinstance(member, Agent):
                targets, parent = self._transfers(spec), above[spec] if spec.parent else None
                if parent and not _is_on(spec, "disallow_transfer_to_parent"):
                    targets.append(parent)
                if parent and not _is_on(spec, "disallow_transfer_to_peers"):
                    targets += (peer for peer in self._transfers(parent) if peer is not spec)
                member.handoffs = Items((members[target].name for target in targets), targets.complete)
                fill_llm_agent(self, member, spec)
                self.add_callbacks(member, spec)

    def add_callbacks(self, term: Term, spec: Spec) -> None:
        """Callbacks run at no fixed place among an agent's parts, except the last."""
        for key in (*catalog.AGENT_CALLBACKS, *catalog.MODEL_CALLBACKS, *catalog.TOOL_CALLBACKS):
            for step in self._callbacks(spec, key):
                if key == "before_agent_callback":
                    supplied = {access.key for access in step.writes}
                    term.reads[:] = (r for r in term.reads if step.writes.complete and r.key not in supplied)
                elif key == "after_agent_callback":
                    term.reads += (replace(read, late=True) for read in step.reads)
                    term.writes += step.writes
                    step.reads.clear()
                    step.writes.clear()
                else:
                    optionally(step)
                term.overhead += [step] if has_effect(step) else []

    def _callbacks(self, spec: Spec, key: str) -> Iterator[Step]:
        given = spec.fields.node(key)
        if given is None or is_null(given):
            return
        if isinstance(given, Seq) and not given.complete:
            yield unread(key, given.span)
        usual, place = ("tool_context", 2) if key in catalog.TOOL_CALLBACKS else ("callback_context", 0)
        for node in given.items if isinstance(given, Seq) else [given]:
            behaviour = behaviour_of(self.project, node, "callback", usual, place)
            step, trace = behaviour.step, behaviour.trace
            work_of(
                self.project, trace, step
            ).opaque = False  # as for a tool, only a call that was seen counts
            answers = trace is None or not all(is_null(way.value) for way in trace.returns)
            if key in catalog.AGENT_CALLBACKS and step.writes.proven_empty and not answers:
                step.exits.clear()  # it makes no event that could carry the escalation
            yield step


_ANSWERING = ("before_agent_callback", "before_model_callback")


def _is_on(spec: Spec, key: str) -> bool:
    return bool(switch(spec.fields.node(key)))


def _all_read(term: Term) -> bool:
    parts = (getattr(term, name, None) for name in ("steps", "branches", "members", "tools"))
    return all(items.complete for items in parts if isinstance(items, Items)) and not (
        isinstance(term, Step) and term.opaque
    )


def _same_run(root: Term) -> list[Term]:
    """The terms in `root`, without those of a nested run: an escalation does not leave that."""
    found = {root: None}
    queue = [root]
    for term in queue:
        for child in term.children():
            if child not in found and not any(bound.unit == "calls" for bound in child.bounds):
                found[child] = None
                queue.append(child)
    return queue
