"""What a run reports."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from .analysis.credentials import mask
from .changes import Change
from .model import Fact, Pipeline, Span, Term
from .sources.workspace import Workspace


class Level(StrEnum):
    ERROR = "ERROR"
    WARN = "WARN"
    INFO = "INFO"

    @property
    def rank(self) -> int:
        return {"INFO": 0, "WARN": 1, "ERROR": 2}[self.value]


@dataclass(frozen=True)
class Finding:
    """Paths are relative to the working directory. Credentials in its texts are masked."""

    rule: str
    name: str
    level: Level
    message: str
    lambda_meaning: str
    fix: str
    framework: str
    span: Span
    related: tuple[tuple[Span, str], ...] = ()
    change: Change | None = field(default=None, compare=False)  # it may hold a list, which has no hash

    @property
    def path(self) -> str:
        return self.span.path

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column


@dataclass(frozen=True)
class RuleInfo:
    id: str
    name: str
    level: Level
    lambda_meaning: str
    summary: str
    explanation: str


@dataclass(frozen=True)
class Skipped:
    path: str
    reason: str


@dataclass
class Report:
    """`terms` and `pipelines` are the model. Their spans hold absolute paths: see `Workspace.relative`."""

    workspace: Workspace
    files: dict[str, str] = field(default_factory=dict)  # each file that defines an agent, and its framework
    findings: list[Finding] = field(default_factory=list)
    suppressed: list[Finding] = field(default_factory=list)  # silenced by a comment
    baselined: list[Finding] = field(default_factory=list)  # accepted by a baseline
    skipped: list[Skipped] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # what went wrong in us or in a plugin
    terms: list[Term] = field(default_factory=list)  # the pipelines' terms, and fragments
    pipelines: list[Pipeline] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)  # the handovers that belong to no term
    rules: list[RuleInfo] = field(default_factory=list)  # those that are on
    evaluated: set[str] = field(default_factory=set, repr=False)  # the Python files that bore on the run
    credentials: set[str] = field(default_factory=set, repr=False)
    _masked_lines: dict[tuple[str, int], str] = field(default_factory=dict, repr=False, init=False)

    def _at(self, level: Level) -> list[Finding]:
        return [finding for finding in self.findings if finding.level is level]

    @property
    def errors(self) -> list[Finding]:
        return self._at(Level.ERROR)

    @property
    def warnings(self) -> list[Finding]:
        return self._at(Level.WARN)

    @property
    def infos(self) -> list[Finding]:
        return self._at(Level.INFO)

    def shown(self, show_info: bool) -> list[Finding]:
        return [finding for finding in self.findings if show_info or finding.level is not Level.INFO]

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)

    def mask(self, text: str) -> str:
        """`text` with every credential starred out, at the same length."""
        return mask(text, self.credentials)

    def source_line(self, path: str, line: int) -> str:
        """One line of a file, with credentials masked."""
        if (path, line) not in self._masked_lines:
            file = self.workspace.file(path)
            lines = file.source.lines if file and file.source else []
            self._masked_lines[path, line] = self.mask(lines[line - 1]) if 0 < line <= len(lines) else ""
        return self._masked_lines[path, line]

    def exit_code(self, fail_on: Level | None = Level.ERROR, *, allow_empty: bool = False) -> int:
        """0 is a pass, 1 is findings, and 2 is a run that failed or read no definition."""
        if self.failures or not (self.files or allow_empty):
            return 2
        return int(fail_on is not None and any(f.level.rank >= fail_on.rank for f in self.findings))
