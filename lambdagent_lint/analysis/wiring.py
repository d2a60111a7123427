"""Faults in a graph's wires: nodes that never run, and cycles that never end."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ..model import START, Branch, Edge, Graph, Node, Span
from .graphs import (
    components,
    first_steps,
    fully_wired,
    is_cycle,
    reachable,
    reverse,
    steps_to_finish,
    successors,
    surely_starts,
    within,
)
from .paths import Paths


@dataclass(frozen=True)
class Island:
    """Nodes that nothing leads to, unless they lead to each other."""

    nodes: list[Node]
    stranded: list[Node]  # only they lead to these
    blocked: list[Node]  # a run gets to these, and they wait for the island in vain


@dataclass(frozen=True)
class StuckJoin:
    edge: Edge
    target: Node
    sources: list[Node]
    parted_by: Branch | None  # None where a source can only run after the join


@dataclass(frozen=True)
class EndlessCycle:
    nodes: list[Node]  # in running order
    closed_at: Span
    branches: list[Branch]  # those on the cycle
    plain: bool  # its edges are always taken; otherwise no outcome of its branches leaves


def islands(graph: Graph) -> Iterator[Island]:
    if not fully_wired(graph) or not (links := successors(graph))[START]:
        return
    nodes = {node.id: node for node in graph.nodes}
    live = reachable(links, [START])
    dead = within(links, (name for name in nodes if name not in live))
    sources = reverse(dead)
    told: set[str] = set()
    for part in components(dead):
        inside = set(part)
        if all(inside.issuperset(sources[name]) for name in part):
            stranded = list(part)
            blocked: list[str] = []
            for name in stranded:
                for target in links[name]:
                    if target not in told and target not in inside:
                        told.add(target)
                        (blocked if target in live else stranded).append(target)
            yield Island(
                [nodes[name] for name in part],
                [nodes[name] for name in stranded[len(part) :]],
                [nodes[name] for name in blocked if graph.schedule == "dataflow"],
            )


def stuck_joins(graph: Graph) -> Iterator[StuckJoin]:
    """Joins that can never fire, other than through an island or an earlier join."""
    nodes = {node.id: node for node in graph.nodes}
    joins = [edge for edge in graph.edges if len(set(edge.sources)) > 1 and edge.target in nodes]
    if not joins or not fully_wired(graph) or not (paths := Paths(graph)).names:
        return
    links = successors(graph)
    idle = within(links, (name for name in reachable(links, [START]) if name not in paths.vertex))
    home = {name: index for index, part in enumerate(components(idle)) for name in part}
    parted: dict[str, StuckJoin] = {}
    for edge in joins:
        sources = [nodes[name] for name in edge.sources if name in nodes]
        if missing := [name for name in edge.sources if name not in paths.vertex]:
            circular = edge.target in home and all(home.get(name) == home[edge.target] for name in missing)
            if circular and len(missing) < len(edge.sources) and graph.schedule != "dataflow":
                yield StuckJoin(edge, nodes[edge.target], [nodes[name] for name in missing], None)
        elif branch := paths.parted_by(edge.sources):
            parted.setdefault(edge.target, StuckJoin(edge, nodes[edge.target], sources, branch))
    yield from (
        join for join in parted.values() if not any(paths.parted_by([node.id]) for node in join.sources)
    )


def endless_cycles(graph: Graph) -> Iterator[EndlessCycle]:
    if not graph.complete or graph.plain_cycles == "refused" or graph.schedule == "dataflow":
        return
    nodes = {node.id: node for node in graph.nodes}
    entered = {name: step for name, step in first_steps(graph.edges, graph.branches).items() if name in nodes}
    branches = defaultdict(list)
    for branch in graph.branches:
        branches[branch.source].append(branch)
    paused = any(way.kind == "human" for way in graph.exits)

    def can_stop(part: list[str]) -> bool:
        return paused or any(not nodes[name].exits.proven_empty for name in part)

    def cycle(part: list[str], links: dict[str, dict[str, Span]], plain: bool) -> EndlessCycle:
        ring = _ring(within(links, part), min(part, key=entered.__getitem__))
        on_it = [branch for name in (ring if plain else part) for branch in branches[name]]
        return EndlessCycle([nodes[name] for name in ring], links[ring[-1]][ring[0]], on_it, plain)

    edges = [e for e in graph.edges if e.target in entered and all(name in entered for name in e.sources)]
    always: dict[str, dict[str, Span]] = {name: {} for name in entered}
    arriving = defaultdict(list)
    for edge in edges:
        arriving[edge.target].append(edge)
        for source in edge.sources:
            always[source].setdefault(edge.target, edge.span)
    circling: set[str] = set()
    for part in components(always):
        if is_cycle(part, always):
            circling.update(part)
            entry = min(part, key=entered.__getitem__)
            returns = entry in first_steps((edge for name in part for edge in arriving[name]), root=entry)
            if graph.plain_cycle_raises or (returns and graph.plain_cycles == "run" and not can_stop(part)):
                yield cycle(part, always, plain=True)

    ending = steps_to_finish(graph)
    forced: dict[str, dict[str, Span]] = {name: {} for name in entered if name not in ending}
    for edge in edges:
        if len(edge.sources) == 1 and edge.sources[0] in forced and edge.target in forced:
            forced[edge.sources[0]][edge.target] = edge.span
    for branch in (branch for name in forced for branch in branches[name] if branch.outcomes.complete):
        ways = [
            {t.node: outcome.span for t in outcome.targets if t.node in forced and surely_starts(t)}
            for outcome in branch.outcomes
        ]
        for way in ways if all(ways) else ():
            forced[branch.source] |= way
    for part in components(forced):
        inside = set(part)
        closed = is_cycle(part, forced) and all(inside.issuperset(forced[name]) for name in part)
        if closed and inside.isdisjoint(circling) and not can_stop(part):
            yield cycle(part, forced, plain=False)


def _ring(links: dict[str, list[str]], entry: str) -> list[str]:
    """The shortest way from `entry` back to it."""
    distance, sources = reachable(links, [entry]), reverse(links)
    ring = [min(sources[entry], key=distance.__getitem__)]
    while ring[-1] != entry:
        ring.append(min(sources[ring[-1]], key=distance.__getitem__))
    return ring[::-1]
