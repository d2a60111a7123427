"""A Flow as a graph. Method names and router labels share one namespace, so a label is a node too."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product

from ...analysis.graphs import forward_order, successors
from ...model import (
    START,
    Bound,
    Branch,
    Constraint,
    Edge,
    Graph,
    Items,
    Node,
    Outcome,
    Span,
    Store,
    Target,
    Trigger,
    Value,
)
from ...sources import nodes
from ...sources.nodes import text_of
from ...suggest import near_match
from .terms import FRAMEWORK

Names = tuple[nodes.Node, ...]  # names that all have to occur
_MAX_WAYS = 256


@dataclass
class Method:
    node: Node
    starts: bool = False
    triggers: list[Names] = field(default_factory=list)
    labels: Items[Outcome] | None = None  # a router's, with no targets yet


def all_of(parts: list[list[Names]], span: Span) -> list[Names]:
    """The ways in which each of several conditions can be met."""
    ways: list[Names] = [()]
    for part in parts:
        if len(ways) * len(part) > _MAX_WAYS:
            return [(nodes.Node(span),)]
        ways = [first + second for first, second in product(ways, part)]
    return ways


def lower_flow(name: str, span: Span, methods: Items[Method], limit: Value[int], checks_names: bool) -> Graph:
    graph = Graph(
        name=name,
        framework=FRAMEWORK,
        span=span,
        noun="flow",
        schedule="event",
        plain_cycles="once",
        may_be_empty=True,
        nodes=Items((method.node for method in methods), methods.complete),
        bounds=[Bound("max_method_calls", limit, "visits", raises=True)],
        store=Store(),
    )
    names = {method.node.id for method in methods}
    routers = [method for method in methods if method.labels is not None]
    emitted = {outcome.label for router in routers for outcome in router.labels or ()}
    all_known = methods.complete and all(
        router.labels is not None and router.labels.complete for router in routers
    )
    can_start = any(method.starts for method in methods)
    heard: dict[str, Span] = {}
    for method in methods:
        node = method.node
        if method.starts:
            graph.edges.append(Edge((START,), node.id, node.span))
        unheard = []
        for way in method.triggers:
            sources = {text: part.span for part in way if (text := text_of(part)) is not None}
            if not sources or any(text_of(part) is None for part in way):
                graph.edges.complete = False
                continue
            heard |= sources
            graph.edges.append(Edge(tuple(sources), node.id, way[0].span))
            unheard += [(text, at) for text, at in sources.items() if text not in names | emitted][:1]
            if node.id in sources and not method.starts and checks_names:
                graph.facts.append(_listens_to_itself(node, sources[node.id]))
                graph.edges.complete = False
        if all_known and can_start and not method.starts and unheard and len(unheard) == len(method.triggers):
            graph.facts.append(_never_triggered(node, *unheard[0], names | emitted))
            node.implicit = True  # the fact says why; the graph would only say that it is not reached
    _fire_once(graph, emitted if all_known else None)
    graph.exits += (way for method in methods for way in method.node.exits)
    for label, at in heard.items():
        if label not in names:
            graph.nodes.append(
                Node(id=label, name=label, noun="label", framework=FRAMEWORK, span=at, implicit=True)
            )
    for router in routers:
        outcomes = router.labels or Items(complete=False)
        if not outcomes.complete:  # it may return any label that is listened for
            outcomes = Items(
                [*outcomes, *(Outcome(label, router.node.span) for label in heard if label not in names)]
            )
            outcomes.append(Outcome("", router.node.span))
        for outcome in outcomes:
            outcome.targets = (
                (Target(outcome.label),)
                if outcome.label in heard and outcome.label not in names
                else _listeners(graph, outcome.label)
            )
        graph.branches.append(
            Branch(
                router.node.id,
                router.node.name,
                router.node.span,
                outcomes,
                proven=bool(router.labels and router.labels.complete),
            )
        )
    return graph


def _fire_once(graph: Graph, labels: set[str] | None) -> None:
    """`or_(a, b)` fires once. Where both run just once whatever is decided, that is a join."""
    into: dict[str, list[Edge]] = defaultdict(list)
    for edge in graph.edges:
        into[edge.target].append(edge)
    once = {START}
    for name in forward_order(successors(graph)) if labels is not None and graph.edges.complete else ():
        sources = tuple(dict.fromkeys(source for edge in into[name] for source in edge.sources))
        if sources and once.issuperset(sources) and name not in (labels or ()):
            once.add(name)
            if len(into[name]) > 1 and START not in sources:
                graph.edges[:] = [edge for edge in graph.edges if edge.target != name]
                graph.edges.append(Edge(sources, name, into[name][0].span))


def _listeners(graph: Graph, label: str) -> tuple[Target, ...]:
    """A label that is also a method's name starts that method's listeners, not the method."""
    return tuple(Target(edge.target) for edge in graph.edges if label in edge.sources)


def _listens_to_itself(node: Node, at: Span) -> Constraint:
    return Constraint(
        owner=node.title,
        holds=False,
        at=at,
        demand="listens for its own name, so it would trigger itself",
        consequence="CrewAI raises when the flow is built",
        remedy=f"rename the method, for example to `handle_{node.id}`",
    )


def _never_triggered(node: Node, label: str, at: Span, known: set[str]) -> Trigger:
    near = near_match(label, known - {node.id})
    return Trigger(
        owner=node.title,
        at=at,
        can_fire=False,
        reason=f"it waits for `{label}`, which is neither a step of the flow nor a router's label",
        remedy=f"did you mean `{near}`?" if near else f"return `{label}` from a `@router` method",
    )
