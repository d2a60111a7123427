"""The one way through: paths, sources, extractors, model, rules, report."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import islice

from .analysis.credentials import find_credentials
from .checking import Checker, subjects
from .config import Config
from .config.lookup import Choices, Configs, ConfigSource
from .errors import UsageError
from .extractors import Extractor, Project
from .extractors.extraction import extract
from .extractors.selection import Selection, select
from .extractors.splitting import split
from .findings import Finding, Report, Skipped
from .model import Handover, Pipeline, Setting, Term, walk
from .parts import collector_paused, forked, in_turn, worth_forking
from .plugins import Registry, default_registry
from .sources.discovery import discover, project_root
from .sources.files import File
from .sources.limits import MAX_PARTNER_FILES
from .sources.versions import Pins
from .sources.workspace import Workspace, ancestors
from .suggest import listing

Progress = Callable[[str], None]


class Linter:
    """With no `config`, each file gets the nearest configuration above it in the workspace."""

    def __init__(
        self,
        config: ConfigSource = None,
        registry: Registry | None = None,
        framework: str = "auto",
        choices: Choices | None = None,
    ) -> None:
        self.registry = registry or default_registry()
        self.jobs = 1  # processes that a large tree may use; more than one forks this process
        self._config, self._choices = config, choices
        known = self.registry.extractors
        names = list(known) if framework == "auto" else [name.strip() for name in framework.split(",")]
        if strange := [name for name in names if name not in known]:
            raise UsageError(f"unknown framework `{strange[0]}`; use {listing(['auto', *known], 'or', 20)}")
        self._all_extractors = list(known.values())
        self._extractors: list[Extractor] = [e for e in known.values() if e.name in names]

    def configs(self, workspace: Workspace) -> Configs:
        return Configs(workspace, self.registry, self._config, self._choices)

    @collector_paused()
    def lint(
        self,
        workspace: Workspace,
        paths: Iterable[str],
        progress: Progress | None = None,
        configs: Configs | None = None,
    ) -> Report:
        """Lint files and folders. `progress` is called now and then with a path that is being read."""
        configs = configs or self.configs(workspace)
        report = Report(workspace, failures=list(self.registry.failures))
        pins = Pins(workspace)
        for root, tops in _by_project(workspace, paths).items():
            scope = _Scope(configs, root, tops)
            whole = select(workspace, *self._files(scope, report), self._all_extractors, pins)
            for piece in self._lint_parts(workspace, scope, pins, whole, partial(_announce, progress, root)):
                _add(report, piece)
        configs.check_choices()
        report.rules = [rule.info for rule in configs.rules_in_use()]
        report.files = dict(sorted(report.files.items()))
        report.findings, report.suppressed = _in_order(report.findings), _in_order(report.suppressed)
        report.skipped = list(dict.fromkeys(report.skipped))
        report.failures = list(dict.fromkeys(map(report.mask, report.failures)))
        return report

    def _files(self, scope: "_Scope", report: Report) -> tuple[list[File], list[File]]:
        """The files that were asked for, and the others of their project."""
        workspace = report.workspace
        targets: dict[str, None] = {}
        found = cache(lambda top: list(discover(workspace, top)))
        for top in scope.tops:
            scope.config_of(top)  # a mistake in it is reported even if the folder is empty
            if not workspace.is_file(top):
                targets |= dict.fromkeys(filter(scope.asks_for, found(top)))
                report.skipped += [
                    Skipped(workspace.relative(folder), reason)
                    for folder, reason in workspace.unlisted.items()
                    if scope.asks_for(os.path.join(folder, ""))
                ]
            elif scope.asks_for(top):
                targets[top] = None
            else:
                report.skipped.append(Skipped(workspace.relative(top), "the configuration leaves it out"))
        around = found(scope.root) if scope.root in scope.tops else discover(workspace, scope.root)
        others = (path for path in around if path not in targets)
        own, partners = (
            list(filter(None, map(workspace.file, paths)))
            for paths in (targets, islice(others, MAX_PARTNER_FILES))
        )
        return own, partners

    def _lint_parts(
        self,
        workspace: Workspace,
        scope: "_Scope",
        pins: Pins,
        whole: Selection,
        started: Callable[[Selection], None],
    ) -> Iterable[Report]:
        parts = split(whole, self._all_extractors)
        lint = partial(self._lint_part, workspace, scope, pins)
        if not worth_forking(parts, self.jobs):
            return in_turn(parts, lint, started)
        # The workers inherit what is imported by now. An extractor that fails here is named by them.
        project = Project(workspace, scope.root, replace(whole, code=[]), self._all_extractors, pins)
        for extractor in self._extractors:
            with suppress(Exception):
                project.lowering(extractor)
        return forked(parts, lint, started, self.jobs)

    def _lint_part(self, workspace: Workspace, scope: "_Scope", pins: Pins, part: Selection) -> Report:
        def asked(path: str) -> bool:
            return scope.asks_for(path) and part.owns(path)

        report = Report(workspace, evaluated={file.path for file in part.code})
        found = extract(Project(workspace, scope.root, part, self._all_extractors, pins), self._extractors)
        report.facts = [f for _, f in found.facts if isinstance(f, Handover) and asked(f.at.path)]
        for _, fact in found.facts:
            if isinstance(fact, Setting):
                report.credentials.update(find_credentials(fact.key, fact.value.value or ""))
        report.failures += found.failures
        for error in found.unread:
            if asked(error.span.path):
                path = workspace.relative(error.span.path)
                report.skipped.append(Skipped(path, report.mask(error.reason)))
                if error.kind == "refusal":
                    report.failures.append(f"{path} was not read in full: {error.reason}")
        outermost = _outermost(found.terms)
        pipelines = [Pipeline(term) for term in outermost if not term.fragment]
        checker = Checker(self.registry.rules.values(), scope.config_of, report, part.only_tests)
        findings = checker.check(subjects(found.terms, pipelines, found.facts))
        findings = [finding for finding in findings if asked(workspace.absolute(finding.path))]
        files = {finding.path: finding.framework for finding in findings}
        files |= {
            workspace.relative(path): framework for path, framework in found.files.items() if asked(path)
        }
        report.findings += checker.suppress(findings, files)
        report.files |= files
        report.terms = [term for term in outermost if any(map(asked, _paths(term)))]
        return report


def _announce(progress: Progress | None, root: str, part: Selection) -> None:
    if progress:
        progress(part.code[0].folder if part.code else root)


def _add(report: Report, piece: Report) -> None:
    report.files |= piece.files
    report.evaluated |= piece.evaluated
    report.credentials |= piece.credentials
    for name in ("findings", "suppressed", "skipped", "failures", "facts"):
        getattr(report, name).extend(getattr(piece, name))
    # A project inside another one is met twice when paths in both are given.
    earlier = {_identity(term) for term in report.terms}
    terms = [term for term in piece.terms if _identity(term) not in earlier]
    report.terms += terms
    report.pipelines += [Pipeline(term) for term in terms if not term.fragment]


class _Scope:
    """The paths that were asked for in one project, and their configurations."""

    def __init__(self, configs: Configs, root: str, tops: Sequence[str]) -> None:
        self.root, self.tops = root, dict.fromkeys(tops)
        self._configs = configs
        self.asks_for = cache(self._asks_for)
        self.config_of = cache(self._config_of)

    def _asks_for(self, path: str) -> bool:
        # The outer configuration is asked first, so one in a folder that it excludes is never loaded.
        return any(self._configs.of(top, self.root).includes(path) for top in self._above(path)) and (
            self._configs.of(path, self.root).includes(path)
        )

    def _config_of(self, path: str) -> Config:
        own = path in self.tops or self.asks_for(path)
        return self._configs.of(path if own else next(iter(self.tops)), self.root)

    def _above(self, path: str) -> Iterable[str]:
        return (top for top in ancestors(path) if top in self.tops)


def _by_project(workspace: Workspace, paths: Iterable[str]) -> dict[str, list[str]]:
    by_root: dict[str, list[str]] = {}
    for top in dict.fromkeys(map(workspace.absolute, paths)):
        if not workspace.is_file(top) and not workspace.is_folder(top):
            raise UsageError(f"{workspace.relative(top)}: no such file or folder")
        by_root.setdefault(project_root(workspace, top), []).append(top)
    return by_root


def _in_order(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(dict.fromkeys(findings), key=lambda f: (f.span, f.rule, f.message))


def _identity(term: Term) -> tuple[object, ...]:
    return term.span, term.name, term.kind


def _paths(term: Term) -> set[str]:
    """The files that a term is written in."""
    spans = (span for part in walk(term) for span in (part.span, *(p.text.span for p in part.prompts)))
    return {span.path for span in spans if span}


def _outermost(terms: Sequence[Term]) -> list[Term]:
    """The terms that are not part of another. One definition may have been lowered more than once."""
    inner: set[tuple[object, ...]] = set()
    for term in terms:
        own = _identity(term)
        inner.update(key for part in walk(term) if (key := _identity(part)) != own)
    return sorted((t for t in dict.fromkeys(terms) if _identity(t) not in inner), key=lambda t: t.span)
