"""The open files, and what the linter says about each. It knows nothing of the protocol."""

import os
import re
import traceback
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ...analysis.cost import Grade, compute_grade
from ...config.lookup import Configs
from ...errors import UsageError
from ...findings import Finding, Level, Report
from ...linter import Linter
from ...model import Span, Term, walk
from ...sources.files import JSON_SUFFIXES, YAML_SUFFIXES
from .watching import WatchedWorkspace

_LINTED = (*YAML_SUFFIXES, *JSON_SUFFIXES, ".py")  # an editor shows a notebook as cells, not as its text
_INSTALLED = {"site-packages", "node_modules"}
_PLACE = re.compile(r"(?P<path>.+?):(?P<line>\d+):(?P<column>\d+): (?P<message>.*)", re.DOTALL)


@dataclass(eq=False)
class Review:
    """One run of the linter. All paths that it takes and gives are absolute."""

    report: Report
    configs: Configs
    paths: set[str]
    mistake_in: str | None = None  # the configuration that stopped the run
    _grades: dict[Term, Grade] = field(default_factory=dict)

    def findings(self, path: str) -> list[Finding]:
        shown = self.report.workspace.relative(path)
        return [finding for finding in self.report.findings if finding.path == shown]

    def grades(self, path: str) -> list[Grade]:
        """The costs of the pipelines that are written, at least in part, in a file."""
        terms = [pipeline.term for pipeline in self.report.pipelines if path in _files(pipeline.term)]
        for term in terms:
            if term not in self._grades:
                self._grades[term] = compute_grade(term, self.configs.of(term.span.path).cost)
        return [self._grades[term] for term in terms]

    def partners(self, path: str) -> Iterator[str]:
        """The files that share a definition or a finding with one."""
        absolute = self.report.workspace.absolute
        groups = [_files(term) for term in self.report.terms]
        groups += [
            {absolute(span.path) for span in (finding.span, *(span for span, _ in finding.related))}
            for finding in self.report.findings
        ]
        return (partner for group in groups if path in group for partner in group)


class Session:
    """An open file is linted with its partners, such as the other files of its crew, open or not."""

    def __init__(self, base: str | None, config: str | None = None) -> None:
        self.workspace = WatchedWorkspace(base)
        self.groups: dict[str, set[str]] = {}  # each open file, with its partners
        self._scopes: dict[str, set[str]] = {}  # its group, and the code where partners may turn up
        self._linter = Linter(config)
        self._configs = self._linter.configs(self.workspace)
        self._reviews: dict[str, Review] = {}  # of open files, since the last change

    def put(self, path: str, text: str) -> None:
        self.workspace.put(path, text)
        self.groups.setdefault(path, {path})
        self._expire()

    def close(self, path: str) -> None:
        self.workspace.forget(path)
        self.groups.pop(path, None)
        self._scopes.pop(path, None)
        self._expire()

    def refresh(self, reported: Iterable[str] = ()) -> None:
        """Take in the changes on the disk."""
        if self.workspace.refresh(self.groups, reported):
            self._expire()

    def stale(self) -> list[str]:
        """The open files that have not been reviewed since the last change."""
        return [path for path in self.groups if path not in self._reviews]

    def review(self, path: str) -> Review:
        """The present state of an open file. A partner stays one, so a half-typed file keeps its partners."""
        if path not in self._reviews:
            group, known = self.groups[path], path in self._scopes
            scope = self._scopes.setdefault(path, {path})
            for paths in (group, scope):
                paths -= {other for other in paths if not self.workspace.is_file(other)}
            covering = (review for review in self._reviews.values() if known and scope <= review.paths)
            review = next(covering, None) or self._lint(scope)
            while True:
                group.update(filter(_is_linted, review.partners(path)))
                scope |= group
                if scope <= review.paths:
                    break
                review = self._lint(scope)
            self._reviews[path] = review
        return self._reviews[path]

    def _expire(self) -> None:
        self._reviews.clear()
        self._configs = self._linter.configs(self.workspace)

    def _lint(self, scope: set[str]) -> Review:
        """Lint `scope`, and add to it the Python files that the linter reads on its account."""
        report, paths, mistake_in = Report(self.workspace), set(scope), None
        try:
            for path in paths:
                self._configs.of(path)  # the file may be a configuration, which is not linted
            report = self._linter.lint(self.workspace, sorted(filter(_is_linted, paths)), None, self._configs)
        except UsageError as error:
            report.failures.append(str(error))
            if finding := _located(str(error)):
                report.findings.append(finding)
                mistake_in = self.workspace.absolute(finding.path)
        except Exception as error:
            traceback.print_exc()
            report.failures.append(f"this is a bug in lambdagent-lint; please report it: {error!r}")
        scope.update(filter(_is_linted, report.evaluated))
        return Review(report, self._configs, paths, mistake_in)


def _located(mistake: str) -> Finding | None:
    """A mistake in the configuration as a finding, if its message starts with a place."""
    if not (match := _PLACE.match(mistake)):
        return None
    line, column = int(match["line"]), int(match["column"])
    at = Span(match["path"], line, column, line, column)
    return Finding("configuration", "", Level.ERROR, match["message"], "", "", "", at)


def _is_linted(path: str) -> bool:
    return path.endswith(_LINTED) and _INSTALLED.isdisjoint(path.split(os.sep))


def _files(term: Term) -> set[str]:
    spans = (span for part in walk(term) for span in (part.span, *(p.text.span for p in part.prompts)))
    return {span.path for span in spans if span and span.path}
