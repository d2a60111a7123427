"""Why a guard refuses or stops a run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Spend:
    """What a run has used. `cost` is in US dollars, and None once a model with no price has answered."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0
    estimated: bool = False  # some call reported no usage

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __str__(self) -> str:
        cost = "cost unknown" if self.cost is None else dollars(self.cost)
        calls = f"{self.calls} model call{'' if self.calls == 1 else 's'}"
        return f"{calls}, {'about ' if self.estimated else ''}{self.tokens:,} tokens, {cost}"


def dollars(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 0.1 or not amount else f"${amount:.6f}".rstrip("0")


class GuardError(Exception):
    """The base of every refusal. `spend` is what the run had used when it ended."""

    spend = Spend()

    def __str__(self) -> str:
        return super().__str__() + (f" (spent: {self.spend})" if self.spend.calls else "")


class CostBudgetExceeded(GuardError):
    """The run could cross its budget. Raised before the run, `breakdown` has the worst case by stage."""

    def __init__(self, message: str, breakdown: Sequence[Mapping[str, Any]] = ()) -> None:
        super().__init__(message)
        self.breakdown = list(breakdown)


class TokenBudgetExceeded(CostBudgetExceeded):
    """The budget that the run could cross is `token_budget`."""


class UnpricedModelError(GuardError):
    """A dollar budget cannot be held, because a model has no price."""


class InfiniteLoopDetected(GuardError):
    """The run repeats itself, or sends only blank messages."""


class UnboundedLoopError(InfiniteLoopDetected):
    """A loop has no way to end. Raised before the run."""


class AgentTypeError(GuardError):
    """A step's output does not fit the next step, or a tool's input does not fit its schema."""


class StoreConflictError(GuardError):
    """Steps that can run at the same time share a key, a file or an executor."""


class EffectCeilingExceeded(GuardError):
    """A tool is graded above `max_effect`."""


class GuardWarning(UserWarning):
    """Something that the guard lets through, and that its user should know."""
