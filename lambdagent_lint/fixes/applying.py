"""Applies fixes in memory, and keeps those that a second run of the linter bears out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from ..findings import Finding, Level, Report
from ..model import Span
from ..sources.text import Source
from .edits import Edit, Fix, apply_edits
from .planning import fixes_for

_MOST_PASSES = 20
Batch = list[tuple[Fix, list[Finding]]]  # several findings can have one fix


@dataclass
class Fixed:
    """`report` is that of the fixed texts, which its workspace now holds."""

    report: Report
    originals: dict[str, Source] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    mended: list[Finding] = field(default_factory=list)
    refused: list[tuple[Finding, str]] = field(default_factory=list)  # each with the reason


def apply_fixes(report: Report, lint: Callable[[], Report], wanted: Callable[[Finding, Fix], bool]) -> Fixed:
    """Fix until nothing is left to fix. `lint` lints `report.workspace` again; the disk is not touched."""
    fixed = Fixed(report)
    for _ in range(_MOST_PASSES):
        refused = {_identity(finding) for finding, _ in fixed.refused}
        fixed.report.findings = [
            replace(f, change=None) if _identity(f) in refused else f for f in fixed.report.findings
        ]
        fixes = fixes_for(fixed.report, fixed.report.findings)
        if not (batch := _apart((f, fix) for f, fix in fixes.items() if wanted(f, fix))):
            break
        _Pass(fixed, lint, batch).run()
    return fixed


def _apart(fixes: Iterable[tuple[Finding, Fix]]) -> Batch:
    """The fixes that do not touch each other. The others wait for the next pass."""
    batch: dict[Fix, list[Finding]] = {}
    taken: dict[str, list[Span]] = defaultdict(list)
    for finding, fix in fixes:
        spans = [edit.span for edit in fix.edits]
        if fix in batch:
            batch[fix].append(finding)
        elif not any(a[1:3] <= b[3:] and b[1:3] <= a[3:] for a in spans for b in taken[fix.path]):
            batch[fix] = [finding]
            taken[fix.path] += spans
    return list(batch.items())


class _Pass:
    def __init__(self, fixed: Fixed, lint: Callable[[], Report], batch: Batch) -> None:
        self._fixed, self._lint, self._batch = fixed, lint, batch
        self._before, self._workspace = fixed.report, fixed.report.workspace
        files = {fix.path: self._workspace.file(fix.path) for fix, _ in batch}
        self._sources = {path: file.source for path, file in files.items() if file and file.source}
        self._kept: Batch = []

    def run(self) -> None:
        self._try(self._batch)
        for path, text in self._write(self._kept).items():
            self._fixed.originals.setdefault(path, self._sources[path])
            self._fixed.texts[path] = text
        self._fixed.mended += [finding for _, findings in self._kept for finding in findings]

    def _try(self, batch: Batch) -> None:
        """Keep a batch if it holds together with what is kept so far, or else look in its halves."""
        trial = self._kept + batch
        paths = self._write(trial)
        after = self._lint()
        mended = [finding for _, findings in trial for finding in findings]
        if not (reason := fault(self._before, after, mended, paths)):
            self._kept, self._fixed.report = trial, after
        elif len(batch) > 1:
            self._try(batch[: len(batch) // 2])
            self._try(batch[len(batch) // 2 :])
        else:
            self._fixed.refused += [(finding, reason) for finding in batch[0][1]]

    def _write(self, batch: Batch) -> dict[str, str]:
        edits: dict[str, list[Edit]] = defaultdict(list)
        for fix, _ in batch:
            edits[fix.path] += fix.edits
        texts = {path: apply_edits(self._sources[path], own) for path, own in edits.items()}
        for path, source in self._sources.items():
            text = texts.get(path, source.text)
            if not (file := self._workspace.file(path)) or file.text != text:
                self._workspace.put(path, text)
        return texts


def fault(before: Report, after: Report, mended: list[Finding], paths: Iterable[str]) -> str:
    """Why fixes of the `mended` findings, which edited `paths`, cannot stand; "" if they can."""
    if any(not (file := after.workspace.file(path)) or file.failure() for path in paths):
        return "the file would no longer parse"
    if set(after.failures) - set(before.failures) or _homes(before) - _homes(after):
        return "the definition could no longer be read"
    old, new = ([*report.findings, *report.baselined] for report in (before, after))
    # Lines move and messages change, so findings are counted, not matched.
    if appeared := _errors(new) - (_errors(old) - _errors(mended)):
        rule, path = next(iter(appeared))
        if not _errors(mended)[rule, path]:
            return f"it would bring up a new {rule} error in {path}"
    for key in (_identity, _kind):
        gone = Counter(map(key, old)) - Counter(map(key, new))
        if appeared or Counter(map(key, mended)) - gone:
            return "the finding would remain"
    return ""


def _homes(report: Report) -> set[str]:
    return {term.span.path for term in report.terms}


def _kind(finding: Finding) -> tuple[str, ...]:
    return finding.rule, finding.path


def _identity(finding: Finding) -> tuple[str, ...]:
    return finding.rule, finding.path, finding.message


def _errors(findings: Iterable[Finding]) -> Counter[tuple[str, ...]]:
    return Counter(_kind(finding) for finding in findings if finding.level is Level.ERROR)
