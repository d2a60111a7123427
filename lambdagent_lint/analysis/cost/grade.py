"""A term's worst case, as it is reported."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil, inf
from typing import Any, Literal

from ...model import Term
from .advice import Advice, advise
from .breakdown import Stage, stages
from .evaluation import Evaluation
from .figures import dollars, finite
from .load import NOTHING, Load, chance
from .notes import BROKEN, Note
from .prices import price_list

_LEADING_SHARE = 0.1
DEFAULT_THRESHOLD = 5.0  # told from a user's own 5.0 by identity


@dataclass(frozen=True)
class Grade:
    """Upper bounds on one run. A figure that is unbounded or unknown is None, and `reasons` says why.

    `success` is no bound: it is an estimate from assumed failure rates, for the longest run.
    """

    status: Literal["bounded", "unbounded", "unknown"]
    calls: int | None
    tokens: int | None
    seconds: float | None
    cost: float | None  # USD
    success: float | None
    reasons: tuple[str, ...]
    assumptions: tuple[str, ...]
    term: Term = field(repr=False, compare=False)
    _evaluation: Evaluation = field(repr=False, compare=False)

    @property
    def known(self) -> Load:
        """What could be read: an unknown count taken as one, and unpriced calls left out of `usd`."""
        return self._evaluation.loads.get(self.term, NOTHING)

    @property
    def notes(self) -> list[Note]:
        return self._evaluation.notes

    def part(self, term: Term) -> tuple[Load, set[str]]:
        """The load of one run of a term inside it, and the kinds of the notes on that."""
        return self._evaluation.loads.get(term, NOTHING), self._evaluation.kinds(term)

    @cached_property
    def breakdown(self) -> list[Stage]:
        return stages(self.term, self._evaluation)

    @property
    def bottleneck(self) -> Stage | None:
        """The stage that costs the most, or without all prices the one with the most tokens."""
        running = [stage for stage in self.breakdown if stage.share]
        return max(running, key=lambda stage: stage.share or 0, default=None)

    def advice(self, cost_budget: float | None = None, token_budget: int | None = None) -> Advice | None:
        """The setting that drives the cost, and a value for it that meets the budgets if one can."""
        return advise(self.term, self._evaluation, _or_inf(cost_budget), _or_inf(token_budget))

    def remedy(self) -> str:
        """How to lower a cost that no setting drives."""
        if self.status == "unbounded":
            return f"give {next(note.term for note in self.notes if note.kind == 'endless').title} a bound"
        stage = self.bottleneck
        stands_out = stage and len(self.breakdown) > 1 and (stage.share or 0) >= _LEADING_SHARE
        lead = f"`{stage.name}` makes up {stage.share:.0%}: " if stage and stands_out else ""
        return f"{lead}use a cheaper model, a lower output limit or fewer calls"

    def recommendation(self, threshold: float | None = None) -> str:
        """The next step, with numbers."""
        budget, tokens, known = budget_of(self.term, threshold), self.term.token_budget.value, self.known
        if known.usd > budget or known.tokens > (tokens or inf) or self.status == "unbounded":
            advice = self.advice(budget, tokens or None)
            return advice.sentence if advice else self.remedy()
        if any(BROKEN in reason for reason in self.reasons):
            return "mend what `lambdagent lint` reports first"
        if self.calls is None:
            return "write the unknown part as a literal, or hold a budget at run time with the guard"
        if self.cost is None:
            named = all(name for name, _, _ in self._evaluation.prices)
            return "add the model's price under `cost.prices`" if named else "name the model in the source"
        advice = self.advice(known.usd / 2) if known.usd >= 0.01 else None
        step = advice.sentence if advice and advice.fits else "nothing needs to change"
        return f"within {dollars(budget)}; {step}"

    def excess(
        self, cost_budget: float | None = None, token_budget: int | None = None
    ) -> Literal["written", "default"] | None:
        """Whose bounds allow more than a budget: the user's, or only a framework's defaults."""

        def over(load: Load) -> bool:
            return load.usd > _or_inf(cost_budget) or load.tokens > _or_inf(token_budget)

        if not over(self.known):
            return None
        own = _evaluate(self.term, self._evaluation.cost, defaults=False)
        return "written" if over(own.loads.get(self.term, NOTHING)) else "default"


def compute_grade(term: Term, cost: Mapping[str, Any] | None = None) -> Grade:
    """The worst case of one run of `term`. `cost` is the configuration's `cost` section."""
    evaluation = _evaluate(term, cost or {})
    load, notes = evaluation.loads.get(term, NOTHING), evaluation.notes
    reasons = [note for kind in ("endless", "count", "price") for note in notes if note.kind == kind]
    kinds = {note.kind for note in reasons}
    counted = load.calls < inf and "count" not in kinds
    said = [note.text for note in notes if note.kind in ("doubt", "remark")]
    if evaluation.prices:
        said += evaluation.assumed.sentences(tools=evaluation.tools, open_replies=evaluation.open_replies)
    if listed := {p.model: p for p in evaluation.prices.values() if p and p.cost(0, 0) is not None}:
        rates = "; ".join(f"{name} ${p.input:g} in, ${p.output:g} out" for name, p in listed.items())
        own = ", or your own" if evaluation.cost.get("prices") else ""
        said.append(f"prices of {price_list()['date']}{own}, per million tokens with no caching: {rates}")
    return Grade(
        status="unbounded" if load.calls == inf else "unknown" if kinds else "bounded",
        calls=int(load.calls) if counted else None,
        tokens=ceil(round(load.tokens, 3)) if counted and load.tokens < inf else None,
        seconds=finite(load.seconds) if counted else None,
        cost=finite(load.usd) if counted and "price" not in kinds else None,
        success=chance(load.risk) if counted else None,
        reasons=tuple(note.text for note in reasons),
        assumptions=tuple(text for text in said if text not in {note.text for note in reasons}),
        term=term,
        _evaluation=evaluation,
    )


def _evaluate(term: Term, cost: Mapping[str, Any], defaults: bool = True) -> Evaluation:
    evaluation = Evaluation(cost, defaults=defaults)
    try:
        evaluation.load(term)
    except RecursionError:
        evaluation = Evaluation(cost)
        evaluation.notes.append(
            Note("count", f"{term.title} is nested too deeply to follow", term.span, term)
        )
    return evaluation


def _or_inf(budget: float | None) -> float:
    return inf if budget is None else budget


def budget_of(term: Term, threshold: float | None) -> float:
    """The dollars that a run may cost. A term's own budget replaces the default threshold."""
    own = term.cost_budget.value
    budgets = [own if own and own > 0 else None, None if threshold is DEFAULT_THRESHOLD else threshold]
    return min((budget for budget in budgets if budget is not None), default=DEFAULT_THRESHOLD)
