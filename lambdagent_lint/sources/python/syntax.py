"""Python files and notebooks to syntax trees, and from a tree's positions back to the saved file."""

import ast
import keyword
import re
import sys
import warnings
from bisect import bisect_left, bisect_right
from functools import cached_property, lru_cache
from itertools import accumulate

from ...model import Span
from ..json_reader import read_json
from ..limits import MAX_CELLS, MAX_PYTHON_BYTES, MAX_PYTHON_ITEMS
from ..nodes import Map, Scalar, Seq, text_of
from ..text import Source, SourceError

Located = ast.expr | ast.stmt | ast.arg | ast.keyword | ast.pattern | ast.excepthandler

# What a line that we cannot parse looks like when a later Python can.
_NEWER = {
    (3, 12): r"\b(def|class)\s+\w+\[|^\s*type\s+\w+\s*[\[=]|\b[rR]?[fF][rR]?([\"'])(?!\2)[^{]*\{",
    (3, 13): r"\b(def|class|type)\s+\w+\[[^\]]*=",
    (3, 14): r"^\s*except\s+[\w.]+\s*,[\w.,\s]+:|\b[tT][\"']",
}
_NEW = tuple.__new__  # twice as quick as a named tuple's own constructor
_MAGIC = re.compile(r"^([ \t]*)(?:[%!?]|\w+[ \t]*=[ \t]*[%!]|(?:pip|conda) |[\w.]+\?+$).*(?:\\\n.*)*", re.M)
_FOREIGN_CELL = re.compile(r"\s*%%(?!time|capture)")
_JSON_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u....|\\u....|\\.|.", re.S)


class Syntax:
    def __init__(self, source: Source, body: list[ast.stmt]) -> None:
        self.source = self.code = source  # the file, and the text that was parsed
        self.path = source.path
        self.body = body

    @cached_property
    def _wide_lines(self) -> set[int]:
        """The lines in which the tree's columns, which count bytes, are not those of the text."""
        lines = () if self.source.text.isascii() else self.source.lines
        return {number for number, line in enumerate(lines, 1) if not line.isascii()}

    def span(self, node: Located) -> Span:
        line, end_line = node.lineno, node.end_lineno or node.lineno
        column, end_column = node.col_offset, node.end_col_offset or 0
        if (wide := self._wide_lines) and (line in wide or end_line in wide):
            lines = self.source.lines
            column, end_column = _points(lines[line - 1], column), _points(lines[end_line - 1], end_column)
        return _NEW(Span, (self.path, line, column + 1, end_line, end_column + 1))

    def saved(self, span: Span) -> Span:
        """Where a part of `code` stands in the file."""
        return span

    def word(self, node: Located, word: str) -> Span:
        """Where a name is spelt out in a definition, a keyword argument or an attribute."""
        span = self.span(node)
        start, end = self.source.offsets(span)
        text = self.source.text
        if isinstance(node, ast.Attribute):
            start = text.rfind(word, start, end)
        else:
            header = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
            keyword_end = text.find(" ", text.find("def" if hasattr(node, "args") else "class", start))
            start = text.find(word, keyword_end if header else start, end)
        return self.source.span(start, start + len(word)) if start >= 0 else span


def _points(line: str, utf8_offset: int) -> int:
    return utf8_offset if line.isascii() else bisect_left(_utf8_offsets(line), utf8_offset)


@lru_cache(maxsize=16)
def _utf8_offsets(line: str) -> list[int]:
    return [0, *accumulate(len(character.encode(errors="surrogatepass")) for character in line)]


