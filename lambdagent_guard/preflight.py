"""The checks before a run: the linter's analyses, on the live object."""

import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from lambdagent_lint import Config, Grade, Level, Report, compute_grade, extractors, lint_config
from lambdagent_lint.model import walk

from .errors import (
    AgentTypeError,
    CostBudgetExceeded,
    GuardError,
    GuardWarning,
    StoreConflictError,
    TokenBudgetExceeded,
    UnboundedLoopError,
    dollars,
)
from .options import Options


def preflight(target: object, options: Options) -> None:
    if options.preflight == "off":
        return
    try:
        check_config(extractors.extract_config(target), options)
    except (GuardError, GuardWarning):
        raise
    except Exception as error:  # the run is still guarded, so an object that we cannot read may run
        asked_for = options.preflight or options.type_check
        if asked_for or not isinstance(error, extractors.UnsupportedFrameworkError):
            warnings.warn(f"nothing was checked before the run: {error}", GuardWarning, stacklevel=4)


def check_config(config: Mapping[str, Any], options: Options) -> None:
    for fault, is_users_own in _faults(config, options):
        if options.preflight == "raise" or (is_users_own and options.preflight is None):
            raise fault
        warnings.warn(str(fault), GuardWarning, stacklevel=5)  # at the call of `guard_*`


def _faults(config: Mapping[str, Any], options: Options) -> Iterator[tuple[GuardError, bool]]:
    """Each fault of a native config, and False with one that only a framework's default causes."""
    report = lint_config(config, config=Config())
    if report.failures or not report.pipelines:
        raise ValueError("; ".join(report.failures) or "no pipeline was found in it")
    for enabled, kind, rules in (
        (options.type_check, AgentTypeError, {"T-COMPOSE"}),
        (options.parallel_safety, StoreConflictError, {"PAR"}),
        (options.terminate_check, UnboundedLoopError, {"L004a", "L021"}),
    ):
        if enabled and (text := _findings(report, rules)):
            yield kind(text), True
    if options.cost_budget is not None or options.token_budget is not None:
        term = report.pipelines[0].term
        grade = compute_grade(term, {"prices": options.prices})
        # With no bound of the user's, a small budget would be refused on assumed message sizes alone.
        is_bounded = any(b.limit.is_written and b.tunable for part in walk(term) for b in part.bounds)
        for cost, tokens in ((options.cost_budget, None), (None, options.token_budget)):
            if cause := grade.excess(cost, tokens):
                is_users_own = is_bounded and cause == "written"
                yield _excess(grade, cost, tokens, by_default=not is_users_own), is_users_own


def _findings(report: Report, rules: set[str]) -> str:
    found = (finding for finding in report if finding.rule in rules and finding.level is not Level.INFO)
    return "\n".join(f"{finding.message}; {finding.fix}" for finding in found)


def _excess(grade: Grade, cost: float | None, tokens: int | None, by_default: bool) -> CostBudgetExceeded:
    def figure(usd: float | None, count: float | None) -> str:
        if cost is not None:
            return "no known limit" if usd is None else dollars(usd)
        return "no known limit" if count is None else f"{count:,.0f} tokens"

    stages = [
        {"stage": stage.name, "calls": stage.calls, "tokens": stage.tokens, "cost": stage.cost}
        for stage in grade.breakdown
    ]
    whose = "the framework's default bounds" if by_default else "its bounds"
    lines = [
        f"under {whose}, the worst case of one run ({figure(grade.cost, grade.tokens)}) "
        f"is above the budget of {figure(cost, tokens)}",
        *(f"  {stage.name}: {figure(stage.cost, stage.tokens)}" for stage in grade.breakdown),
        *grade.reasons,
        advice.sentence if (advice := grade.advice(cost, tokens)) else grade.remedy(),
    ]
    return (TokenBudgetExceeded if cost is None else CostBudgetExceeded)("\n".join(lines), stages)
