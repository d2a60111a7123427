"""The one way through: paths, sources, extractors, model, rules, report."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from .analysis.credentials import find_credentials
from .checking import check, subjects
from .config import Config
from .errors import UsageError
from .extractors import Extractor, Project
from .extractors.extraction import Extraction, extract
from .findings import Report, Skipped
from .model import Pipeline, Setting, Term, walk
from .plugins import Registry, default_registry
from .sources.discovery import discover, project_root
from .sources.limits import MAX_PARTNER_FILES
from .sources.workspace import Workspace
from .suggest import listing


class Linter:
    def __init__(
        self, config: Config | None = None, registry: Registry | None = None, framework: str = "auto"
    ) -> None:
        self.config = config or Config()
        self.registry = registry or default_registry()
        known = self.registry.extractors
        names = list(known) if framework == "auto" else [name.strip() for name in framework.split(",")]
        if strange := [name for name in names if name not in known]:
            raise UsageError(f"unknown framework `{strange[0]}`; use {listing(['auto', *known], 'or', 20)}")
        self._extractors: list[Extractor] = [e for e in known.values() if e.name in names]

    def lint(
        self, workspace: Workspace, paths: Iterable[str], progress: Callable[[str], None] | None = None
    ) -> Report:
        """Lint files and folders. `progress` is called with the path of each Python file as it is read."""
        tops = list(dict.fromkeys(map(workspace.absolute, paths)))
        report = Report(workspace, failures=list(self.registry.failures))
        report.rules = [rule.info for rule in self.registry.rules.values()]
        for project, own in self._projects(workspace, tops, progress):
            self._judge(extract(project, self._extractors), own, report)
        report.files = dict(sorted(report.files.items()))
        report.findings = sorted(dict.fromkeys(report.findings), key=lambda f: (f.span, f.rule, f.message))
        return report

    def _projects(
        self, workspace: Workspace, tops: Sequence[str], progress: Callable[[str], None] | None
    ) -> Iterator[tuple[Project, list[str]]]:
        by_root: dict[str, list[str]] = {}
        for top in tops:
            if not workspace.is_file(top) and not workspace.is_folder(top):
                raise UsageError(f"{workspace.relative(top)}: no such file or folder")
            by_root.setdefault(project_root(workspace, top), []).append(top)
        for root, own in by_root.items():
            targets = dict.fromkeys(
                path
                for top in own
                for path in ([top] if workspace.is_file(top) else discover(workspace, top))
                if self.config.includes(path)
            )
            others = (path for path in discover(workspace, root) if path not in targets)
            files = [
                list(filter(None, map(workspace.file, p)))
                for p in (targets, islice(others, MAX_PARTNER_FILES))
            ]
            yield (
                Project(
                    workspace, root, files[0], files[1], list(self.registry.extractors.values()), progress
                ),
                own,
            )

    def _judge(self, found: Extraction, tops: Sequence[str], report: Report) -> None:
        workspace = report.workspace
        exact, folders = set(tops), tuple(os.path.join(top, "") for top in tops)

        def asked(path: str) -> bool:
            return (path in exact or path.startswith(folders)) and self.config.includes(path)

        report.failures += found.failures
        for error in found.unread:
            if asked(error.span.path):
                path = workspace.relative(error.span.path)
                report.skipped.append(Skipped(path, error.reason))
                if error.kind == "refusal":
                    report.failures.append(f"{path} was not read in full: {error.reason}")
        for _, fact in found.facts:
            if isinstance(fact, Setting):
                report.credentials.update(find_credentials(fact.key, fact.value.value or ""))
        outermost = _outermost(found.terms)
        pipelines = [Pipeline(term) for term in outermost if not term.fragment]
        findings = check(
            self.registry.rules.values(), subjects(found.terms, pipelines, found.facts), self.config, report
        )
        report.findings += [f for f in findings if asked(workspace.absolute(f.path))]
        report.files |= {workspace.relative(p): framework for p, framework in found.files.items() if asked(p)}
        for finding in report.findings:
            report.files.setdefault(finding.path, finding.framework)
        shown = {term for term in outermost if any(map(asked, _paths(term)))}
        report.terms += [term for term in outermost if term in shown]
        report.pipelines += [pipeline for pipeline in pipelines if pipeline.term in shown]


def _paths(term: Term) -> set[str]:
    """The files that a term is written in."""
    spans = (span for part in walk(term) for span in (part.span, *(p.text.span for p in part.prompts)))
    return {span.path for span in spans if span}


def _outermost(terms: Sequence[Term]) -> list[Term]:
    """The terms that are not part of another. One definition may have been lowered more than once."""
    inner = set()
    for term in terms:
        own = (term.span, term.name, term.kind)
        inner.update(key for part in walk(term) if (key := (part.span, part.name, part.kind)) != own)
    return sorted(
        (t for t in dict.fromkeys(terms) if (t.span, t.name, t.kind) not in inner), key=lambda t: t.span
    )
