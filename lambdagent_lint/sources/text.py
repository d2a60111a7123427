"""A file's text, and positions in it."""

import io
import json
import re
import tokenize
from bisect import bisect_right
from functools import cached_property
from typing import Literal

from ..model import Span

_LINE_END = re.compile(r"\r\n?|\n")


class SourceError(Exception):
    """Why a file could not be read: its `syntax`, syntax that is `newer` than we parse, or a `refusal`."""

    def __init__(self, kind: Literal["syntax", "newer", "refusal"], reason: str, span: Span) -> None:
        super().__init__(kind, reason, span)
        self.kind = kind
        self.reason = reason
        self.span = span

    @classmethod
    def past(cls, limit: int, unit: str, span: Span) -> "SourceError":
        return cls("refusal", f"it passes the limit of {limit:,} {unit}", span)


class Source:
    """Decoded text with its line ends as they were saved, and without a byte order mark."""

    def __init__(self, path: str, text: str, encoding: str = "utf-8") -> None:
        self.path = path
        self.text = text.removeprefix("\ufeff")
        self.encoding = encoding

    @classmethod
    def decode(cls, path: str, data: bytes) -> "Source":
        try:
            if path.endswith(".py"):
                encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
            else:
                encoding = json.detect_encoding(data)
            return cls(path, data.decode(encoding), encoding)
        except (UnicodeError, SyntaxError, LookupError) as error:
            line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            reason = f"the text is not valid Unicode ({error}); save the file as UTF-8"
            raise SourceError("syntax", reason, Span(path, line, 1, line, 1)) from None

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *map(re.Match.end, _LINE_END.finditer(self.text))]

    @cached_property
    def lines(self) -> list[str]:
        return _LINE_END.split(self.text)

    def span(self, start: int, end: int) -> Span:
        starts = self.line_starts
        line = bisect_right(starts, start)
        end_line = bisect_right(starts, end, line - 1)
        fields = (self.path, line, start - starts[line - 1] + 1, end_line, end - starts[end_line - 1] + 1)
        return tuple.__new__(Span, fields)  # twice as quick as a named tuple's own constructor

    def offsets(self, span: Span) -> tuple[int, int]:
        starts, last = self.line_starts, len(self.line_starts)
        return (
            starts[min(span.line, last) - 1] + span.column - 1,
            starts[min(span.end_line, last) - 1] + span.end_column - 1,
        )

    def find(self, needle: str, within: Span) -> Span | None:
        """Where `needle` is first spelt out inside a span."""
        found = self.text.find(needle, *self.offsets(within))
        return self.span(found, found + len(needle)) if found >= 0 else None
