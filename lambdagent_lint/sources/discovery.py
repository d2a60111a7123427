"""Which files a run looks at."""

import os
from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING

from .files import CODE_SUFFIXES, JSON_SUFFIXES, YAML_SUFFIXES
from .limits import MAX_IGNORE_LINES
from .patterns import compile_patterns
from .workspace import Workspace, ancestors

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_NEVER = {".git", ".hg", ".svn", ".ipynb_checkpoints", ".tox", ".nox", ".venv", "__pycache__"}
_NEVER |= {".mypy_cache", ".pytest_cache", ".ruff_cache", "node_modules", "site-packages"}
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_PROJECT_MARKS = {"pyproject.toml", "setup.py", "requirements.txt", "langgraph.json", ".lambdagentrc", ".git"}

_Ignores = tuple[tuple[str, "GitIgnoreSpec"], ...]


def discover(workspace: Workspace, top: str) -> Iterator[str]:
    """The YAML, JSON and Python files under `top`, nearest first.

    It honours .gitignore, and enters no virtual environment, node_modules or link to a folder. Links that
    lead nowhere, pipes and devices are not files.
    """
    queue = deque([(top, _inherited_ignores(workspace, top))])
    while queue:
        folder, ignores = queue.popleft()
        names = workspace.listing(folder)
        if folder != top and any(mark in names for mark in _ENVIRONMENT_MARKS):
            continue
        ignores += _ignores_of(workspace, folder)
        for name, is_folder in sorted(names.items()):
            path = os.path.join(folder, name)
            if is_folder:
                if name not in _NEVER and not _ignored(ignores, path + "/") and not workspace.is_link(path):
                    queue.append((path, ignores))
            elif _is_source(workspace, path) and not _ignored(ignores, path):
                yield path


def _is_source(workspace: Workspace, path: str) -> bool:
    known = path.endswith(CODE_SUFFIXES) or path.lower().endswith(YAML_SUFFIXES + JSON_SUFFIXES)
    return known and path not in workspace.hollow


def project_root(workspace: Workspace, path: str) -> str:
    """The folder that holds a path's partners: the nearest that is marked as a project."""
    start = path if workspace.is_folder(path) else os.path.dirname(path)
    for folder in ancestors(start):
        if not _PROJECT_MARKS.isdisjoint(workspace.listing(folder)):
            return folder
    if start.startswith(os.path.join(workspace.base, "")) and not workspace.disk:
        return workspace.base
    # With no mark, leave a folder of settings, then the package around it.
    if os.path.basename(start) in ("config", "configs", "agents"):
        start = os.path.dirname(start)
    return next((f for f in ancestors(start) if "__init__.py" not in workspace.listing(f)), start)


def repository_root(workspace: Workspace, folder: str) -> str | None:
    return next((f for f in ancestors(folder) if ".git" in workspace.listing(f)), None)


def _inherited_ignores(workspace: Workspace, top: str) -> _Ignores:
    ignores: _Ignores = ()
    if (repository := repository_root(workspace, top)) and repository != top:
        for folder in ancestors(os.path.dirname(top)):
            ignores = _ignores_of(workspace, folder) + ignores
            if folder == repository:
                break
    # A folder that was asked for by name is read even if it is ignored.
    return () if _ignored(ignores, top + "/") else ignores


def _ignores_of(workspace: Workspace, folder: str) -> _Ignores:
    if not (file := workspace.file(os.path.join(folder, ".gitignore"))):
        return ()
    lines = file.text.splitlines()[:MAX_IGNORE_LINES]
    try:
        return ((folder, compile_patterns(lines)),)
    except ValueError:
        return ((folder, compile_patterns(filter(_is_pattern, lines))),)


def _is_pattern(line: str) -> bool:
    """Git passes over a malformed pattern, where pathspec raises."""
    try:
        compile_patterns([line])
    except ValueError:
        return False
    return True


def _ignored(ignores: _Ignores, path: str) -> bool:
    for folder, spec in reversed(ignores):
        if (verdict := spec.check_file(path[len(folder) :].lstrip(os.sep)).include) is not None:
            return verdict
    return False
