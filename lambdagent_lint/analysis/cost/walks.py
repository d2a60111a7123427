"""The heaviest walk through a state machine, in time that does not grow with the walk's length."""

from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import NamedTuple, TypeAlias

from ..graphs import components, forward_order
from .load import HUGE, times

_EXACT_STEPS = 128  # up to here a walk is searched step by step
_EXACT_WORK = 300_000
_SWEEPS = 300
_SLACK = 1e-9  # of the heaviest state; smaller gains are rounding

_Trail: TypeAlias = "tuple[int, _Trail] | None"


class Walk(NamedTuple):
    weight: float
    visits: Counter[int]  # how often it enters each state; approximate for a long walk


class Machine:
    """A walk starts in state 0, gains the weight of each state that it enters, and may stop anywhere."""

    def __init__(self, moves: Sequence[Sequence[int]]) -> None:
        self.moves = moves
        links = dict(enumerate(moves))
        self._order = forward_order(links)[::-1]
        place = {state: i for i, state in enumerate(self._order)}
        self.cyclic = any(place[t] >= place[s] for s, targets in links.items() for t in targets)
        self._parts = [p[::-1] for p in components(links)[::-1]] if self.cyclic else []
        self._depth = inf if self.cyclic else self._acyclic([1] * len(moves)).weight

    def heaviest(self, weights: Sequence[float], steps: float) -> Walk:
        """A bound on walks of at most `steps` moves: exact for short ones, and within a cycle for long."""
        if steps >= self._depth and not self.cyclic:
            return self._acyclic(weights)
        if steps <= max(_EXACT_STEPS, 2 * len(self.moves)) and (walk := self._search(weights, int(steps))):
            return walk
        walk = self.rationed(weights, [1] * len(weights), steps)
        return walk._replace(weight=min(walk.weight, times(max(weights), steps)))

    def rationed(self, weights: Sequence[float], prices: Sequence[float], ration: float) -> Walk:
        """A bound on walks whose states' prices add up to at most `ration`.

        If no cycle gains more than `rate` for each unit of price, a walk gains at most rate × ration plus
        the heaviest path under the weights less rate × price. The rate is raised until that is so.
        """
        if not self.cyclic:
            return self._acyclic(weights)
        if inf in weights:
            return Walk(inf, Counter({weights.index(inf): 1}))
        rate, cycle = 0.0, []
        for _ in range(_SWEEPS):
            gains = [weight - rate * price for weight, price in zip(weights, prices, strict=True)]
            values, choice, better = self._settle(gains, _SLACK * max(weights))
            if better == []:
                break
            spent = sum(prices[state] for state in better or ())
            if not better or not spent or ration > HUGE:
                return Walk(inf, Counter(better or range(len(weights))))
            rate, cycle = sum(weights[state] for state in better) / spent, better
        else:
            return Walk(inf, Counter(cycle))
        visits = _follow(choice)
        if cycle:
            left = max(0, int(ration - sum(prices[state] for state in visits)))
            laps, rest = divmod(left, int(sum(prices[state] for state in cycle)))
            last = next(reversed(visits), 0)
            start = next((i for i, state in enumerate(cycle) if state in self.moves[last]), 0)
            for state in cycle[start:] + cycle[:start]:
                visits[state] += laps + (rest > 0)
                rest -= int(prices[state])
        return Walk(times(rate, ration) + values[0], visits)

    def _acyclic(self, weights: Sequence[float]) -> Walk:
        values, choice = [0.0] * len(weights), [0] * len(weights)
        self._sweep(self._order, weights, values, choice, 0)
        return Walk(values[0], _follow(choice))

    def _sweep(
        self, states: list[int], gains: Sequence[float], values: list[float], choice: list[int], slack: float
    ) -> bool:
        changed = False
        for state in states:
            for target in self.moves[state]:
                if (value := gains[target] + values[target]) > values[state] + slack:
                    values[state], choice[state], changed = value, target, True
        return changed

    def _settle(self, gains: list[float], slack: float) -> tuple[list[float], list[int], list[int] | None]:
        """The best gain and move from each state, and a cycle that gains: [] if none, None if undecided."""
        values, choice = [0.0] * len(gains), [0] * len(gains)
        place = {state: i for i, state in enumerate(self._order)}
        for part in self._parts:
            order = sorted(part, key=place.__getitem__)
            for _ in range(_SWEEPS):
                if not self._sweep(order, gains, values, choice, slack):
                    break
                if cycle := _best_cycle(order, choice, gains):
                    return values, choice, cycle
                order.reverse()
            else:
                return values, choice, None
        return values, choice, []

    def _search(self, weights: Sequence[float], steps: int) -> Walk | None:
        frontier: dict[int, tuple[float, _Trail]] = {0: (0, None)}
        best, work = frontier[0], _EXACT_WORK
        for _ in range(steps):
            reached: dict[int, tuple[float, _Trail]] = {}
            for state, (weight, trail) in frontier.items():
                work -= len(self.moves[state])
                for target in self.moves[state]:
                    if target not in reached or weight + weights[target] > reached[target][0]:
                        reached[target] = weight + weights[target], (target, trail)
            if work < 0:
                return None
            frontier = reached
            best = max([best, *reached.values()], key=lambda found: found[0])
        visits: Counter[int] = Counter()
        weight, trail = best
        while trail:
            state, trail = trail
            visits[state] += 1
        return Walk(weight, visits)


def _follow(choice: list[int]) -> Counter[int]:
    """The states on the best path. No move leads to state 0, so 0 stands for stopping."""
    visits: Counter[int] = Counter()
    state = choice[0]
    while state and state not in visits:
        visits[state] = 1
        state = choice[state]
    return visits


def _best_cycle(part: list[int], choice: list[int], gains: list[float]) -> list[int]:
    unseen, cycles = set(part), []
    for state in part:
        path = []
        while state in unseen:
            unseen.remove(state)
            path.append(state)
            state = choice[state]
        if state in path:
            cycles.append(path[path.index(state) :])
    return max(cycles, key=lambda cycle: sum(gains[state] for state in cycle) / len(cycle), default=[])
