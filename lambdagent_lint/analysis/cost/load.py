"""The algebra of worst cases, in closed form."""

from collections.abc import Iterable
from math import exp, inf
from operator import add
from typing import NamedTuple

HUGE = 10**100  # a larger count is no bound worth the name, and its square would leave a float's range


class Load(NamedTuple):
    """Upper bounds on one run of a term. Each figure holds on its own, whichever path the run takes.

    Tokens and dollars depend on the history that the term is handed, so each is three figures: with h
    tokens of history it comes to min(`x` + `x_slope` × h, `x_full`), where `x_full` has every call fill
    its context window. `long` is dollars at the rates for long calls, which apply once `overrun` is above 0.
    """

    calls: float = 0
    own_calls: float = 0  # those that no `calls` bound has counted yet
    seconds: float = 0
    risk: float = 0  # −ln of the chance of success, so that it adds up
    growth: float = 0  # the tokens that it leaves in the history
    tokens: float = 0
    tokens_slope: float = 0
    tokens_full: float = 0
    usd: float = 0
    usd_slope: float = 0
    usd_full: float = 0
    long: float = 0
    long_slope: float = 0
    long_full: float = 0
    overrun: float = -inf  # by how much its longest input passes the size at which rates rise

    def then(self, later: "Load") -> "Load":
        later = later.handed(self.growth)
        return Load._make([*map(add, self[:-1], later[:-1]), max(self.overrun, later.overrun)])

    def handed(self, history: float) -> "Load":
        """With this many more tokens sent to each call."""
        if not history or not self.calls:
            return self
        overrun = self.overrun + history if self.overrun > -inf else -inf
        tokens, usd, long = (
            (min(base + times(slope, history), full), slope, full) for base, slope, full in self._meters()
        )
        return Load._make([*self[:5], *tokens, *(long if overrun > 0 else usd), *long, overrun])

    def repeated(self, n: float) -> "Load":
        """`n` runs in a row, each handed the history of those before it."""
        if n == 1 or n <= 0:
            return self if n == 1 else NOTHING
        n = inf if n > HUGE else n
        tokens, usd, long = (
            (_ramp(base, times(slope, self.growth), full, n), times(slope, n), times(full, n))
            for base, slope, full in self._meters()
        )
        overrun = self.overrun + times(self.growth, n - 1) if self.overrun > -inf else -inf
        if overrun > 0:
            usd = long
        return Load._make([*(times(figure, n) for figure in self[:5]), *tokens, *usd, *long, overrun])

    def apart(self) -> "Load":
        """As a run of its own, which neither sees nor adds to the history around it."""
        tokens, usd, long = ((base, 0, base) for base, _, _ in self._meters())
        return Load._make([*self[:4], 0, *tokens, *usd, *long, -inf])

    def per_call(self) -> "Load":
        return Load._make([*(x / self.calls if self.calls < inf else x for x in self[:-1]), self.overrun])

    def _meters(self) -> tuple[tuple[float, ...], ...]:
        return self[5:8], self[8:11], self[11:14]


NOTHING = Load()
ENDLESS = Load(*[inf] * (len(NOTHING) - 1))


def in_turn(loads: Iterable[Load]) -> Load:
    total = NOTHING
    for load in loads:
        if load is not NOTHING:
            total = load if total is NOTHING else total.then(load)
    return total


def worst(loads: Iterable[Load]) -> Load:
    return Load(*map(max, zip(NOTHING, *loads, strict=True)))


def tightest(*loads: Load) -> Load:
    """The best of several bounds on one run. A figure that depends on history keeps its own slope."""
    first = Load(*map(min, zip(*loads, strict=True)))
    tokens, usd, long = (min(meters) for meters in zip(*(load._meters() for load in loads), strict=True))
    return Load._make([*first[:5], *tokens, *usd, *long, first.overrun])


def chance(risk: float) -> float:
    return exp(-risk)


def times(a: float, b: float) -> float:
    """A product in which nothing, however often, is still nothing."""
    product = a * b if a and b else 0
    return inf if product > HUGE else product


def _ramp(first: float, step: float, ceiling: float, n: float) -> float:
    """The sum of min(first + step × i, ceiling) over i below n."""
    if not step or first >= ceiling or n == inf:
        return times(min(first + step, ceiling), n)
    if step == inf:
        return first + times(ceiling, n - 1)
    rising = n if ceiling == inf else min(n, (ceiling - first) // step + 1)
    return times(first + step * (rising - 1) / 2, rising) + times(ceiling, n - rising)
