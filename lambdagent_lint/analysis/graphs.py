"""The topology of a graph. Everything here takes linear time and no recursion."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from ..model import END, START, Branch, Edge, Graph, Target

V = TypeVar("V", bound=Hashable)

ANYWHERE = "__anywhere__"  # where wires that were not read lead; it leads on to every node


def successors(graph: Graph) -> dict[str, list[str]]:
    """What START and each node may trigger. END and names that lead nowhere are left out."""
    links: dict[str, list[str]] = {START: [], **{node.id: [] for node in graph.nodes}}
    pairs = [(source, edge.target) for edge in graph.edges for source in edge.sources]
    pairs += [(b.source, t.node) for b in graph.branches for o in b.outcomes for t in o.targets]
    for source, target in dict.fromkeys(pairs):
        if source in links and target in links and target != START:
            links[source].append(target)
    unread = [b.source for b in graph.branches if not b.outcomes.complete] if graph.complete else list(links)
    for source in dict.fromkeys(unread):
        if source in links:
            links[source].append(ANYWHERE)
            links.setdefault(ANYWHERE, [])
    if ANYWHERE in links:
        links[ANYWHERE] = [node.id for node in graph.nodes]
    return links


def fully_wired(graph: Graph) -> bool:
    """Whether every wire and outcome was read, and every name in them is a node."""
    names = {START, END, *(node.id for node in graph.nodes)}
    return (
        graph.complete
        and all(edge.target in names and names.issuperset(edge.sources) for edge in graph.edges)
        and all(branch.source in names and branch.outcomes.complete for branch in graph.branches)
        and all(t.node in names for b in graph.branches for o in b.outcomes for t in o.targets)
    )


def reachable(links: Mapping[V, Iterable[V]], roots: Iterable[V]) -> dict[V, int]:
    """What `roots` lead to, themselves included, nearest first and each with its distance."""
    distance = dict.fromkeys(roots, 0)
    queue = list(distance)
    for vertex in queue:
        for target in links.get(vertex, ()):
            if target not in distance:
                distance[target] = distance[vertex] + 1
                queue.append(target)
    return distance


def reverse(links: Mapping[V, Iterable[V]]) -> dict[V, list[V]]:
    sources: dict[V, list[V]] = {vertex: [] for vertex in links}
    for vertex, targets in links.items():
        for target in targets:
            sources[target].append(vertex)
    return sources


def within(links: Mapping[V, Iterable[V]], vertices: Iterable[V]) -> dict[V, list[V]]:
    """The links among `vertices` alone."""
    kept = dict.fromkeys(vertices)
    return {vertex: [target for target in links[vertex] if target in kept] for vertex in kept}


def forward_order(links: Mapping[V, Iterable[V]]) -> list[V]:
    """Reverse postorder: only a link that closes a cycle points backwards."""
    finished: list[V] = []
    seen: set[V] = set()
    for root in links:
        if root not in seen:
            seen.add(root)
            path, pending = [root], [iter(links[root])]
            while path:
                for target in pending[-1]:
                    if target not in seen:
                        seen.add(target)
                        path.append(target)
                        pending.append(iter(links[target]))
                        break
                else:
                    finished.append(path.pop())
                    pending.pop()
    return finished[::-1]


def components(links: Mapping[V, Iterable[V]]) -> list[list[V]]:
    """The strongly connected parts, each before those that it leads to."""
    sources = reverse(links)
    parts: list[list[V]] = []
    placed: set[V] = set()
    for root in forward_order(links):
        if root not in placed:
            placed.add(root)
            parts.append(part := [root])
            for vertex in part:
                for source in sources[vertex]:
                    if source not in placed:
                        placed.add(source)
                        part.append(source)
    return parts


def is_cycle(part: Sequence[V], links: Mapping[V, Iterable[V]]) -> bool:
    """Whether a strongly connected part can run again."""
    return len(part) > 1 or part[0] in links[part[0]]


def may_cycle(graph: Graph) -> bool:
    """Whether a run may come back to a node. True where wires are unknown."""
    if graph.plain_cycles == "refused" or graph.schedule == "dataflow":
        return False
    if not graph.complete:
        return True
    links = successors(graph)
    links = within(links, reachable(links, [START]))
    cycles = [part for part in components(links) if is_cycle(part, links)]
    if graph.plain_cycles == "run":
        return bool(cycles)
    home = {name: index for index, part in enumerate(cycles) for name in part}
    return any(
        not branch.outcomes.complete
        or any(home.get(t.node) == home[branch.source] for o in branch.outcomes for t in o.targets)
        for branch in graph.branches
        if branch.source in home
    )


def first_steps(edges: Iterable[Edge], branches: Iterable[Branch] = (), root: str = START) -> dict[str, int]:
    """The earliest step after `root` in which each node can run. A join waits for all of its sources.

    `root` itself is listed only if the run comes back to it.
    """
    wires = [(set(edge.sources), edge.target) for edge in edges]
    wires += [({b.source}, t.node) for b in branches for o in b.outcomes for t in o.targets]
    leaving = defaultdict(list)
    for wire in wires:
        for source in wire[0]:
            leaving[source].append(wire)
    steps: dict[str, int] = {}
    queue = [(root, 0)]
    for name, step in queue:
        for awaited, target in leaving.pop(name, ()):
            awaited.remove(name)
            if not awaited and target not in steps and target != END:
                steps[target] = step + 1
                queue.append((target, step + 1))
    return steps


def surely_starts(target: Target) -> bool:
    """False for a fan-out that may be empty."""
    return (target.copies.value or 0) > 0


def steps_to_finish(graph: Graph) -> dict[str, int]:
    """The fewest steps from each node's start until all that it set off is over. Joins count as ends.

    A node that is left out sets off something that never ends.
    """
    names = dict.fromkeys([START, *(node.id for node in graph.nodes)])
    # A node or an outcome is over when all that it starts is; a branch when its quickest outcome is.
    awaited: dict[Hashable, int] = dict.fromkeys(names, 0)
    waiters: dict[Hashable, list[Hashable]] = defaultdict(list)

    def wait(waiter: Hashable, *others: Hashable) -> None:
        awaited[waiter] = awaited.get(waiter, 0) + len(others)
        for other in others:
            waiters[other].append(waiter)

    for edge in graph.edges:
        if len(edge.sources) == 1 and edge.sources[0] in names and edge.target in names:
            wait(edge.sources[0], edge.target)
    for index, branch in enumerate(graph.branches):
        if branch.source in names and branch.outcomes.complete and branch.outcomes:
            wait(branch.source, index)
            for place, outcome in enumerate(branch.outcomes):
                wait(
                    (index, place), *(t.node for t in outcome.targets if t.node in names and surely_starts(t))
                )
                wait(index, (index, place))
            awaited[index] = 1
    steps: dict[str, int] = {}
    over, step = [item for item, count in awaited.items() if not count], 0
    while over:
        step += 1
        for item in over:  # outcomes and branches take no step of their own
            for waiter in waiters[item] if not isinstance(item, str) else ():
                awaited[waiter] -= 1
                if not awaited[waiter]:
                    over.append(waiter)
        nodes, over = [item for item in over if isinstance(item, str)], []
        for name in nodes:
            steps[name] = step
            for waiter in waiters[name]:
                awaited[waiter] -= 1
                if not awaited[waiter]:
                    over.append(waiter)
    return steps


def shortest_run(graph: Graph) -> int | None:
    """No run ends in fewer supersteps than this. None where wires are unknown or no run ends."""
    remaining = steps_to_finish(graph) if graph.complete else {}
    if START not in remaining:
        return None
    shortest = remaining[START] - 1
    if fully_wired(graph):
        earliest = first_steps(graph.edges, graph.branches)
        for name in first_steps(graph.edges):  # these run whatever the branches decide
            shortest = max(shortest, earliest[name] - 1 + remaining.get(name, 1))
    return shortest
