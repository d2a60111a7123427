"""The ways to lint from Python.

`config` is a `Config`, the path of a configuration file, or its content as a mapping. Without it the
project's own configuration applies, as on the command line.
"""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from .config import Config
from .config.lookup import ConfigSource
from .errors import UsageError
from .findings import Report
from .linter import Linter
from .sources.files import SUFFIXES
from .sources.workspace import Workspace

StrPath = str | os.PathLike[str]


def load_config(source: StrPath | Mapping[str, Any] = ".") -> Config:
    """The configuration in a file or a mapping, or the one that applies in a folder."""
    workspace = Workspace()
    path = workspace.base if isinstance(source, Mapping) else workspace.absolute(source)
    given = source if isinstance(source, Mapping) or not workspace.is_folder(path) else None
    return Linter(given).configs(workspace).of(path)


def lint_paths(
    paths: StrPath | Iterable[StrPath] = ".", *, config: ConfigSource = None, framework: str = "auto"
) -> Report:
    """Lint files and folders on disk."""
    listed: Iterable[StrPath] = [paths] if isinstance(paths, str | os.PathLike) else paths
    return Linter(config, framework=framework).lint(Workspace(), [os.fspath(path) for path in listed])


def lint_files(
    files: Mapping[str, str | bytes], *, config: ConfigSource = None, framework: str = "auto"
) -> Report:
    """Lint a project that is given as `{relative path: text}`.

    The disk is never read: a configuration file, what it extends and its rules have to be among `files`.
    """
    workspace = Workspace(texts=files, disk=False)
    if outside := [
        name for name in files if workspace.relative(workspace.absolute(name)).split("/")[0] in (".", "..")
    ]:
        raise UsageError(f"`{outside[0]}` is not a file name inside the project")
    paths = ["."] if len(files) > 1 else list(files)  # a lone file is read whatever its name
    return Linter(config, framework=framework).lint(workspace, paths)


def lint_config(
    source: StrPath | Mapping[str, Any],
    *,
    config: ConfigSource = None,
    framework: str = "auto",
    filename: str | None = None,
) -> Report:
    """Lint a path, the text of one file, or a dict. `filename` says what kind of file a text is."""
    if isinstance(source, os.PathLike) or (isinstance(source, str) and not filename and _is_path(source)):
        return lint_paths(source, config=config, framework=framework)
    if isinstance(config, str | os.PathLike):
        config = load_config(config)
    # A text with no name is in no folder, so no pattern can leave it out.
    if isinstance(config, Config) and not filename:
        config = replace(config, include=None, exclude=None)
    elif isinstance(config, Mapping) and not filename:
        config = {**config, "include": None, "exclude": None}
    if isinstance(source, Mapping):
        import json

        source = json.dumps(dict(source), indent=2, ensure_ascii=False, default=str)
        filename = filename or "config.json"
    return lint_files({filename or "config": source}, config=config, framework=framework)


def _is_path(source: str) -> bool:
    return "\n" not in source and (
        os.path.exists(source) or (source.endswith(SUFFIXES) and ": " not in source)
    )
