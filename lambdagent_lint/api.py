"""The ways to lint from Python."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from .config import Config
from .errors import UsageError
from .findings import Report
from .linter import Linter
from .sources.files import SUFFIXES
from .sources.workspace import Workspace

StrPath = str | os.PathLike[str]


def lint_paths(
    paths: StrPath | Iterable[StrPath] = ".", *, config: Config | None = None, framework: str = "auto"
) -> Report:
    """Lint files and folders on disk."""
    listed = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    return Linter(config, framework=framework).lint(Workspace(), map(os.fspath, listed))


def lint_files(
    files: Mapping[str, str | bytes], *, config: Config | None = None, framework: str = "auto"
) -> Report:
    """Lint a project that is given as `{relative path: text}`. The disk is never read."""
    workspace = Workspace(texts=files, disk=False)
    if outside := [
        name for name in files if workspace.relative(workspace.absolute(name)).split("/")[0] in (".", "..")
    ]:
        raise UsageError(f"`{outside[0]}` is not a file name inside the project")
    return Linter(config, framework=framework).lint(workspace, ["."] if files else [])


def lint_config(
    source: StrPath | Mapping[str, Any],
    *,
    config: Config | None = None,
    framework: str = "auto",
    filename: str | None = None,
) -> Report:
    """Lint a path, the text of one file, or a dict. `filename` says what kind of file a text is."""
    if isinstance(source, Mapping):
        import json

        text = json.dumps(source, indent=2, ensure_ascii=False, default=str)
        return lint_files({filename or "config.json": text}, config=config, framework=framework)
    if isinstance(source, os.PathLike) or (filename is None and _is_path(source)):
        return lint_paths(source, config=config, framework=framework)
    return lint_files({filename or "config": source}, config=config, framework=framework)


def _is_path(source: str) -> bool:
    return "\n" not in source and (
        os.path.exists(source) or (source.endswith(SUFFIXES) and ": " not in source)
    )
