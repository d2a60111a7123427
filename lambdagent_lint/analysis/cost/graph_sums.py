"""Adds up the loads of a graph's nodes over its worst runs."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from .load import NOTHING, Load, tightest, times, worst
from .schedule import Runs, TooManyRuns, Wiring
from .walks import Machine, Walk

_SECONDS = Load._fields.index("seconds")
_COUNTS = (Load._fields.index("calls"), Load._fields.index("own_calls"))


class Limits(NamedTuple):
    """A graph's bounds, by unit."""

    rounds: float = inf
    steps: float = inf
    visits: float = inf


class GraphLoad(NamedTuple):
    load: Load
    runs: Sequence[float]  # of each node, in the costliest run
    rough: bool  # there were too many runs to tell apart


def graph_load(wiring: Wiring, node_loads: Sequence[Load], limits: Limits) -> GraphLoad:
    loads = [NOTHING, *node_loads]
    rounds = min(limits.rounds, limits.steps, times(limits.visits, len(loads)))
    columns = list(zip(*loads, strict=True))[:-1]
    try:
        paths = _Paths(wiring, wiring.runs(inf if wiring.schedule == "dataflow" else rounds), rounds, limits)
    except TooManyRuns:
        most = [min(runs, limits.visits, limits.steps) for runs in wiring.most_runs(rounds)]
        figures, runs, rough = [sum(map(times, column, most)) for column in columns], most, True
    else:
        figures = [paths.heaviest(c, overlap=i == _SECONDS).weight for i, c in enumerate(columns)]
        costs = [load.usd for load in loads]
        priced = all(load.usd or not load.calls for load in loads)
        runs, rough = paths.runs(costs if priced else [load.tokens for load in loads]), False
    for i, column in enumerate(columns):
        figures[i] = min(figures[i], times(sum(column), limits.visits), times(max(column), limits.steps))
        if i in _COUNTS and figures[i] < inf:
            figures[i] = _whole(figures[i])
    if wiring.schedule == "dataflow":
        figures[_SECONDS] = _critical_path(wiring, columns[_SECONDS])
    total = Load._make([*figures, max(load.overrun for load in loads)])
    return GraphLoad(_with_history(total, loads), runs[1:], rough)


def _whole(count: float) -> int:
    """A bound on a whole number, clear of rounding errors."""
    return int(count + 1e-6 + count * 1e-13)


def _with_history(total: Load, loads: Sequence[Load]) -> Load:
    """Two bounds hold in whatever order nodes run: each call sees all history, or each is the costliest."""
    if not total.growth or not total.calls:
        return total
    calling = [load for load in loads if load.calls]
    evenly = worst(load.per_call() for load in calling).repeated(total.calls)
    last_of_all = total.handed(total.growth)
    return tightest(last_of_all, evenly._replace(**dict(zip(Load._fields[:5], total, strict=False))))


def _critical_path(wiring: Wiring, seconds: Sequence[float]) -> float:
    rest = list(seconds)
    for node in reversed(wiring.links):
        rest[node] += max((rest[target] for target in wiring.links[node] if target > node), default=0)
    return rest[0]


class _Paths:
    """Finds the run in which a figure of the nodes adds up to the most."""

    def __init__(self, wiring: Wiring, runs: Runs, rounds: float, limits: Limits) -> None:
        self._states, self._machine, self._rounds = runs.states, Machine(runs.moves), rounds
        self._found: dict[tuple[bool, tuple[float, ...]], Walk] = {}
        self._rations: list[tuple[list[float], float]] = []
        if any(state.drawn for state in runs.states):
            self._rations.append(([state.drawn for state in runs.states], runs.ration))
        if limits.visits < inf:  # every cycle passes through one of these nodes
            heads = {t for node, targets in wiring.links.items() for t in targets if t <= node}
            entered: list[float] = [any(node in heads for node, _ in s.tasks) for s in runs.states]
            self._rations.append((entered, limits.visits * len(heads)))

    def heaviest(self, figures: Sequence[float], overlap: bool = False) -> Walk:
        # Most figures are multiples of each other, and share one search.
        unit = min((figure for figure in figures if 0 < figure < inf), default=1)
        key = overlap, tuple(round(figure / unit, 9) for figure in figures)
        if key not in self._found:
            scaled = [figure / unit for figure in figures]
            weights = [
                max(scaled[node] for node, _ in state.tasks)
                if overlap
                else sum(scaled[node] * copies for node, copies in state.tasks)
                for state in self._states
            ]
            walks = [self._machine.heaviest(weights, self._rounds)]
            walks += [self._machine.rationed(weights, prices, ration) for prices, ration in self._rations]
            self._found[key] = min(walks, key=lambda walk: walk.weight)
        return Walk(times(self._found[key].weight, unit), self._found[key].visits)

    def runs(self, figures: Sequence[float]) -> list[float]:
        walk = self.heaviest(figures)
        runs = Counter[int]()
        for state, visits in walk.visits.items():
            runs.update({node: copies * visits for node, copies in self._states[state].tasks})
        endless = walk.weight == inf and inf not in figures
        return [times(runs[node], inf if endless else 1) for node in range(len(figures))]
