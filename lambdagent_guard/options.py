"""What a guard is asked to do."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypedDict

GRADES = range(4)
Preflight = Literal["raise", "warn", "off"]


class Keywords(TypedDict, total=False):
    """`Options` as keyword arguments, for editors and type checkers."""

    cost_budget: float | None
    token_budget: int | None
    cost_alert: Callable[[float], object] | None
    prices: Mapping[str, Mapping[str, float]]
    max_effect: int | None
    tool_grades: Mapping[str, int]
    type_check: bool
    loop_detection: bool
    empty_message_detection: bool
    terminate_robustness: bool
    parallel_safety: bool
    terminate_check: bool
    preflight: Preflight | None


@dataclass(frozen=True, kw_only=True)
class Options:
    cost_budget: float | None = None
    token_budget: int | None = None
    cost_alert: Callable[[float], object] | None = None
    prices: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    max_effect: int | None = None
    tool_grades: Mapping[str, int] = field(default_factory=dict)
    type_check: bool = False
    loop_detection: bool = True
    empty_message_detection: bool = True
    terminate_robustness: bool = False
    parallel_safety: bool = True
    terminate_check: bool = True
    preflight: Preflight | None = None

    def __post_init__(self) -> None:
        for name in ("cost_budget", "token_budget"):
            if (budget := getattr(self, name)) is not None and not is_amount(budget):
                raise ValueError(f"{name} must be a number, 0 or more, not {budget!r}")
        for model, price in self.prices.items():
            if not (isinstance(price, Mapping) and all(is_amount(price.get(k)) for k in ("input", "output"))):
                raise ValueError(
                    f"the price of `{model}` needs `input` and `output`, in USD per million tokens"
                )
        if self.max_effect is not None and self.max_effect not in GRADES:
            raise ValueError(f"max_effect must be 0, 1, 2 or 3, not {self.max_effect!r}")
        for tool, grade in self.tool_grades.items():
            if grade not in GRADES:
                raise ValueError(f"the grade of `{tool}` must be 0, 1, 2 or 3, not {grade!r}")
        if self.preflight not in (None, "raise", "warn", "off"):
            raise ValueError(f'preflight must be "raise", "warn" or "off", not {self.preflight!r}')
        if self.cost_alert is not None and not callable(self.cost_alert):
            raise ValueError("cost_alert must be a function that takes the running total")


def is_amount(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and value >= 0
