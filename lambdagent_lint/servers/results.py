"""Answers the four questions about one report. What was not read never gets a verdict."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, TypeVar

from pydantic import BaseModel

from ..analysis.cost import Grade, compute_grade
from ..analysis.cost.summary import pipeline_cost
from ..analysis.parallel import Conflict, check_store_independence
from ..analysis.typecheck import Mismatch, check_handover, type_check
from ..config.lookup import ConfigSource
from ..errors import UsageError
from ..findings import Report
from ..formatters.json import finding_data, report_data
from ..formatters.summary import counted, summary
from ..linter import Linter
from ..model import Handover, Term, walk
from ..sources.files import SUFFIXES
from ..suggest import listing
from .shapes import CostResult, FullResult, LintResult, ParallelResult, TypesResult

Shape = TypeVar("Shape", bound=BaseModel)
Fault = Mismatch | Conflict
_MOST_CAUSES = 5
_WIRING = ("steps", "routes", "branches", "members", "nodes", "edges")
_NO_PIPELINE = {
    "status": "unknown",
    "reasons": ["no pipeline was found: the definitions that were read are parts that no run uses"],
    "recommendation": "give the whole project, with the code that runs these parts",
}
_GRADE_KEYS = {
    "p": "success_probability",
    "t": "tokens_upper_bound",
    "l": "latency_upper_bound_sec",
    "m": "cost_upper_bound_usd",
}


class EngineFailure(UsageError):
    """The linter or a plugin failed, so the answer would be incomplete."""


@dataclass
class Analysis:
    """`asked` is the paths that were linted. It raises `UsageError` if no agent could be read in them."""

    report: Report
    asked: Iterable[str]
    config: ConfigSource = None

    def __post_init__(self) -> None:
        report = self.report
        self._shown = cache(lambda text: report.mask(text).encode(errors="backslashreplace").decode())
        refusals = tuple(skipped.reason for skipped in report.skipped)
        if crashes := [failure for failure in report.failures if not failure.endswith(refusals)]:
            raise EngineFailure(self._because("the analysis is incomplete", crashes))
        if not report.files:
            causes = self._unread(self.asked) or [self._looked_for()]
            raise UsageError(self._because("no agent definition was found", causes))
        if report.failures or not report.terms:
            self._require_whole()

    def lint(self) -> LintResult:
        report = self.report
        data = report_data(report) | {
            "framework": ",".join(sorted(set(report.files.values()))),
            "summary": summary(report, show_info=True),
            **{key: list(map(finding_data, getattr(report, key))) for key in ("errors", "warnings", "infos")},
        }
        return self._as(LintResult, data)

    def types(self) -> TypesResult:
        loose = (check_handover(fact) for fact in self.report.facts if isinstance(fact, Handover))
        errors = self._found(type_check, *filter(None, loose))
        return self._as(
            TypesResult, {"type_safe": not errors, "errors": errors, "unchecked": self._unchecked}
        )

    def parallel(self) -> ParallelResult:
        found = self._found(check_store_independence)
        return self._as(ParallelResult, {"safe": not found, "conflicts": found, "unchecked": self._unchecked})

    def cost(self) -> CostResult:
        self._require_whole()
        linter, workspace = Linter(self.config), self.report.workspace
        configs, rule = linter.configs(workspace), linter.registry.rules["COST"]
        graded = []
        for term in (pipeline.term for pipeline in self.report.pipelines):
            path = term.span.path
            config = configs.of(path)
            grade, threshold = (
                compute_grade(term, config.cost),
                config.setting(rule, path).options.get("threshold"),
            )
            graded.append((grade, pipeline_cost(grade, path=workspace.relative(path), threshold=threshold)))
        pipelines = [data for _, data in sorted(graded, key=lambda pair: _weight(pair[0]), reverse=True)]
        top: dict[str, Any] = dict(pipelines[0] if pipelines else _NO_PIPELINE)
        if top["status"] == "bounded" and (unknown := sum(p["status"] == "unknown" for p in pipelines)):
            top["reasons"] = [f"{counted(unknown, 'other pipeline')} of unknown cost may cost more"]
        if errors := [finding for finding in self.report.errors if finding.rule != "COST"]:
            # A mistake can cut off the steps that cost the most, and this caller may not see the findings.
            doubt = f"lint reports {counted(len(errors), 'error')}; mending may change these figures"
            top["reasons"] = [*top["reasons"], doubt]
        letters = {letter: top.get(key) for letter, key in _GRADE_KEYS.items()}
        return self._as(CostResult, {**top, "grade": letters, "pipelines": pipelines})

    def full(self) -> FullResult:
        return FullResult(lint=self.lint(), types=self.types(), cost=self.cost(), parallel=self.parallel())

    def _found(self, check: Callable[[Term], Iterable[Fault]], *more: Fault) -> list[dict[str, Any]]:
        self._require_whole()
        terms, relative = self.report.terms, self.report.workspace.relative
        if not any(next(term.parts(), None) or not _is_unread(term) for term in terms):
            causes = self._unchecked or [f"{f.path}:{f.line}: {f.message}" for f in self.report.errors]
            raise UsageError(self._because("there is nothing to check", causes or ["no agent could be read"]))
        found = dict.fromkeys([*(item for term in terms for item in check(term)), *more])
        return [{**vars(item), **item.at._asdict(), "path": relative(item.at.path)} for item in found]

    @cached_property
    def _parts(self) -> list[Term]:
        return list(walk(*self.report.terms))

    @cached_property
    def _unchecked(self) -> list[str]:
        relative = self.report.workspace.relative
        unread = filter(_is_unread, self._parts)
        return list(
            dict.fromkeys(
                f"{relative(t.span.path)}:{t.span.line}: {t.title} cannot be followed" for t in unread
            )
        )

    def _require_whole(self) -> None:
        # The files are asked, not the findings: PARSE can be turned off.
        if causes := self._unread([*self.report.files, *{term.span.path for term in self._parts}]):
            raise UsageError(self._because("a definition could not be read", causes))

    def _unread(self, paths: Iterable[str]) -> list[str]:
        workspace = self.report.workspace
        causes = {skipped.path: f"{skipped.path}: {skipped.reason}" for skipped in self.report.skipped}
        for file in filter(None, map(workspace.file, paths)):
            if error := file.failure():
                path = workspace.relative(file.path)
                causes.setdefault(path, f"{path}:{error.span.line}: cannot be parsed: {error.reason}")
        return list(causes.values())

    @staticmethod
    def _looked_for() -> str:
        frameworks = ", ".join(Linter().registry.extractors)
        return f"the frameworks are {frameworks}, and a project's files end in {listing(SUFFIXES, 'or', 10)}"

    def _because(self, what: str, causes: list[str]) -> str:
        more = [f"and {len(causes) - _MOST_CAUSES:,} more"] if len(causes) > _MOST_CAUSES else []
        return str(self._shown(f"{what}: {'; '.join(causes[:_MOST_CAUSES] + more)}"))

    def _as(self, shape: type[Shape], data: dict[str, Any]) -> Shape:
        """Every text passes here, so none can show a credential or fail to encode."""

        def shown(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: shown(item) for key, item in value.items()}
            if isinstance(value, list | tuple):
                return list(map(shown, value))
            return self._shown(value) if isinstance(value, str) else value

        return shape.model_validate(shown(data))


def _is_unread(term: Term) -> bool:
    lists = (getattr(term, name) for name in _WIRING if hasattr(term, name))
    return getattr(term, "opaque", False) or not all(items.complete for items in lists)


def _weight(grade: Grade) -> tuple[bool, float, float]:
    return grade.status == "unbounded", grade.known.usd, grade.known.tokens
