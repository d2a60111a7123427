"""The files that a run may read: the disk with unsaved buffers over it, or memory alone."""

import os
from collections.abc import Iterator, Mapping

from .files import File


def ancestors(folder: str) -> Iterator[str]:
    """A folder, then each one above it."""
    while True:
        yield folder
        if (parent := os.path.dirname(folder)) == folder:
            return
        folder = parent


class Workspace:
    """Every read of a user's file goes through here, so that `disk=False` really keeps a run off the disk.

    Files are cached: a host that outlives an edit calls `put` or `forget` for the file that changed.
    """

    def __init__(
        self, base: str | None = None, texts: Mapping[str, str | bytes] | None = None, *, disk: bool = True
    ) -> None:
        self.base = os.path.abspath(base or (os.getcwd() if disk else os.sep + "project"))
        self.disk = disk
        self._memory: dict[str, File] = {}
        self._files: dict[str, File] = {}
        self._listings: dict[str, dict[str, bool]] = {}
        self.hollow: set[str] = set()  # links that lead nowhere, pipes, sockets and devices
        self.unlisted: dict[str, str] = {}  # folders that we may not read, each with the reason
        for path, text in (texts or {}).items():
            self.put(path, text)

    def absolute(self, path: str | os.PathLike[str]) -> str:
        return os.path.normpath(os.path.join(self.base, path))

    def relative(self, path: str) -> str:
        """How reports spell a path."""
        try:
            return os.path.relpath(path, self.base).replace(os.sep, "/") if path else path
        except ValueError:  # another drive
            return path

    def put(self, path: str, text: str | bytes) -> None:
        """Hold a text in place of the file at `path`."""
        path = self.absolute(path)
        if path not in self._memory:
            self._listings.clear()
        self._memory[path] = File(path, text)

    def forget(self, path: str) -> None:
        """Drop what is held for `path`, so that it is read from disk again."""
        path = self.absolute(path)
        self._memory.pop(path, None)
        self._files.pop(path, None)
        self._listings.clear()

    def file(self, path: str) -> File | None:
        path = self.absolute(path)
        if found := self._memory.get(path) or self._files.get(path):
            return found
        return self._files.setdefault(path, File(path)) if self.is_file(path) else None

    def is_file(self, path: str) -> bool:
        folder, name = os.path.split(path)
        return self.listing(folder).get(name) is False

    def is_folder(self, path: str) -> bool:
        folder, name = os.path.split(path)
        return not name or self.listing(folder).get(name, False) or bool(self.listing(path))

    def is_link(self, path: str) -> bool:
        return self.disk and os.path.islink(path)

    def listing(self, folder: str) -> dict[str, bool]:
        """The names in a folder, each with whether it is a folder itself."""
        if (names := self._listings.get(folder)) is None:
            names = self._scan(folder) if self.disk else {}
            prefix = os.path.join(folder, "")
            for path in self._memory:
                if path.startswith(prefix):
                    name, separator, _ = path[len(prefix) :].partition(os.sep)
                    names[name] = bool(separator)
            self._listings[folder] = names
        return names

    def _scan(self, folder: str) -> dict[str, bool]:
        names: dict[str, bool] = {}
        self.unlisted.pop(folder, None)
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    link = entry.is_symlink()
                    names[entry.name] = is_folder = os.path.isdir(entry) if link else entry.is_dir()
                    if is_folder or (os.path.isfile(entry) if link else entry.is_file()):
                        self.hollow.discard(entry.path)
                    else:
                        self.hollow.add(entry.path)
        except PermissionError as error:
            self.unlisted[folder] = f"it cannot be read: {error.strerror}"
        except (OSError, ValueError):
            pass
        return names
