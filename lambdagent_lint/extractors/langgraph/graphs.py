"""Puts a blueprint's nodes, branches and state together as a graph."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING

from ...analysis.graphs import components, first_steps, fully_wired, is_cycle, reachable, successors, within
from ...model import (
    END,
    START,
    UNKNOWN_TYPE,
    Access,
    Agent,
    Bound,
    Branch,
    Exit,
    Graph,
    Items,
    Span,
    Step,
    Term,
    unknown,
    walk,
)
from ...sources.nodes import Map, Node, Scalar, is_null, text_of
from ..code import Call, options_of
from ..code.counters import Counters, key_read
from ..code.state import spelt_out
from .actions import Action, Code, lower_action, run_code
from .blueprint import FRAMEWORK, Blueprint, RouterPlan, Routes
from .flags import made_by_source
from .misuse import checked_reads, echoed_assignments, lost_changes, unsent_keys, update_facts
from .routing import Decider, Labels
from .schemas import ADD, ADD_MESSAGES, Schema
from .state import State
from .values import is_call_of, is_state, type_of
from .ways import Way

if TYPE_CHECKING:
    from .lowering import LangGraphLowering


@dataclass
class Lowered:
    """A compiled graph's term, and what a graph around it has to know."""

    term: Term
    input: Schema | None = None
    output: Schema | None = None  # it hands back each of these keys that has a value
    writes: tuple[str, ...] | None = None  # the keys that it may write; None where they are not known
    assured: set[str] = field(default_factory=set)  # those that every run writes
    needs: list[Access] = field(default_factory=list)  # its reads of what only its input can supply
    demands: list[tuple[str, Access]] = field(default_factory=list)  # what each input must have, and for whom
    jumps: list[Way] = field(default_factory=list)  # its `Command`s for the graph around it
    async_nodes: list[Term] = field(default_factory=list)  # those that every run gets to


def new_graph(plan: Blueprint, bound: Bound) -> Lowered:
    graph = Graph(name=plan.name, noun="graph", framework=FRAMEWORK, span=plan.span, bounds=[bound])
    return Lowered(graph, plan.input, plan.output)


