"""What a caller can ask about: files in memory, a text, or a path."""

import json
import posixpath
import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ..analysis.credentials import mask
from ..api import lint_files
from ..config import Config
from ..errors import UsageError
from ..linter import Linter
from ..sources.workspace import Workspace
from .results import Analysis

MAX_FILES, MAX_NAME_LENGTH, MAX_NAME_PARTS = 1_000, 255, 20
_IMPORT = re.compile(r"^(?:from [\w.]+ )?import [\w(*]", re.MULTILINE)
_ENGINE = threading.Lock()


@contextmanager
def turn() -> Iterator[None]:
    """Runs one analysis at a time, because parsing Python changes the process's warning filters.

    A refusal that leaves it may quote the input, so it is masked.
    """
    with _ENGINE:
        try:
            yield
        except UsageError as error:
            raise type(error)(mask(str(error)).encode(errors="backslashreplace").decode()) from None


def as_file(content: str | Mapping[str, Any]) -> dict[str, str]:
    """A text or an object that came with no name, as a project of one file."""
    if isinstance(content, str):
        return {"config.py" if _IMPORT.search(content.removeprefix("\ufeff")) else "config": content}
    try:  # one value a line, with no indent, which would grow with the square of the depth
        return {"config.json": json.dumps(content, indent=0, ensure_ascii=False)}
    except RecursionError:
        raise UsageError("the object is nested too deeply") from None


def of_files(files: Mapping[str, str], framework: str = "auto", config: Config | None = None) -> Analysis:
    """A project in memory. The disk is never read."""
    _check_names(files)
    return Analysis(lint_files(files, config=config, framework=framework), list(files), config)


def of_text(content: str, folder: str, framework: str = "auto") -> Analysis:
    """One text by itself, under the configuration of `folder`."""
    workspace = Workspace(folder)
    config = Linter().configs(workspace).of(workspace.base)
    # A text with no name is in no folder, so no pattern can leave it out.
    return of_files(as_file(content), framework, replace(config, include=None, exclude=None))


def of_path(path: str, folder: str, framework: str = "auto", content: str | None = None) -> Analysis:
    """A file or folder on disk, from `folder`. `content` stands in for the file, which need not exist."""
    workspace = Workspace(folder)
    if content is not None:
        if workspace.is_folder(workspace.absolute(path)):
            raise UsageError(f"{path} is a folder; with `config_content`, give the path of a file")
        workspace.put(path, content)
    return Analysis(Linter(framework=framework).lint(workspace, [path]), [path])


def _check_names(files: Mapping[str, str]) -> None:
    if len(files) > MAX_FILES:
        raise UsageError(f"there are more than {MAX_FILES:,} files")
    paths: set[str] = set()
    folders: set[str] = set()
    for name in files:
        parts = (path := posixpath.normpath(name)).split("/")
        if len(name) > MAX_NAME_LENGTH or len(parts) > MAX_NAME_PARTS:
            limits = f"{MAX_NAME_LENGTH} characters or {MAX_NAME_PARTS} levels"
            raise UsageError(f"the file name that starts with {name[:20]!r} has more than {limits}")
        if parts[0] in ("", ".", "..") or "\0" in name or "\\" in name:
            raise UsageError(f"{name!r} is not a file name inside the project, such as `agents/writer.yml`")
        if path in paths:
            raise UsageError(f"two files are called `{path}`")
        paths.add(path)
        folders.update("/".join(parts[:depth]) for depth in range(1, len(parts)))
    if both := paths & folders:
        raise UsageError(f"`{min(both)}` is both a file and a folder")
