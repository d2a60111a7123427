"""Changes to a file's text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ..model import Span
from ..sources.text import Source


class Edit(NamedTuple):
    """Write `text` in place of `span`, which is empty for an insertion."""

    span: Span
    text: str


@dataclass(frozen=True)
class Fix:
    """Edits of one file, in order and apart from each other. Paths are spelt as in a finding."""

    title: str
    edits: tuple[Edit, ...]
    safe: bool  # it cannot change what a working project does

    @property
    def path(self) -> str:
        return self.edits[0].span.path


class Splice(NamedTuple):
    """An edit by offsets."""

    start: int
    end: int
    text: str


def apply_edits(source: Source, edits: Iterable[Edit]) -> str:
    pieces, done = [], 0
    for span, text in sorted(edits):
        start, end = source.offsets(span)
        pieces += [source.text[done:start], text]
        done = end
    return "".join([*pieces, source.text[done:]])


def line_end(source: Source, line: int) -> str:
    """The line end in use at a line."""
    starts = source.line_starts
    if len(starts) == 1:
        return "\n"
    line = min(line, len(starts) - 1)
    return source.text[starts[line - 1] + len(source.lines[line - 1]) : starts[line]]
