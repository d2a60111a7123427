"""Shares a term's load out among its stages."""

from dataclasses import dataclass, field
from math import inf

from ...model import Step, Term
from .evaluation import Evaluation
from .figures import finite
from .load import NOTHING, Load, chance, times
from .notes import Part


@dataclass(frozen=True)
class Stage:
    """A stage's part in the costliest run. One that this run does not take has its own worst case."""

    name: str
    calls: int | None
    tokens: int | None
    cost: float | None
    probability: float | None
    share: float | None  # of the dollars, or of the tokens where a price is missing; None if not taken
    term: Term = field(repr=False, compare=False)


def stages(term: Term, evaluation: Evaluation) -> list[Stage]:
    total = evaluation.loads.get(term, NOTHING)
    parts = [p for p in _parts(term, evaluation) if p[1].calls or "count" in evaluation.kinds(p[0])]
    loads, history = [], 0.0
    in_order = all(runs <= 1 for _, _, runs in parts)
    whole = sum(times(each.growth, runs) for _, each, runs in parts)
    for _, each, runs in parts:
        seen = history if in_order else whole / 2 if runs else 0
        loads.append(each._replace(growth=0).handed(seen).repeated(runs or 1))
        history += times(each.growth, runs)
    taken = [load for load, (_, _, runs) in zip(loads, parts, strict=True) if runs]
    basis = "tokens" if "price" in evaluation.kinds(term) or not total.usd else "usd"
    sums = {name: _Sum(name, taken, total) for name in ("calls", "tokens", "usd", "risk")}
    found = []
    for (part, _, runs), load in zip(parts, loads, strict=True):
        calls, tokens, usd, risk = (s.part(load) if runs else getattr(load, s.name) for s in sums.values())
        kinds = evaluation.kinds(part)
        known = calls < inf and "count" not in kinds
        found.append(
            Stage(
                part.name,
                round(calls) if known else None,
                round(tokens) if known and tokens < inf else None,
                finite(usd) if known and "price" not in kinds else None,
                chance(load.risk if term.guards or term.success_rate.is_written else risk) if known else None,
                sums[basis].share(load) if runs else None,
                part,
            )
        )
    return found


class _Sum:
    """One figure of the stages, scaled so that they add up to the term's, which knows retries and caps."""

    def __init__(self, name: str, loads: list[Load], total: Load) -> None:
        self.name, self._total = name, getattr(total, name)
        figures = [getattr(load, name) for load in loads]
        self._endless, self._finite = figures.count(inf), sum(x for x in figures if x < inf)

    def part(self, load: Load) -> float:
        own: float = getattr(load, self.name)
        if self._total == inf or not own:
            return own
        if not self._endless:
            return float(own * (self._total / self._finite))
        rest = min(self._finite, self._total / 2)
        return float((self._total - rest) / self._endless if own == inf else own * rest / self._finite)

    def share(self, load: Load) -> float:
        own = self.part(load)
        if self._total == inf:
            return (own == inf) / (self._endless or 1)
        return own / self._total if self._total else 0


def _parts(term: Term, evaluation: Evaluation) -> list[Part]:
    """The outermost level that has more than one stage."""
    inner, factor, seen = term, 1.0, {term}
    while not inner.overhead or inner in evaluation.parts:
        parts = evaluation.parts.get(inner, [])
        if len(parts) > 1:
            return [(part, each, times(runs, factor)) for part, each, runs in parts]
        below = parts[0][0] if parts else inner.body if isinstance(inner, Step) else None
        if below is None or below in seen:
            break
        inner, factor = below, times(factor, parts[0][2] if parts else 1)
        seen.add(inner)
    named = next(iter(evaluation.parts.get(term, [])), (term,))[0]
    if evaluation.kinds(named) != evaluation.kinds(term):
        named = term
    return [(named, evaluation.loads.get(term, NOTHING), 1)]
