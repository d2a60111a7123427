"""Which files bear on the ones that were asked for."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property

from ..sources.files import File
from ..sources.imports import ImportIndex, in_package, module_name
from ..sources.versions import Pins
from ..sources.workspace import Workspace, ancestors
from .api import Extractor

_ENTRYPOINT = re.compile(r"(?<!\w)(\w++)(?:\.py)?:[A-Za-z_]")


@dataclass
class Selection:
    targets: list[File]
    data: list[File]  # the YAML and JSON files among the targets and near them
    code: list[File]  # each uses a framework, or imports a file that does
    imports: ImportIndex
    tests: set[str] = field(default_factory=set)  # the paths of those that are linted apart from the product
    only_tests: bool = False
    signs: tuple[str, ...] = ("",)  # a function is followed only if it holds one of these

    def owns(self, path: str) -> bool:
        """Whether the findings in a file are this selection's."""
        return (path in self.tests) == self.only_tests

    @cached_property
    def linked(self) -> list[File]:
        """The data files among the targets, and those that name a target, directly or not."""
        found = set(self.targets)
        names = {file.name for file in found}
        while names:
            users = [file for file in self.data if file not in found and any(map(file.mentions, names))]
            found.update(users)
            names = {file.name for file in users}
        return [file for file in self.data if file in found]


def select(
    workspace: Workspace,
    targets: list[File],
    partners: list[File],
    extractors: Sequence[Extractor],
    pins: Pins,
) -> Selection:
    imports = ImportIndex([file for file in (*targets, *partners) if file.is_code])
    near = _folders_near(targets)
    data = [f for f in targets if not f.is_code] + [f for f in partners if not f.is_code and f.folder in near]
    is_framework = cache(lambda folder: _is_framework_source(folder, extractors, pins))
    code = [f for f in _code_files(workspace, targets, imports, extractors) if not is_framework(f.folder)]
    return Selection(targets, data, code, imports)


def entrypoint_modules(file: File) -> list[str]:
    """The modules that a step file or a manifest of graphs names as `module:callable`."""
    return _ENTRYPOINT.findall(file.text) if file.mentions("entrypoint") or file.mentions('"graphs"') else []


def _code_files(
    workspace: Workspace, targets: list[File], imports: ImportIndex, extractors: Sequence[Extractor]
) -> list[File]:
    users = imports.reaching(imports.using(module for e in extractors for module in e.modules))
    involved = [file for file in imports.files if file in users]
    asked = set(targets)
    if asked.issuperset(involved):
        return involved
    data = [file for file in targets if not file.is_code]
    near, names = _folders_near(data), {file.name for file in data}
    named = {name for file in data for name in entrypoint_modules(file)}

    def may_open(code: File) -> bool:
        """Whether code names one of the data files, and not just a namesake of its own."""
        for name in filter(code.mentions, names):
            for before in code.text.split(name)[:-1]:
                own = workspace.file(os.path.join(code.folder, re.split("[\"']", before[-200:])[-1] + name))
                if own is None or own in asked:
                    return True
        return False

    seeds = [f for f in involved if f in asked or f.folder in near or module_name(f) in named or may_open(f)]
    relevant = imports.reaching([*seeds, *(file for file in targets if file.is_code)])
    return [file for file in involved if file in relevant]


def _is_framework_source(folder: str, extractors: Sequence[Extractor], pins: Pins) -> bool:
    """Whether a folder holds a framework's own code, as in that framework's repository."""
    for top in ancestors(os.path.dirname(folder)):
        if name := pins.project_name(top):
            dotted = os.path.relpath(folder, top).replace(os.sep, ".").removeprefix("src.")
            return any(
                in_package(dotted, m) for e in extractors if name in e.distributions for m in e.modules
            )
    return False


def _folders_near(files: Sequence[File]) -> set[str]:
    return {folder for file in files for folder in (file.folder, os.path.dirname(file.folder))}
