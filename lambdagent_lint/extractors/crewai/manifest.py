"""`[tool.crewai]` in `pyproject.toml`, which names the file that `crewai run` loads."""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ...model import Items, Reference, Span, written
from ...sources.files import File
from ...sources.versions import read_toml
from ...sources.workspace import ancestors
from ..project import Project


class Manifest(NamedTuple):
    kind: str  # "crew", "agent" or "flow"
    folder: str
    path: str  # of the definition
    reference: Reference


def manifests(project: Project, files: Iterable[File]) -> Iterator[Manifest]:
    """Those of the projects that the files are in."""
    for folder in sorted({folder for file in files for folder in ancestors(file.folder)}):
        file = project.file(os.path.join(folder, "pyproject.toml"))
        if not file or not file.source or not file.mentions("definition"):
            continue
        tools = read_toml(file).get("tool")
        table = tools.get("crewai") if isinstance(tools, dict) else None
        if not isinstance(table, dict) or not isinstance(name := table.get("definition"), str):
            continue
        start = file.text.find(name, file.text.find("definition", max(file.text.find("tool.crewai"), 0)))
        span = file.source.span(start, start + len(name)) if start >= 0 else Span(file.path)
        path = os.path.normpath(os.path.join(folder, name.strip()))
        beside = project.workspace.listing(os.path.dirname(path))
        reference = Reference(
            owner="`[tool.crewai]`",
            name=written(name.strip(), span),
            kind="file",
            candidates=Items(os.path.join(name.strip().rpartition("/")[0], other) for other in beside),
            consequence="`crewai run` cannot load the project",
        )
        yield Manifest(str(table.get("type")), folder, path, reference)
