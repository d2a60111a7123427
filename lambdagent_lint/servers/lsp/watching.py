"""A workspace that outlives changes on the disk."""

import os
from collections.abc import Container, Iterable

from ...sources.files import File
from ...sources.workspace import Workspace

_Stamp = tuple[int, int, int] | None


class WatchedWorkspace(Workspace):
    """It notes the state of each file and folder that is read, since not every editor reports changes."""

    def __init__(self, base: str | None) -> None:
        self._stamps: dict[str, _Stamp] = {}
        super().__init__(base)

    def file(self, path: str) -> File | None:
        if (file := super().file(path)) and file.path not in self._stamps:
            self._stamps[file.path] = _stamp(file.path)
        return file

    def listing(self, folder: str) -> dict[str, bool]:
        if folder not in self._stamps:
            self._stamps[folder] = _stamp(folder)
        return super().listing(folder)

    def forget(self, path: str) -> None:
        self._stamps.pop(path, None)
        super().forget(path)

    def refresh(self, buffers: Container[str], reported: Iterable[str] = ()) -> bool:
        """Forget what has changed on the disk, except under `buffers`, and say whether anything had."""
        changed = {path for path, stamp in self._stamps.items() if stamp != _stamp(path)}
        changed.update(path for path in reported if path in self._stamps)  # a coarse clock may hide them
        stale = [path for path in changed if path not in buffers]
        for path in stale:
            self.forget(path)
        return bool(stale)


def _stamp(path: str) -> _Stamp:
    try:
        state = os.stat(path)
    except (OSError, ValueError):
        return None
    return state.st_mtime_ns, state.st_ctime_ns, state.st_size
