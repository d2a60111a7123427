"""Decides which edits a finding's change comes to, and whether they are safe."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

from ..changes import Change, Insert, Rename
from ..findings import Finding, Report
from ..model import Span
from ..sources.files import File
from .documents import Document, JsonDocument, YamlDocument, is_json
from .edits import Edit, Fix
from .python import python_splices, reads, variables


def fix_for(report: Report, finding: Finding) -> Fix | None:
    """The fix of one of a report's findings; None if it has none, or its place cannot be edited safely."""
    return fixes_for(report, [finding]).get(finding)


def fixes_for(report: Report, findings: Iterable[Finding]) -> dict[Finding, Fix]:
    """The same for many findings, with each file laid out once."""
    planner = _Planner(report)
    return {f: fix for f in findings if f.change and (fix := planner.fix(f, f.change))}


class _Planner:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._defining = {term.span.path for term in report.terms}
        self._document = cache(_document)
        self._variables = cache(lambda file: list(variables(file.syntax)))
        self._reads = cache(lambda file: Counter(reads(file.syntax.body) if file.syntax else ()))
        self._users: dict[Span, set[Span]] = defaultdict(set)  # the findings that want a literal changed
        self._misspelt: dict[tuple[str, str], list[Span]] = defaultdict(
            list
        )  # by file and the key that is meant
        for finding in (*report.findings, *report.baselined):
            if isinstance(change := finding.change, Rename):
                self._misspelt[change.at.path, change.name].append(change.at)
            elif change:
                self._users[change.at].add(finding.span)

    def fix(self, finding: Finding, change: Change) -> Fix | None:
        report = self._report
        file = report.workspace.file(change.at.path)
        if not file or not (source := file.source) or not self._parses(file):
            return None
        if isinstance(change, Insert) and self._is_there_misspelt(change):
            return None
        if file.is_code:
            if (shared := self._is_shared(file, change)) and self._has_other_uses(file, change.at):
                return None
            splices = python_splices(source, change)
        else:
            document = self._document(file)
            splices, shared = document.splices(change), document.is_shared(source.offsets(change.at)[0])
        path, title = report.workspace.relative(file.path), _title(change)
        if not splices or report.mask(title) != title:
            return None
        edits = tuple(Edit(source.span(s.start, s.end)._replace(path=path), s.text) for s in splices)
        return Fix(title, edits, change.safe and not shared and path == finding.path)

    def _parses(self, file: File) -> bool:
        """A term proves it of its file, which spares a second parse of one that a worker process read."""
        return file.path in self._defining or bool(file.syntax if file.is_code else file.roots)

    def _is_there_misspelt(self, change: Insert) -> bool:
        """Such a key is to be renamed: a second one would hide what the user meant."""
        places = (at for key in change.keys for at in self._misspelt[change.at.path, key])
        return any(map(change.at.covers, places))

    def _is_shared(self, file: File, change: Change) -> bool:
        """Whether the place has a name, by which other code may use it."""
        return any(span.covers(change.at) for span, _, _ in self._variables(file))

    def _has_other_uses(self, file: File, at: Span) -> bool:
        """Whether the literal is a constant that is read where no finding asks for the change."""
        report = self._report
        for span, name, body in self._variables(file):
            if name and span == at:
                if body:
                    uses = list(reads(body)).count(name)
                else:
                    files = {file, *filter(None, map(report.workspace.file, report.files))}
                    uses = sum(self._reads(other)[name] for other in files if other.mentions(name))
                if uses > len(self._users[at]):
                    return True
        return False


def _document(file: File) -> Document:
    assert file.source
    return JsonDocument(file.source, file.roots[0]) if is_json(file) else YamlDocument(file.source)


def _title(change: Change) -> str:
    if isinstance(change, Rename):
        return f"Rename to `{change.name}`"
    if not isinstance(change, Insert):
        return f"Change to `{change.value}`"
    setting = ".".join(change.keys)
    return f"Add `{change.value}` to `{setting}`" if change.append else f"Set `{setting}` to `{change.value}`"
