"""How the nodes of a graph stand to each other in a run: before, beside, or never in the same one."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, reduce
from operator import and_, or_

from ..model import START, Branch, Graph
from .graphs import components, first_steps, forward_order, is_cycle, reachable, reverse, successors, within

MAX_NODES = 20_000  # sets of nodes are bit masks, whose memory grows with the square of this


def running(graph: Graph) -> dict[str, int]:
    """The nodes that the known wires can start, each with its earliest step."""
    steps = first_steps(graph.edges, graph.branches)
    idle = [node.id for node in graph.nodes if node.id not in steps]
    blocked = reachable(successors(graph), idle) if idle and graph.schedule == "dataflow" else {}
    return {node.id: steps[node.id] for node in graph.nodes if node.id in steps and node.id not in blocked}


def union(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def common(masks: Iterable[int]) -> int:
    return reduce(and_, masks, -1)


class Paths:
    """The running part of a graph, with a vertex for START, each node, join, branch and outcome.

    Vertices are numbered so that only a link that closes a cycle leads to a lower one.
    """

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.earliest = running(graph) if len(graph.nodes) <= MAX_NODES else {}
        links: dict[object, list[object]] = {name: [] for name in (START, *self.earliest)}
        fanned = set()
        for index, edge in enumerate(graph.edges):
            sources = dict.fromkeys(edge.sources)
            if edge.target in self.earliest and sources and all(source in links for source in sources):
                if len(sources) > 1:
                    links["join", index] = [edge.target]
                for source in sources:
                    links[source].append(("join", index) if len(sources) > 1 else edge.target)
        for index, branch in enumerate(graph.branches):
            if branch.source in links and branch.outcomes:
                links[branch.source].append(("branch", index))
                links["branch", index] = [(index, place) for place in range(len(branch.outcomes))]
                for place, outcome in enumerate(branch.outcomes):
                    links[index, place] = [t.node for t in outcome.targets if t.node in self.earliest]
                    fanned |= {t.node for t in outcome.targets if t.private_input or t.copies.value != 1}
        order = forward_order(within(links, reachable(links, [START])))
        number = {key: vertex for vertex, key in enumerate(order)}
        self.after = {number[key]: list(dict.fromkeys(number[t] for t in links[key])) for key in order}
        self.before = reverse(self.after)
        self.vertex = {key: vertex for key, vertex in number.items() if isinstance(key, str)}
        self.earliest = {name: step for name, step in self.earliest.items() if name in self.vertex}
        self.names = list(self.earliest)
        self.bit = {name: 1 << place for place, name in enumerate(self.names)}
        self._bits = {self.vertex[name]: bit for name, bit in self.bit.items()}
        self._joins = {number[key] for i in range(len(graph.edges)) if (key := ("join", i)) in number}
        self._branches: dict[int, Branch] = {
            number["branch", i]: branch for i, branch in enumerate(graph.branches) if ("branch", i) in number
        }
        self._fanned = {self.vertex[name] for name in fanned if name in self.vertex}
        self.cyclic = any(target <= vertex for vertex, targets in self.after.items() for target in targets)
        self._met: dict[tuple[int, int], bool] = {}
        self._budget = 10_000 + 20 * len(order)

    def members(self, mask: int, most: int) -> Iterator[str]:
        """Up to `most` of the nodes in a mask, from the last one defined."""
        while mask and most:
            name = self.names[mask.bit_length() - 1]
            yield name
            mask, most = mask ^ self.bit[name], most - 1

    def _earlier(self, vertex: int) -> list[int]:
        return [source for source in self.before[vertex] if source < vertex]

    @cached_property
    def upstream(self) -> list[int]:
        """For each vertex, the nodes that lead to it without going round a cycle."""
        masks = [0] * len(self.after)
        for vertex in self.after:
            masks[vertex] = union(masks[s] | self._bits.get(s, 0) for s in self._earlier(vertex))
        return masks

    @cached_property
    def downstream(self) -> list[int]:
        masks = [0] * len(self.after)
        for vertex in reversed(self.after):
            masks[vertex] = union(masks[t] | self._bits.get(t, 0) for t in self.after[vertex] if t > vertex)
        return masks

    @cached_property
    def dominators(self) -> list[int]:
        """For each vertex, nodes that have run before it in every run."""
        masks = [0] + [-1] * (len(self.after) - 1)
        for _ in range(8):
            previous = masks.copy()
            for vertex in range(1, len(masks)):
                combine = union if vertex in self._joins else common
                masks[vertex] = combine(masks[s] | self._bits.get(s, 0) for s in self.before[vertex])
            if not self.cyclic or masks == previous:
                return masks
        return [0] * len(masks)

    @cached_property
    def latest(self) -> dict[str, int]:
        """The superstep by which a node has first run, if it runs. Left out where there is no such step."""
        waits = {self.vertex.get(node.id) for node in self.graph.nodes if node.deferred}
        longest: dict[int, int] = {}
        for vertex, sources in self.before.items():
            if vertex not in waits and all(source in longest for source in sources):
                longest[vertex] = max((longest[s] for s in sources), default=0) + (vertex in self._bits)
        certain = first_steps(edge for edge in self.graph.edges if self.vertex.get(edge.target) not in waits)
        return {name: longest[v] for name, v in self.vertex.items() if v in longest} | certain

    def inevitable(self, marks: Mapping[str, int]) -> list[int]:
        """For each vertex, the marks that it or what it sets off is bound to reach, if the run ends."""
        masks = [-1] * len(self.after)
        own = {self.vertex[name]: mask for name, mask in marks.items()}
        for vertex in reversed(self.after):
            combine = common if vertex in self._branches else union
            masks[vertex] = own.get(vertex, 0) | combine(masks[target] for target in self.after[vertex])
        return masks

    def assured(self, marks: Mapping[str, int]) -> list[int]:
        """For each vertex, the marks that every run which gets there reaches before or beside it."""
        ahead = self.inevitable(marks)
        own = {self.vertex[name]: mask for name, mask in marks.items()}
        masks = [0 if vertex == 0 or vertex in self._joins else -1 for vertex in self.after]
        for vertex, targets in self.after.items():
            once = twice = 0
            for target in targets if vertex not in self._branches and len(targets) > 1 else ():
                once, twice = once | ahead[target], twice | once & ahead[target]
            passed = masks[vertex] | own.get(vertex, 0) | twice
            for target in targets:
                if target > vertex:
                    mask = passed | once & ~ahead[target]
                    masks[target] = masks[target] | mask if target in self._joins else masks[target] & mask
        return masks

    @cached_property
    def _ruled_out(self) -> tuple[list[int], int, dict[int, Branch], int]:
        """For each vertex, the outcomes that a run which gets there has not taken.

        Each branch that decides only once has a row of bits, one an outcome, with a spare bit above it.
        Adding the lowest bit of every row carries into the spare bit of each row that is full.
        """
        masks = [0] * len(self.after)
        rivals: dict[int, int] = {}
        lowest = spare = width = 0
        rows: dict[int, Branch] = {}
        once = {0}
        for part in components(self.after):
            vertex, inside = part[0], set(part)
            sources = [source for member in part for source in self.before[member] if source not in inside]
            single = not is_cycle(part, self.after)
            joined = single and vertex in self._joins
            mask = (union if joined or not sources else common)(masks[source] for source in sources)
            for member in part:
                masks[member] = mask | rivals.pop(member, 0)
            if single and vertex not in self._fanned and once.issuperset(sources):
                one_trigger = joined or self.graph.schedule == "dataflow" or len(sources) < 2
                if one_trigger or (
                    len(sources) <= 8
                    and all((masks[a] | masks[b]) + lowest & spare for a in sources for b in sources if a < b)
                ):
                    once.add(vertex)
            branch = self._branches.get(vertex)
            if branch and vertex in once and branch.proven and branch.outcomes.complete:
                outcomes = self.after[vertex]
                row = (1 << len(outcomes)) - 1 << width
                rivals |= {outcome: row ^ 1 << width + place for place, outcome in enumerate(outcomes)}
                lowest, width = lowest | 1 << width, width + len(outcomes) + 1
                spare |= 1 << width - 1
                rows[width] = branch
        return masks, lowest, rows, spare

    def parted_by(self, names: Iterable[str]) -> Branch | None:
        """A branch that lets no run reach all of these nodes, if one is proven to."""
        masks, lowest, rows, spare = self._ruled_out
        return rows.get((union(masks[self.vertex[name]] for name in names) + lowest & spare).bit_length())

    @cached_property
    def _heads(self) -> list[int]:
        """For each vertex, the first one that runs in exactly the same runs."""
        heads = list(self.after)
        for vertex in range(1, len(heads)):
            found = {heads[source] for source in self._earlier(vertex)}
            first = min(found)
            if len(found) == 1 and first not in self._branches and vertex not in self._branches:
                heads[vertex] = first
            elif first and vertex not in self._joins and (fork := self.before[first][0]) in self._branches:
                outcomes = self.after[fork]
                if len(outcomes) == len(found) and found.issuperset(outcomes):
                    heads[vertex] = heads[self.before[fork][0]]
        return heads

    def in_one_run(self, first: str, second: str) -> bool:
        """Whether some run is proven to reach both: walking back, their paths meet outside a branch."""
        heads = self._heads

        def pair(a: int, b: int) -> tuple[int, int]:
            return min(heads[a], heads[b]), max(heads[a], heads[b])

        start = pair(self.vertex[first], self.vertex[second])
        path: list[tuple[int, int]] = []
        pending: list[Iterator[tuple[int, int]]] = [iter([start])]
        while pending and self._budget > 0:
            if (step := next(pending[-1], None)) is None:
                pending.pop()
                del path[-1:]
                continue
            low, high = step
            if self._met.get(step) or (low == high and low not in self._branches):
                self._met |= dict.fromkeys(path, True)
                return not self.parted_by([first, second])
            if low != high and step not in self._met:
                self._met[step] = False
                path.append(step)
                sources = self._earlier(high)
                self._budget -= len(sources)
                pending.append(iter([pair(low, source) for source in sources]))
        return False
