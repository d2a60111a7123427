"""A pipeline's cost as every interface gives it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ...model import Pipeline
from .figures import counted, dollars, finite
from .grade import Grade, compute_grade


def pipeline_cost(
    grade: Grade, *, path: str, mask: Callable[[str], str] = str, threshold: float | None = None
) -> dict[str, Any]:
    """The JSON of one pipeline. `path` is how its file is shown, and `mask` is `Report.mask`."""
    term, known = grade.term, grade.known
    return {
        "name": mask(term.name),
        "path": path,
        "line": term.span.line,
        "framework": term.framework,
        "status": grade.status,
        "llm_calls_upper_bound": grade.calls,
        "tokens_upper_bound": grade.tokens,
        "latency_upper_bound_sec": _short(grade.seconds),
        "cost_upper_bound_usd": _short(grade.cost),
        "success_probability": _short(grade.success),
        "reasons": [mask(reason) for reason in grade.reasons],
        "known": {
            "llm_calls": int(known.calls) or None,
            "tokens": (finite(known.tokens) and round(known.tokens)) or None,
            "cost_usd": _short(finite(known.usd)) or None,
        }
        if grade.status == "unknown"
        else None,
        "breakdown": [
            {
                "stage": mask(stage.name),
                "llm_calls": stage.calls,
                "tokens": stage.tokens,
                "cost": _short(stage.cost),
                "probability": _short(stage.probability),
                "share": _short(stage.share),
            }
            for stage in grade.breakdown
        ],
        "bottleneck": mask(grade.bottleneck.name) if grade.bottleneck else None,
        "assumptions": [mask(sentence) for sentence in grade.assumptions],
        "recommendation": mask(grade.recommendation(threshold)),
    }


def total_cost(pipelines: Iterable[Pipeline], cost: Mapping[str, Any] | None = None) -> str:
    """The worst case of one run of each pipeline, as a phrase that holds none of the user's text."""
    grades = [compute_grade(pipeline.term, cost) for pipeline in pipelines]
    if any(grade.status == "unbounded" for grade in grades):
        return "unbounded"
    priced = [grade.cost for grade in grades if grade.cost is not None]
    if not priced:
        return "unknown" if grades else ""
    rest = len(grades) - len(priced)
    return dollars(sum(priced)) + (f", plus {counted(rest, 'pipeline')} of unknown cost" if rest else "")


def _short(figure: float | None) -> float | None:
    return None if figure is None else float(f"{figure:.9g}")
