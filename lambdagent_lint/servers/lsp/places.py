"""Our paths and spans as the editor's URIs and ranges."""

import os

from lsprotocol import types as lsp
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import PositionCodec

from ...model import Span
from ...sources.workspace import Workspace


def path_of(uri: str) -> str | None:
    """None for a buffer that has no file."""
    path = to_fs_path(uri)
    return path and os.path.normpath(path)


class Places:
    def __init__(self, workspace: Workspace, codec: PositionCodec) -> None:
        self._workspace = workspace
        self._codec = codec
        self._uris: dict[str, str] = {}  # as the editor spells them

    def remember(self, uri: str) -> str | None:
        if path := path_of(uri):
            self._uris[path] = uri
        return path

    def uri(self, path: str) -> str:
        path = self._workspace.absolute(path)
        return self._uris.get(path) or str(from_fs_path(path))

    def range(self, span: Span) -> lsp.Range:
        # The lines are ours, because pygls also breaks them at characters where editors do not.
        file = self._workspace.file(span.path)
        lines = file.source.lines if file and file.source else [""]
        start, end = (
            lsp.Position(min(line, len(lines)) - 1, column - 1) for line, column in (span[1:3], span[3:5])
        )
        return self._codec.range_to_client_units(lines, lsp.Range(start, end))

    def location(self, span: Span) -> lsp.Location:
        return lsp.Location(self.uri(span.path), self.range(span))