class _Notebook(Syntax):
    """Its code cells, one after another. Spans point into the JSON as it is saved."""

    def __init__(self, source: Source, pieces: list[Scalar], code: Source, body: list[ast.stmt]) -> None:
        super().__init__(source, body)
        self._pieces = pieces
        self._offsets: dict[int, list[int]] = {}  # for a piece, where each of its characters is saved
        self._code = Syntax(code, body)
        self.code = code

    @cached_property
    def _starts(self) -> list[int]:
        starts = [0]
        for piece in self._pieces:
            starts.append(starts[-1] + len(piece.value))
        return starts[:-1]

    def span(self, node: Located) -> Span:
        return self.saved(self._code.span(node))

    def word(self, node: Located, word: str) -> Span:
        return self.saved(self._code.word(node, word))

    def saved(self, span: Span) -> Span:
        start, end = self._code.source.offsets(span)
        return self.source.span(self._offset(start, start), self._offset(end, max(start, end - 1)))

    def _offset(self, offset: int, inside: int) -> int:
        index = bisect_right(self._starts, inside) - 1
        if index not in self._offsets:
            start, end = self.source.offsets(self._pieces[index].span)
            characters = _JSON_CHARACTER.findall(self.source.text, start + 1, end - 1)
            self._offsets[index] = list(accumulate(map(len, characters), initial=start + 1))
        offsets = self._offsets[index]
        return offsets[min(offset - self._starts[index], len(offsets) - 1)]


def parse_code(source: Source) -> Syntax:
    if source.path.endswith(".ipynb"):
        return _parse_notebook(source)
    _check_items(source.text, Span(source.path))
    return Syntax(source, _parse(source.text, source.path))


def _check_items(code: str, span: Span, before: int = 0) -> int:
    if (items := before + sum(map(code.count, "\n,;"))) > MAX_PYTHON_ITEMS:
        raise SourceError.past(MAX_PYTHON_ITEMS, "lines and listed items", span)
    return items


def _parse(text: str, path: str) -> list[ast.stmt]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text).body
    except (RecursionError, MemoryError):
        raise SourceError("refusal", "it is nested deeper than Python's own limit", Span(path)) from None
    except (SyntaxError, ValueError) as error:
        line, column = getattr(error, "lineno", None) or 1, max(getattr(error, "offset", None) or 1, 1)
        span, reason = Span(path, line, column, line, column), getattr(error, "msg", str(error))
        written = "".join(Source(path, text).lines[line - 1 : line])[:2000]
        for version, sign in _NEWER.items():
            if sys.version_info < version and (re.search(sign, written) or reason.startswith("f-string")):
                newer = f"line {line} seems to need Python {version[0]}.{version[1]} or later"
                raise SourceError("newer", f"{newer}; run the linter with it", span) from None
        raise SourceError("syntax", reason, span) from None


def _parse_notebook(source: Source) -> Syntax:
    root = read_json(source)
    cells = root.get("cells") if isinstance(root, Map) else None
    pieces: list[Scalar] = []
    body: list[ast.stmt] = []
    lines_before = count = size = items = 0
    for cell in cells.items if isinstance(cells, Seq) else ():
        if not isinstance(cell, Map) or text_of(cell.get("cell_type")) != "code":
            continue
        written = cell.get("source")
        parts = written.items if isinstance(written, Seq) else [written]
        own = [part for part in parts if isinstance(part, Scalar) and isinstance(part.value, str)]
        text = "".join(part.value for part in own)
        if text.strip() and not _FOREIGN_CELL.match(text):
            count, size = count + 1, size + len(text)
            if count > MAX_CELLS:
                raise SourceError.past(MAX_CELLS, "code cells", cell.span)
            if size > MAX_PYTHON_BYTES:
                raise SourceError.past(MAX_PYTHON_BYTES, "characters of code", cell.span)
            items = _check_items(text, cell.span, items)
            pieces += [*own, Scalar(" \n", own[-1].span)]
            body += _parse_cell("\n" * lines_before, text, source.path)
            lines_before += len(Source(source.path, text).lines)
    return _Notebook(source, pieces, Source(source.path, "".join(piece.value for piece in pieces)), body)


def _parse_cell(padding: str, text: str, path: str) -> list[ast.stmt]:
    without_magics = _MAGIC.sub(lambda magic: f"{magic[1]}pass" + "\n" * magic[0].count("\n"), text)
    for attempt in (text, without_magics):
        try:
            return _parse(padding + attempt, path)
        except SourceError as error:
            if error.kind != "syntax":
                raise
    # The cell may have been meant to change anything that it names.
    names = {name for name in re.findall(r"[A-Za-z_]\w*", text, re.ASCII) if not keyword.iskeyword(name)}
    return _parse(f"{padding}__unread__({', '.join(sorted(names))})", path)