class Assembly:
    """Fills the graph of `lowered`. `inputs` are those of every run; None where some are not seen."""

    def __init__(
        self, lowering: "LangGraphLowering", plan: Blueprint, lowered: Lowered, inputs: Sequence[Map] | None
    ) -> None:
        assert isinstance(lowered.term, Graph)
        self._lowering, self._plan, self._lowered, self._graph = lowering, plan, lowered, lowered.term
        self._program = lowering.project.python
        self._state = State(self._program, plan, inputs)
        self._actions: dict[str, Action] = {}
        self._passed: set[str] = set()  # keys that a router takes straight from the result of its node
        self._routed: dict[Span, set[object]] = defaultdict(set)  # by function: its labels after any node
        self._tested: dict[str, set[str]] = defaultdict(set)  # by node: the keys that routers to it read
        self._deciders: list[Decider] = []
        self._routers: list[tuple[RouterPlan, Code]] = []

    def fill(self) -> None:
        plan, graph, state = self._plan, self._graph, self._state
        for node in plan.nodes:
            self._actions[node.name] = lower_action(
                self._lowering, node, node.view or plan.state, graph.bounds[0].limit
            )
        actions = list(self._actions.values())
        graph.nodes = Items((action.node for action in actions), plan.nodes.complete)
        graph.edges, graph.branches.complete = plan.edges, plan.routers.complete
        for node in plan.nodes:
            self._add_goto(self._actions[node.name], node.destinations)
        for router in plan.routers:
            if function := self._program.function(router.function):
                self._routed[function.span].update(router.routes.targets if router.routes else plan.names)
        for router in plan.routers:
            self._add_router(router)
        graph.branches += [decider.branch for decider in self._deciders]
        self._allow_for_unread_gotos()
        graph.facts += [*plan.facts, *(fact for decider in self._deciders for fact in decider.facts)]
        self._record_state(actions)
        changes = {a.node.id: [state.changes(a, way) for way in a.ways] or [{}] for a in actions}
        decisions = [decision for decider in self._deciders for decision in decider.decisions]
        decisions += [
            earlier
            for decision in decisions
            if decision.changes is None and decision.source in self._actions
            for earlier in made_by_source(state, self._actions[decision.source], decision)
        ]
        spell_out = partial(spelt_out, self._program, plan.state.cls, is_state)
        Counters(graph, is_state, changes, state.first_values, spell_out).bound(decisions)
        self._record_pauses()
        self._summarise(actions)

    def _decider(self, branch: Branch, owner: str, after_writes: bool) -> Decider:
        source = self._actions.get(branch.source) if after_writes else None
        size_of = partial(self._state.size_of, self._actions.values(), source)
        decider = Decider(branch, owner, self._plan.names, partial(self._labels, source=source), size_of)
        self._deciders.append(decider)
        return decider

    def _labels(self, value: Node, source: Action | None) -> Labels | None:
        """What a value can be. A key that the router's own node has just written is what that wrote."""
        key, found = key_read(value, is_state), type_of(self._program, value)
        if (
            key
            and source
            and self._state.reducer(key) is None
            and source.ways
            and all(key in way.updates for way in source.ways)
        ):
            options = [option for way in source.ways for option in options_of(way.updates[key].value)]
            if all(isinstance(option, Scalar) and not option.assumed for option in options):
                return Labels(
                    list(dict.fromkeys(getattr(option, "value", None) for option in options)), coded=True
                )
            found = type_of(self._program, options[0]) if len(options) == 1 else UNKNOWN_TYPE
        if key and not found.choices and key in self._state.channels:
            found = self._state.channels[key].type
        return (
            Labels(found.choices)
            if found.choices
            else Labels((True, False))
            if found.kind == "bool"
            else None
        )

    def _add_goto(self, action: Action, destinations: Routes | None) -> None:
        node = action.node
        ways = [way for way in action.ways if not way.to_parent]
        node.exits += [Exit("condition", way.span) for way in action.ways if way.to_parent]
        if not any(way.goto or (way.unread and destinations) for way in ways):
            return
        decider = self._decider(
            Branch(node.id, node.name, node.span, Items()), node.title, after_writes=False
        )
        decider.hints = destinations
        for way in ways:
            if way.goto and not is_null(way.goto):
                decider.take(way.goto, way.conditions, way.span, self._state.changes(action, way) or {})
            else:
                decider.stay(way.span)
            if way.unread and destinations:
                decider.take(Node(way.span), (), way.span, {})

    def _add_router(self, router: RouterPlan) -> None:
        owner = f"router `{router.name}`"
        decider = self._decider(
            Branch(router.source, router.name, router.span, Items()), owner, after_writes=True
        )
        decider.routes = router.routes
        if router.routes and (function := self._program.function(router.function)):
            decider.elsewhere = self._routed[function.span]
        if router.name == "tools_condition" and not self._program.function(router.function):
            for label in ("tools", END):
                decider.take(Scalar(label, router.span), (), router.span)
            return
        step = Step(name=router.name, noun="router", framework=FRAMEWORK, span=router.span, implicit=True)
        code = run_code(self._lowering, router.function, router.at, step)
        self._routers.append((router, code))
        source = self._actions.get(router.source)
        if step.body or step.opaque:
            (source.node if source else self._graph).overhead.append(step)
        if not code.trace or not code.trace.complete or not code.trace.returns:
            decider.take(Node(router.span), (), router.span)
            return
        if source and code.trace.raises:
            source.node.exits.append(Exit("condition", router.span))
        if source and any(is_call_of(c, "interrupt") or c.name == "builtins.input" for c in code.trace.calls):
            source.node.exits.append(Exit("human", router.span))
        routed = router.routes is not None and (None in router.routes.targets or not router.routes.complete)
        for way in sorted(code.trace.returns, key=lambda way: is_null(way.value)):
            if is_call_of(way.value, "Command"):
                decider.misuses_command(way.span)
            elif is_null(way.value) and not routed:
                decider.falls_through(way.conditions[len(code.trace.conditions) :], way.span)
            else:
                decider.take(way.value, way.conditions, way.span)
        decider.branch.outcomes.complete &= bool(decider.branch.outcomes)
        for target in (target for outcome in decider.branch.outcomes for target in outcome.targets):
            self._tested[target.node].update(read.key for read in code.use.reads)

    def _allow_for_unread_gotos(self) -> None:
        """Few nodes return a `Command`. One that we could not read is taken to, if a node is left unwired."""
        graph = self._graph
        doubtful = [a.node for a in self._actions.values() if a.node.opaque or any(w.unread for w in a.ways)]
        if doubtful and len(reachable(successors(graph), [START])) <= len(graph.nodes):
            graph.branches += [
                Branch(n.id, n.name, n.span, Items(complete=False), proven=False) for n in doubtful
            ]

    def _record_state(self, actions: list[Action]) -> None:
        plan, graph, state = self._plan, self._graph, self._state
        sent: dict[str, list[Call]] = defaultdict(list)
        for send in (send for decider in self._deciders for send in decider.sends):
            for name in options_of(send.argument(0, "node") or send):
                sent[text_of(name) or ""].append(send)
        # What an unread decision starts may be a `Send`, with keys of its own.
        maybe_sent = (
            "" in sent
            or any(d.guessed for d in self._deciders)
            or not all(b.outcomes.complete for b in graph.branches)
        )
        plain = {edge.target for edge in graph.edges}
        for action in actions:
            node = action.node
            state.record_writes(action)
            if action.subgraph:
                action.reads = Items(action.subgraph.needs, complete=False)
            if node.id in sent:
                node.reads.complete = False
                node.facts += [fact for send in sent[node.id] for fact in unsent_keys(send, action)]
                continue
            reads, facts = checked_reads(state, action.code, action.reads, action.view, node.title)
            if maybe_sent and node.id not in plain:
                reads, facts = [read for read in reads if read.key in plan.state.channels], []
            node.reads, node.facts = Items(reads, action.reads.complete), node.facts + facts
        guarded = self._record_router_reads()
        state.record_echoes(
            graph, [action for action in actions if action.node.id not in sent or action.subgraph]
        )
        live = reachable(successors(graph), {START}) if fully_wired(graph) else None
        for action in actions:
            if live is None or action.node.id in live:  # a node that never runs breaks nothing
                action.node.facts += update_facts(state, action, self._passed, self._tested[action.node.id])
            action.node.writes.complete &= action.node.id not in sent or not any(
                way.echoes for way in action.ways
            )
        doubted = reachable(
            successors(graph), {name for decider in self._deciders for name in decider.doubted}
        )
        for write in (write for node in graph.nodes if node.id in doubted for write in node.writes):
            write.certain = False
        graph.store = state.store(graph, guarded)
        if graph.store.checks_types:  # a value is checked only when the next node takes it
            going_on = {source for edge in graph.edges if edge.target != END for source in edge.sources}
            for write in (w for node in graph.nodes if node.id not in going_on for w in node.writes):
                write.type = write.type if state.reducer(write.key) else UNKNOWN_TYPE
        growing = {
            key
            for key, c in state.channels.items()
            if c.reducer.value in (ADD, ADD_MESSAGES) and c.type.kind not in ("int", "float")
        }
        graph.keeps_history = any(
            node.body and any(write.key in growing for write in node.writes) for node in graph.nodes
        )

    def _record_router_reads(self) -> set[str]:
        """Returns the keys that a decision looks for without counting on them."""
        state, guarded = self._state, set()
        for router, code in self._routers:
            source, owner = self._actions.get(router.source), f"router `{router.name}`"
            view = router.view or (source.view if source else self._plan.state)
            uses = code.use.reads
            guarded |= {read.key for read in uses if read.optional}
            if source and not router.view:
                returned = {key for way in source.ways for key in way.updates}
                returned |= {str(key.value) for key in echoed_assignments(source)}
                passed = returned - view.channels.keys()
                self._passed |= {read.key for read in uses} & passed
                known = all(way.complete for way in source.ways)
                uses = Items(
                    (
                        read
                        for read in uses
                        if read.key in view.channels or (known and read.key not in passed)
                    ),
                    uses.complete,
                )
            reads, facts = checked_reads(state, code, uses, view, owner)
            self._graph.facts += [*facts, *lost_changes(state, code, [], owner)]
            if source:
                source.node.reads += [replace(read, late=True) for read in reads]
                source.node.reads.complete &= uses.complete
        for action in self._actions.values():
            if any(way.goto for way in action.ways):
                guarded |= {read.key for read in action.reads if read.optional}
        return guarded

    def _record_pauses(self) -> None:
        """The graph as a whole waits for a person if every cycle does."""
        graph, pauses = self._graph, self._plan.pauses
        for node in graph.nodes:
            node.exits += [Exit("human", node.span)] if node.id in pauses else []
            node.exits.complete &= pauses.complete
        waits = [way for node in graph.nodes for way in node.exits if way.kind == "human"]
        waiting = {node.id for node in graph.nodes if any(way.kind == "human" for way in node.exits)}
        for term in walk(graph) if waits else ():  # the pause may be an approval of what the model asked for
            for tool in term.tools if isinstance(term, Agent) else ():
                tool.guarded = tool.guarded.otherwise(unknown(waits[0].span))
        links = successors(graph)
        rest = within(links, (name for name in links if name not in waiting))
        if waits and not any(is_cycle(part, rest) for part in components(rest)):
            graph.exits.append(waits[0])

    def _summarise(self, actions: list[Action]) -> None:
        lowered, graph = self._lowered, self._graph
        unavoidable = first_steps(graph.edges)
        written = {write.key for node in graph.nodes for write in node.writes}
        if (
            graph.nodes.complete
            and self._plan.output.complete
            and all(node.writes.complete for node in graph.nodes)
        ):
            lowered.writes = tuple(sorted(written))
        lowered.assured = {w.key for n in graph.nodes if n.id in unavoidable for w in n.writes if w.certain}
        lowered.needs = (
            [
                replace(read, late=False, certain=read.certain and node.id in unavoidable)
                for node in graph.nodes
                for read in node.reads
                if read.key in self._plan.input.channels
                and read.key not in written
                and self._state.channels[read.key].reducer.is_unset
            ]
            if lowered.writes is not None
            else []
        )
        lowered.demands = list(self._state.demands(graph, actions))
        lowered.jumps = [way for action in actions for way in action.ways if way.to_parent]
        lowered.jumps += (
            [Way(graph.span, unread=True)] if any(w.unread for a in actions for w in a.ways) else []
        )
        lowered.async_nodes = [a.node for a in actions if a.is_async and a.node.id in unavoidable]
