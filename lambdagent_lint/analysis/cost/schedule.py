"""A graph's runs as a state machine: a state is one step's tasks and what the graph still waits for."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from ...model import START, Bound, Graph, Outcome, Target
from ..graphs import components, forward_order, is_cycle, reachable, within
from .load import HUGE, times

Tasks = tuple[tuple[int, int], ...]  # nodes, each with its number of copies

_WORK = 60_000  # with more choices than this, plus an allowance for each node, we stop telling runs apart
_TRACKED = 64  # the highest counter that is followed value by value
_FEW_COPIES = 4


class Choice(NamedTuple):
    """What a step sets off."""

    triggered: frozenset[int] = frozenset()  # these run once, however often they are triggered
    sent: Tasks = ()
    counted: Tasks = ()  # counters, each with how often it is drawn on

    def __or__(self, other: "Choice") -> "Choice":
        return Choice(
            self.triggered | other.triggered,
            _merge(self.sent, other.sent),
            _merge(self.counted, other.counted),
        )


class State(NamedTuple):
    tasks: Tasks
    arrived: int = 0  # a bit for each source of each join
    waiting: int = 0  # a bit for each node that was triggered and has yet to run
    used: Tasks = ()  # of each tracked counter
    drawn: int = 0  # on the other counters, to get here


class TooManyRuns(Exception):
    pass


@dataclass
class Runs:
    states: list[State]
    moves: list[list[int]]
    ration: float  # what the counters that are not tracked allow together


class Wiring:
    """The reachable part of a graph, with nodes numbered in the order of flow. START is 0."""

    def __init__(self, graph: Graph, allows: Callable[[Bound], float]) -> None:
        self.schedule = graph.schedule
        by_id = {node.id: node for node in graph.nodes}
        plain: dict[str, list[str]] = {name: [] for name in (START, *by_id)}
        edges = [e for e in graph.edges if e.target in by_id and e.sources and plain.keys() >= {*e.sources}]
        branches = [branch for branch in graph.branches if branch.source in plain]
        for edge in edges:
            for source in edge.sources:
                plain[source].append(edge.target)
        if graph.plain_cycles != "run":
            place = {name: i for i, name in enumerate(forward_order(plain))}
            edges = [edge for edge in edges if all(place[s] < place[edge.target] for s in edge.sources)]
            plain = {s: [t for t in targets if place[s] < place[t]] for s, targets in plain.items()}
        anywhere = [Outcome("", graph.span, (Target(name),)) for name in by_id]
        self.guessed = any(not branch.outcomes.complete for branch in branches)
        if self.guessed and len(by_id) * sum(not branch.outcomes.complete for branch in branches) > _WORK:
            raise TooManyRuns
        outcomes = [[*b.outcomes, *(() if b.outcomes.complete else anywhere)] for b in branches]
        for branch, choices in zip(branches, outcomes, strict=True):
            plain[branch.source] += [t.node for o in choices for t in o.targets if t.node in by_id]
        order = forward_order(within(plain, reachable(plain, [START])))
        index = {name: i for i, name in enumerate(order)}
        self.nodes = [by_id[name] for name in order[1:]]
        self.links = {index[name]: [index[t] for t in plain[name]] for name in order}
        self.deferred = {i for i, node in enumerate(self.nodes, 1) if node.deferred}
        self.counters = list(dict.fromkeys(o.at_most for each in outcomes for o in each if o.at_most))
        self.limits = [allows(bound) for bound in self.counters]
        self.unknown_fans: list[tuple[Target, int]] = []
        self._counter = {bound: i for i, bound in enumerate(self.counters)}
        self.next: dict[int, list[int]] = defaultdict(list)
        self.branches: dict[int, list[list[Choice]]] = defaultdict(list)
        self._joins: dict[int, list[tuple[int, int, int]]] = defaultdict(list)  # own bit, all bits, target
        self._joins_into: dict[int, list[int]] = defaultdict(list)
        bits = 0
        for sources, target in dict.fromkeys((frozenset(edge.sources), edge.target) for edge in edges):
            known = sorted(index[source] for source in sources if source in index)
            if len(sources) == 1 or self.schedule == "dataflow":
                for node in known:
                    self.next[node].append(index[target])
            elif len(known) == len(sources):
                mask = ((1 << len(known)) - 1) << bits
                self._joins_into[index[target]].append(mask)
                for node in known:
                    self._joins[node].append((bits, mask, index[target]))
                    bits += 1
        for branch, choices in zip(branches, outcomes, strict=True):
            if branch.source in index and choices:
                options = dict.fromkeys(self._choice(outcome, index) for outcome in choices)
                self.branches[index[branch.source]].append(list(options))

    def _choice(self, outcome: Outcome, index: Mapping[str, int]) -> Choice:
        triggered, sent = set(), Counter[int]()
        for target in outcome.targets:
            if node := index.get(target.node):
                copies = 1 if target.copies.value is None else min(target.copies.value, HUGE + 1)
                if target.copies.value is None:
                    self.unknown_fans.append((target, node))
                if self.schedule == "dataflow" or (
                    self.schedule == "superstep" and copies == 1 and not target.private_input
                ):
                    triggered.add(node)
                elif copies > 0:
                    sent[node] += copies
        counter = self._counter.get(outcome.at_most) if outcome.at_most else None
        counted = () if counter is None or self.limits[counter] == inf else ((counter, 1),)
        return Choice(frozenset(triggered), tuple(sorted(sent.items())), counted)

    def runs(self, steps: float) -> Runs:
        """Every state within `steps` of the start. Raises TooManyRuns."""
        if tracked := {i for i, limit in enumerate(self.limits) if limit <= _TRACKED}:
            try:
                return self._explore(steps, tracked)
            except TooManyRuns:
                pass
        return self._explore(steps, set())

    def _explore(self, steps: float, tracked: set[int]) -> Runs:
        self._work = _WORK + 20 * sum(1 + len(targets) for targets in self.links.values())
        states, depths, moves = [State(((0, 1),))], [0], []
        numbers: dict[State, int] = {}
        for state, depth in zip(states, depths, strict=True):
            targets = dict.fromkeys(self._after(state, tracked)) if depth < steps else {}
            for target in targets:
                if target not in numbers:
                    numbers[target] = len(states)
                    states.append(target)
                    depths.append(depth + 1)
            moves.append([numbers[target] for target in targets])
        return Runs(states, moves, sum(n for i, n in enumerate(self.limits) if i not in tracked and n < inf))

    def _after(self, state: State, tracked: set[int]) -> Iterator[State]:
        arrived, fired = state.arrived, Counter[int]()
        for node, copies in state.tasks:
            for target in self.next.get(node, ()):
                fired[target] += copies
            for bit, mask, target in self._joins.get(node, ()):
                arrived |= 1 << bit
                if arrived & mask == mask:
                    fired[target] += copies
        for choice in self._choices(state, tracked):
            tasks, waiting, left = Counter(dict(choice.sent)), state.waiting, arrived
            due = fired if self.schedule == "event" else dict.fromkeys([*fired, *choice.triggered], 1)
            held = [node for node in due if self.schedule == "dataflow" or node in self.deferred]
            for node in held:
                waiting |= 1 << node if self.schedule != "dataflow" or node > state.tasks[0][0] else 0
            started = {node: due[node] for node in due.keys() - held}
            # In a superstep graph, copies that were sent do not hold a deferred node back.
            released = 0 if started or (tasks and self.schedule == "event") else waiting
            if self.schedule == "dataflow":  # one node at a time, in the order of flow
                released &= -released
            waiting ^= released
            started |= dict.fromkeys(_bits(released), 1)
            for node in started:
                for mask in self._joins_into.get(node, ()):
                    left ^= mask if left & mask == mask else 0
            tasks.update(started)
            self._spend(len(tasks) + len(due))
            if any(copies > HUGE for copies in tasks.values()):
                raise TooManyRuns
            if tasks:
                used = _merge(state.used, tuple(pair for pair in choice.counted if pair[0] in tracked))
                drawn = sum(n for counter, n in choice.counted if counter not in tracked)
                yield State(tuple(sorted(tasks.items())), left, waiting, used, drawn)

    def _choices(self, state: State, tracked: set[int]) -> list[Choice]:
        """The ways in which the branches of one step can decide."""
        choices, used = [Choice()], dict(state.used)
        for node, copies in state.tasks:
            for options in self.branches.get(node, ()):
                # Copies read one value of a counter, so together they draw on it once.
                options = [
                    option
                    for option in options
                    if all(c not in tracked or used.get(c, 0) < self.limits[c] for c, _ in option.counted)
                ] or [Choice()]
                if copies > _FEW_COPIES:
                    options = _all_at_once(options, copies)
                for _ in range(copies if copies <= _FEW_COPIES else 1):
                    self._spend(len(choices) * len(options) * (1 + len(choices[0].triggered) // 16))
                    choices = list(dict.fromkeys(_once(a | b) for a in choices for b in options))
        return choices

    def _spend(self, work: int) -> None:
        self._work -= work
        if self._work < 0:
            raise TooManyRuns

    def most_runs(self, steps: float) -> list[float]:
        """A rough bound on each node's runs, for which every outcome of every branch is taken at once."""
        if self.schedule == "dataflow":
            return [1] * len(self.links)
        sends: dict[int, Counter[int]] = {node: Counter() for node in self.links}
        for node, branches in self.branches.items():
            for options in branches:
                for option in options:
                    sends[node].update(dict(option.sent))
        if self.schedule == "event":
            for node, sent in sends.items():
                sent.update([*self.next.get(node, ()), *(join[2] for join in self._joins.get(node, ()))])
        widths: list[float] = [int(self.schedule != "event" or not node) for node in self.links]
        for part in components(sends):  # the copies of a node in one step
            if is_cycle(part, sends):
                fan = max(sum(sends[node][t] for t in sends[node].keys() & part) for node in part)
                grown = 1 if fan == 1 else fan**steps if steps < 333 and fan < 2**32 else inf
                width = times(times(sum(widths[node] for node in part), steps), min(grown, HUGE + 1))
                for node in part:
                    widths[node] = width
            for node in part:
                for target in sends[node].keys() - part:
                    widths[target] += times(widths[node], sends[node][target])
        runs: list[float] = [int(not node) for node in self.links]
        for part in components(self.links):
            cyclic = is_cycle(part, self.links)
            for node in part:
                most = times(widths[node], steps) if node else 1
                runs[node] = most if cyclic else min(most, runs[node])
            for node in part:
                for target in set(self.links[node]).difference(part):
                    each = sends[node][target] + (self.schedule != "event" and bool(sends[node][target]))
                    runs[target] += times(runs[node], each or 1)
        return runs


def _merge(a: Tasks, b: Tasks) -> Tasks:
    return tuple(sorted((Counter(dict(a)) + Counter(dict(b))).items())) if a and b else a or b


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def _once(choice: Choice) -> Choice:
    return choice._replace(counted=tuple((c, 1) for c, _ in choice.counted)) if choice.counted else choice


def _all_at_once(options: list[Choice], copies: int) -> list[Choice]:
    """Choices that cover whatever many copies of one node can decide: without counters, and with."""
    covers = []
    for group in ([option for option in options if not option.counted], options):
        sent = Counter[int]()
        for option in group:
            sent |= Counter({node: n * copies for node, n in option.sent})
        triggered = frozenset(node for option in group for node in option.triggered)
        counters = sorted({pair for option in group for pair in option.counted})
        cover = Choice(triggered, tuple(sorted(sent.items())))
        covers += [cover._replace(counted=(pair,)) for pair in counters] or [cover]
    return covers
