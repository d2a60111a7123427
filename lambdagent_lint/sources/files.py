"""One file: its text and its parsed form, each worked out once and only when asked for."""

import json
import os
import re
import stat
from functools import cached_property
from typing import TYPE_CHECKING

from ..model import Span
from .limits import MAX_FILE_BYTES, MAX_NOTEBOOK_BYTES, MAX_PYTHON_BYTES
from .nodes import Node
from .text import Source, SourceError

if TYPE_CHECKING:
    from .python.syntax import Syntax

YAML_SUFFIXES = (".yml", ".yaml")
JSON_SUFFIXES = (".json", ".jsonc")
CODE_SUFFIXES = (".py", ".ipynb")
SUFFIXES = YAML_SUFFIXES + JSON_SUFFIXES + CODE_SUFFIXES
_SIZE_LIMITS = {".py": MAX_PYTHON_BYTES, ".ipynb": MAX_NOTEBOOK_BYTES}
_END = 2_000_000  # so much of each end of a refused file is kept, to tell what it is


class File:
    """A file on disk, or with `content` one that is only in memory. `path` is absolute."""

    def __init__(self, path: str, content: str | bytes | None = None) -> None:
        self.path = path
        self.name = os.path.basename(path)
        self.folder = os.path.dirname(path)
        self.is_code = path.endswith(CODE_SUFFIXES)
        self.error: SourceError | None = None  # set once reading or parsing has failed
        self._content = content
        self._salvaged = ""

    @cached_property
    def source(self) -> Source | None:
        content: str | bytes = ""
        limit = _SIZE_LIMITS.get(os.path.splitext(self.name)[1], MAX_FILE_BYTES)
        try:
            content = self._read(limit) if self._content is None else self._content
            if len(content) > limit:
                raise SourceError.past(limit, "bytes", Span(self.path))
            return (
                Source(self.path, content) if isinstance(content, str) else Source.decode(self.path, content)
            )
        except SourceError as error:
            self.error = error
        if isinstance(content, bytes):
            content = content.decode(json.detect_encoding(content), "replace")
        if len(content) > 2 * _END:
            content = f"{content[:_END]}\n{content[-_END:]}"
        self._salvaged = content
        return None

    def _read(self, limit: int) -> bytes:
        try:
            if not stat.S_ISREG((status := os.stat(self.path)).st_mode):
                raise SourceError("refusal", "it is not a regular file", Span(self.path))
            with open(self.path, "rb") as stream:
                if status.st_size <= limit:
                    return stream.read(status.st_size + 1)
                start = stream.read(limit)
                stream.seek(max(limit, status.st_size - _END))
                return start + stream.read(_END)
        except OSError as error:
            raise SourceError("refusal", f"it cannot be read: {error.strerror}", Span(self.path)) from None

    @property
    def text(self) -> str:
        """The text; of a file that was refused, enough of it to tell what the file is."""
        return self.source.text if self.source else self._salvaged

    def mentions(self, marker: str | re.Pattern[str]) -> bool:
        return marker in self.text if isinstance(marker, str) else marker.search(self.text) is not None

    @cached_property
    def roots(self) -> list[Node]:
        """The documents of a YAML or JSON file; none if it is empty or has an `error`."""
        if self.source is None or self.is_code:
            return []
        try:
            return _read_documents(self.source)
        except SourceError as error:
            self.error = error
            return []

    @property
    def root(self) -> Node | None:
        return self.roots[0] if self.roots else None

    @cached_property
    def syntax(self) -> "Syntax | None":
        """The syntax tree of a Python file or notebook."""
        from .python.syntax import parse_code

        if self.source is None or not self.is_code:
            return None
        try:
            return parse_code(self.source)
        except SourceError as error:
            self.error = error
            return None

    def release(self) -> None:
        """Let go of the syntax tree, which is many times the size of the text."""
        vars(self).pop("syntax", None)

    def failure(self) -> SourceError | None:
        """Parse the file, and say why that failed if it did."""
        return None if (self.syntax if self.is_code else self.roots) else self.error


def _read_documents(source: Source) -> list[Node]:
    from .json_reader import read_json
    from .yaml_reader import read_yaml

    if source.path.endswith(JSON_SUFFIXES):
        return [read_json(source)]
    if source.text.lstrip().startswith("{") and not source.path.endswith(YAML_SUFFIXES):
        # JSON is YAML too, but a YAML parser refuses tabs and surrogate pairs that are valid in JSON.
        try:
            return [read_json(source)]
        except SourceError:
            return read_yaml(source)
    return read_yaml(source)
