"""A GraphFlow. All nodes that are ready speak in one turn, so a turn is a superstep."""

from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import product

from ....model import (
    START,
    Branch,
    Constraint,
    Edge,
    Fact,
    Graph,
    Items,
    Node,
    Outcome,
    Reference,
    Target,
    Term,
    Trigger,
    written,
)
from ...fields import certain
from ..specs import FRAMEWORK, Spec, names_of, unread
from .builders import Link, Wiring, wiring_of

_BUILT = "AgentChat raises ValueError when the graph is built"


def lower_graph(spec: Spec, members: Items[Term]) -> Graph:
    wiring = wiring_of(spec.fields.node("graph"), spec.fields.site("graph"))
    graph = Graph(**spec.heading(), noun="graph", keeps_history=True, plain_cycle_raises=True)
    bodies = {member.name: member for member in members}
    for name, span in wiring.nodes.items():
        body = bodies.get(name)
        node = Node(
            id=name, name=name, noun="node", framework=FRAMEWORK, span=span, body=body, opaque=not body
        )
        graph.nodes.append(node)
    links = [link for link in wiring.links if {link.source.value, link.target.value} <= wiring.nodes.keys()]
    groups: dict[tuple[str, str], list[Link]] = defaultdict(list)
    for link in links:
        eager = link.target.value in wiring.eager and spec.release.may_precede("0.6.2")
        groups[str(link.target.value), link.group].append(link._replace(waits=link.waits and not eager))
    entered = {link.target.value for link in links}
    starts = [wiring.entry.value] if wiring.entry.value else [n for n in wiring.nodes if n not in entered]
    graph.edges += [Edge((START,), name, wiring.nodes[name]) for name in starts if name in wiring.nodes]
    for (target, _), group in groups.items():
        if all(link.waits and not link.condition for link in group):
            graph.edges.append(
                Edge(tuple(dict.fromkeys(_source(link) for link in group)), target, group[-1].span)
            )
        else:
            graph.edges += [Edge((_source(link),), target, link.span) for link in group if not link.condition]
    cyclic = _is_cyclic(links)
    graph.branches += _branches(links)
    if _may_speak_twice(links, starts):  # in a cycle, that can double the work of every round
        graph.overhead.append(unread("a node that speaks more than once in a turn", graph.span))
    sound = wiring.complete and len(links) == len(wiring.links) and set(starts) <= wiring.nodes.keys()
    graph.nodes.complete = graph.edges.complete = graph.branches.complete = sound
    graph.facts += _references(spec, wiring, graph.title)
    if sound:
        graph.facts += [*_demands(spec, wiring, cyclic, graph.title), *_stuck(groups, starts)]
    return graph


def _source(link: Link) -> str:
    return str(link.source.value)


def _is_cyclic(links: list[Link]) -> bool:
    order: TopologicalSorter[str] = TopologicalSorter()
    for link in links:
        order.add(str(link.target.value), _source(link))
    try:
        order.prepare()
    except CycleError:
        return True
    return False


def _may_speak_twice(links: list[Link], starts: list[str]) -> bool:
    """Whether two activation groups of one node can fire in one turn. It then speaks once for each."""
    leaving: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for link in links:
        leaving[_source(link)].add((str(link.target.value), link.group))
    groups = set().union(*leaving.values())
    if len(groups) == len({target for target, _ in groups}):
        return False
    pending = list(together := set(product(starts, starts)))
    while pending:
        one, other = pending.pop()
        for (left, left_group), (right, right_group) in product(leaving[one], leaving[other]):
            if left == right and left_group != right_group:
                return True
            if (left, right) not in together:
                together.add((left, right))
                pending.append((left, right))
    return False


def _branches(links: list[Link]) -> Iterator[Branch]:
    """A reply may meet none of a node's conditions, or one, or all: `NOT APPROVED` holds `APPROVED`."""
    ways: dict[str, dict[str, list[Link]]] = defaultdict(lambda: defaultdict(list))
    for link in links:
        if link.condition:
            ways[_source(link)][certain(link.condition) or f"to {link.target.value}"].append(link)
    for source, by_label in ways.items():
        every = [link for group in by_label.values() for link in group]
        taken = {**by_label, "no condition": []} | ({"all": every} if len(by_label) > 1 else {})
        outcomes = Items(
            Outcome(label, (group or every)[0].span, tuple(Target(str(link.target.value)) for link in group))
            for label, group in taken.items()
        )
        yield Branch(source, source, every[0].span, outcomes, proven=False)


def _references(spec: Spec, wiring: Wiring, owner: str) -> Iterator[Fact]:
    nodes = Items(wiring.nodes, wiring.complete)
    for name in (*(end for link in wiring.links for end in (link.source, link.target)), wiring.entry):
        yield Reference(owner=owner, name=name, kind="node", candidates=nodes, consequence=_BUILT)
    participants = names_of(spec.parts("participants"))
    for node, span in wiring.nodes.items() if wiring.complete else ():
        yield Reference(
            owner=owner,
            name=written(node, span),
            kind="participant",
            candidates=participants,
            consequence="the run raises when it gets to that node",
            remedy="pass `builder.get_participants()` as the participants",
        )


def _demands(spec: Spec, wiring: Wiring, cyclic: bool, owner: str) -> Iterator[Fact]:
    for node in wiring.nodes:
        leaving = [link for link in wiring.links if link.source.value == node]
        plain = [link for link in leaving if not link.condition]
        if plain and len(plain) < len(leaving):
            yield Constraint(
                owner=f"node `{node}`",
                holds=False,
                at=plain[0].span,
                demand="cannot have both conditional and plain edges",
                consequence=_BUILT,
                remedy="give this edge a condition too",
                related=[(link.span, "has a condition") for link in leaving if link.condition],
            )
    if not _is_cyclic([link for link in wiring.links if not link.condition]) and wiring.nodes:
        yield Constraint(
            owner=owner,
            holds=bool(wiring.nodes.keys() - {link.source.value for link in wiring.links}),
            at=wiring.span,
            demand="needs a node with no outgoing edge",
            consequence=_BUILT,
            remedy="add a last node, and an edge to it for when the work is done",
        )
        yield Constraint(
            owner=owner,
            holds=not cyclic
            or any(spec.fields.given(k) is not False for k in ("termination_condition", "max_turns")),
            at=spec.span,
            demand="has a cycle, so it needs `max_turns` or a termination condition",
            consequence="AgentChat raises ValueError when the run starts",
            remedy="set `max_turns`",
        )


def _stuck(groups: dict[tuple[str, str], list[Link]], starts: list[str]) -> Iterator[Fact]:
    """Nodes that wait for a conditional edge which only they can lead to. An `Edge` joins plain ones only."""
    reached = set(starts)
    while ready := {
        target
        for (target, _), group in groups.items()
        if target not in reached and (all if group[0].waits else any)(_source(k) in reached for k in group)
    }:
        reached |= ready
    for (target, _), group in groups.items():
        late = [link for link in group if _source(link) not in reached]
        if target not in reached and len(late) < len(group) and any(link.condition for link in group):
            yield Trigger(
                owner=f"node `{target}`",
                at=late[0].span,
                can_fire=False,
                reason=f"it waits for all of its edges, and `{_source(late[0])}` cannot run before it",
                consequence="the run ends there, with no error",
                remedy='give the edges their own `activation_group`, or `activation_condition="any"`',
            )
