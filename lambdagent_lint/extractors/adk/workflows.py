"""A `Workflow` as a graph."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, product
from typing import TYPE_CHECKING, NamedTuple

from lambdagent_lint.extractors import Map, Node, Scalar, Seq, is_null, text_of
from lambdagent_lint.extractors.code import Counters, Decision, Function, declared_type, name_in
from lambdagent_lint.model import (
    START,
    STR,
    Branch,
    Edge,
    Fact,
    Graph,
    Handover,
    Items,
    Namespace,
    Outcome,
    Reference,
    Span,
    Target,
    Trigger,
    written,
)

from .behaviour import is_state
from .catalog import DEFAULT_ROUTE, PACKAGE
from .checks import AT_BUILD, broken
from .nodes import Member, emissions, is_schema, member_of
from .specs import Spec

if TYPE_CHECKING:
    from .agents import Builder

_End = tuple[str, Span]  # a node's id, and where an edge names it


class Wire(NamedTuple):
    source: str
    target: str
    span: Span
    route: Scalar | None = None


class WorkflowReader:
    def __init__(self, builder: "Builder", spec: Spec) -> None:
        self._builder, self._spec = builder, spec
        self._graph = Graph(
            **builder.named(spec), schedule="event", plain_cycle_raises=True, unreachable_raises=True
        )
        self._ids: dict[object, str | None] = {}
        self._members: dict[str, Member] = {}
        self._wires: list[Wire] = []

    def read(self) -> None:
        graph, items = self._graph, self._spec.fields.items("edges")
        self._builder.register(self._spec, graph)
        graph.may_be_empty = not items
        graph.edges.complete = items.complete and self._spec.fields.given("graph") is False
        for item, site in items:
            self._item(item, site)
        graph.nodes = Items(
            (member.node for member in self._members.values()), graph.edges.complete, items.span
        )
        self._add_edges()
        self._count_items()
        self._add_branches()
        names = [
            written(m.node.name, m.node.span) for m in self._members.values() if m.named and items.complete
        ]
        graph.facts.append(
            Namespace(owner=graph.title, kind="node", names=names, fatal=True, consequence=AT_BUILD)
        )
        graph.facts += self._wire_facts() if items.complete else ()
        graph.facts += self._output_facts() if graph.complete else ()

    def _item(self, item: Node, site: Span) -> None:
        spec = self._builder.specs.of(item)
        if spec and spec.kind == "Edge":
            given = spec.fields
            sources, targets = (
                self._ends(given.node(k) or Node(site), given.site(k)) for k in ("from_node", "to_node")
            )
            route = spec.fields.node("route")
            for label in route.items if isinstance(route, Seq) else [route]:
                self._connect(sources, targets, None if is_null(label) else label)
        elif isinstance(item, Seq) and item.complete:
            for (before, before_site), (after, after_site) in pairwise(item.located()):
                sources = self._ends(before, before_site)
                if not isinstance(after, Map):
                    self._connect(sources, self._ends(after, after_site), None)
                    continue
                self._graph.edges.complete &= after.complete
                if after.complete and not after.entries:
                    self._refuse(after_site, "has an empty route map", "map a route to a node")
                for key, value, value_site in after.entries.values():
                    self._connect(sources, self._ends(value, value_site), key)
        else:
            self._graph.edges.complete = False

    def _refuse(self, at: Span, demand: str, remedy: str) -> None:
        self._graph.facts.append(broken(self._spec.title, at, demand, remedy))
        self._graph.edges.complete = False

    def _ends(self, element: Node, site: Span) -> list[_End]:
        """The nodes that one element of a chain stands for."""
        if isinstance(element, Seq | Map):
            self._graph.edges.complete &= element.complete
            inner = (
                element.located() if isinstance(element, Seq) else (e[1:] for e in element.entries.values())
            )
            return [end for value, value_site in inner for end in self._ends(value, value_site)]
        if text_of(element) == "START" or name_in(element, PACKAGE) == "START":
            return [(START, site)]
        if isinstance(element, Scalar):
            self._refuse(
                site, f"has `{element.value!r}` as a node", 'use the node itself; only "START" is a string'
            )
            return []
        identity = (element.origin, element.bound) if isinstance(element, Function) else element
        if identity not in self._ids:
            member = member_of(self._builder, element, site)
            if member:
                member.node.id += f" ({len(self._ids)})" if member.node.id in self._members else ""
                self._members[member.node.id] = member
            self._ids[identity] = member.node.id if member else None
        self._graph.edges.complete &= (found := self._ids[identity]) is not None
        return [(found, site)] if found is not None else []

    def _connect(self, sources: list[_End], targets: list[_End], route: Node | None) -> None:
        if route is None or isinstance(route, Scalar):
            self._wires += (Wire(a, b, site, route) for (a, _), (b, site) in product(sources, targets))
        else:
            self._graph.edges.complete = False

    def _add_edges(self) -> None:
        """A join waits for all of its sources, unless a route leads to it."""
        routed = {wire.target for wire in self._wires if wire.route}
        joins: dict[str, Edge] = {}
        for wire in (wire for wire in self._wires if not wire.route):
            spec = self._members[wire.target].spec if wire.target in self._members else None
            if wire.target in joins:
                joins[wire.target].sources += (wire.source,)
                continue
            self._graph.edges.append(Edge((wire.source,), wire.target, wire.span))
            if spec and spec.kind == "JoinNode" and wire.target not in routed:
                joins[wire.target] = self._graph.edges[-1]

    def _count_items(self) -> None:
        """A parallel worker's input has a known length where each function before it returns a plain list."""
        for name, member in self._members.items():
            if member.items and self._graph.complete:
                sources = (self._members.get(wire.source) for wire in self._wires if wire.target == name)
                given = [value for source in sources for value in (source.outputs() if source else [None])]
                lists = [value for value in given if isinstance(value, Seq) and value.complete]
                if lists and len(lists) == len(given):
                    longest = max(lists, key=lambda value: len(value.items))
                    member.items.limit = written(len(longest.items), longest.span)

    def _add_branches(self) -> None:
        routed: dict[str, list[Wire]] = defaultdict(list)
        for wire in self._wires:
            if wire.route and wire.source == START:
                self._refuse(wire.route.span, "has a route on an edge from START", "route after a first node")
            elif wire.route:
                routed[wire.source].append(wire)
        decisions = [
            d for source, wires in routed.items() for d in self._branch(self._members[source], wires)
        ]
        changes = {}
        for name, member in self._members.items():
            trace = member.behaviour.trace if member.behaviour else None
            paths = [way.conditions for way in trace.returns] if trace else [()]
            changes[name] = [way for path in paths for way in member.changes(path)]
        if self._graph.complete:
            seeds = self._builder.seeds
            Counters(self._graph, is_state, changes, lambda key: seeds.get(key, ())).bound(decisions)

    def _branch(self, member: Member, wires: list[Wire]) -> list[Decision]:
        node, routes = member.node, {wire.route.value: wire.route for wire in wires if wire.route}
        branch = Branch(node.id, node.name, wires[0].span, Items())
        self._graph.branches.append(branch)
        taken: set[object] = set()

        def outcome(labels: tuple[object, ...], span: Span) -> Outcome:
            matched = [label for label in labels if label in routes] or [DEFAULT_ROUTE]
            taken.update(matched)
            targets = dict.fromkeys(
                wire.target for wire in wires if wire.route and wire.route.value in matched
            )
            shown = ", ".join(map(str, labels)) or "no route"
            branch.outcomes.append(Outcome(shown, span, tuple(map(Target, targets))))
            return branch.outcomes[-1]

        decisions = []
        ways = list(emissions(self._builder, member))
        branch.proven = all(way.labels is not None for way in ways)
        goes_on = any(wire.source == node.id and not wire.route for wire in self._wires)
        for labels, span, conditions in ways:
            for each in [labels] if labels is not None else [*((label,) for label in routes), ()]:
                changes = member.changes(conditions)[0] or {}
                decisions.append(Decision(node.id, outcome(each, span), conditions, changes))
            if labels and DEFAULT_ROUTE not in routes and not goes_on and not routes.keys() & set(labels):
                self._graph.facts.append(self._unrouted(member, str(labels[0]), span, wires))
        for label, route in routes.items():
            if label not in taken and label != DEFAULT_ROUTE:
                self._graph.facts.append(self._never_taken(member, route, any(way.labels for way in ways)))
        # ADK checks that nodes are reachable by the edges alone, whatever the code emits.
        for label, route in routes.items():
            if label not in taken:
                outcome((label,), route.span)
        return decisions

    def _unrouted(self, member: Member, label: str, span: Span, wires: list[Wire]) -> Fact:
        known = (wire.route.value for wire in wires if wire.route and isinstance(wire.route.value, str))
        return Reference(
            owner=member.node.title,
            name=written(label, span),
            kind="route",
            candidates=Items(known, self._graph.edges.complete, wires[0].span),
            role="choice",
            fatal=False,
            consequence="that branch of the run just ends",
            remedy=f"add an edge for `{label}`, or one for `DEFAULT_ROUTE`",
        )

    def _never_taken(self, member: Member, route: Scalar, emits_others: bool) -> Fact:
        plain = "a return value or an agent's text is not a route"
        return Trigger(
            owner=f"the route `{route.value}` after {member.node.title}",
            at=route.span,
            can_fire=False,
            reason="the node emits only other routes" if emits_others else f"the node emits none, as {plain}",
            remedy=f"let a function node return `Event(route={route.value!r})`",
        )

    def _wire_facts(self) -> Iterator[Fact]:
        seen: dict[tuple[str, str], list[object]] = defaultdict(list)
        for wire in self._wires:
            source, target = self._members.get(wire.source), self._members.get(wire.target)
            earlier, label = seen[wire.source, wire.target], wire.route.value if wire.route else None
            if not target:
                yield broken(
                    self._spec.title, wire.span, "has an edge into START", "lead it to the first node"
                )
                continue
            if earlier and (label is None or None in earlier or label in earlier):
                start = source.node.name if source else "START"
                demand = f"has the edge from `{start}` to `{target.node.name}` twice"
                yield broken(self._spec.title, wire.span, demand, "remove one of them")
            earlier.append(label)
            if source and target.spec and text_of(target.spec.fields.node("mode")) == "chat":
                demand = 'has `mode="chat"`, so it can only follow START'
                yield broken(target.spec.title, wire.span, demand, 'use `mode="single_turn"`')
            if source:
                yield from self._handover(source, target, wire.span)

    def _handover(self, source: Member, target: Member, at: Span) -> Iterator[Fact]:
        python = self._builder.project.python
        gives_text = source.spec and source.spec.kind == "LlmAgent" and source.gives is None
        takes_text = target.function and name_in(target.takes, "builtins") == "str"
        both = is_schema(source.gives) and is_schema(target.takes)
        if both or (gives_text and is_schema(target.takes)) or (takes_text and is_schema(source.gives)):
            yield Handover(
                producer=source.node.title,
                consumer=target.node.title,
                offered=STR if gives_text else declared_type(python, source.gives),
                wanted=declared_type(python, target.takes),
                at=at,
                producer_span=source.gives.span if source.gives else source.node.span,
                nominal=both,
                consequence="ADK wants the same class on both sides, and refuses the workflow"
                if both
                else "ADK raises when the node starts",
            )

    def _output_facts(self) -> Iterator[Fact]:
        """A run may end with one output only."""
        sure = {START}
        for _ in self._members:
            before = len(sure)
            sure |= {edge.target for edge in self._graph.edges if sure.issuperset(edge.sources)}
            if len(sure) == before:
                break
        sources = {wire.source for wire in self._wires}
        last = [m for name, m in self._members.items() if name in sure - sources and _gives_output(m)]
        if len(last) > 1:
            yield broken(
                self._spec.title,
                last[1].node.span,
                f"ends in both `{last[0].node.name}` and `{last[1].node.name}`, and each gives an output",
                "lead them into a `JoinNode`",
                consequence="ADK raises at the end of the run",
                related=[(last[0].node.span, "the other one")],
            )


def _gives_output(member: Member) -> bool:
    if member.spec and member.spec.kind == "LlmAgent":
        return "mode" not in member.spec.fields
    outputs = member.outputs()
    return bool(outputs) and all(value and value.is_something for value in outputs)
