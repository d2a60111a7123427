"""What an extractor is given: the files of one project, and the shared readers."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ..model import Definition, Fact, Term, Unparsable
from ..sources.files import File
from ..sources.imports import ImportIndex
from ..sources.versions import Pins, Release
from ..sources.workspace import Workspace
from .api import Extractor, Lowering

if TYPE_CHECKING:
    from ..sources.python import Call, Program


class Project:
    """The files that were asked for (`targets`) and the others under `root`, which may be their partners."""

    def __init__(
        self,
        workspace: Workspace,
        root: str,
        targets: Sequence[File],
        partners: Sequence[File],
        extractors: Sequence[Extractor],
        progress: Callable[[str], None] | None = None,
    ) -> None:
        self.workspace = workspace
        self.root = root
        self.targets = targets
        self.claimed: dict[str, str] = {}  # the framework of each file that holds a definition so far
        self.pins = Pins(workspace)
        self._extractors = extractors
        self._progress = progress
        self._lowerings: dict[str, Lowering] = {}
        self._known = [*targets, *partners]
        near = _folders_near(targets)
        self._data = [f for f in targets if not f.is_code] + [
            f for f in partners if not f.is_code and f.folder in near
        ]
        self._imports = ImportIndex([f for f in self._known if f.is_code])

    def file(self, path: str) -> File | None:
        return self.workspace.file(path)

    def documents(self, name: str) -> list[File]:
        """The unclaimed YAML and JSON files that have one of the extractor's markers or file names."""
        extractor = next(e for e in self._extractors if e.name == name)
        return [file for file in self._marked(extractor) if file.path not in self.claimed]

    def release(self, path: str, *distributions: str) -> Release:
        return self.pins.release(path, *distributions)

    def definition(self, file: File) -> Iterator[Fact]:
        """The facts that claim a file as a definition, and say why it does not parse if it does not."""
        yield Definition(path=file.path)
        if (error := file.failure()) and error.kind == "syntax":
            yield Unparsable(at=error.span, reason=error.reason)

    @cached_property
    def code_files(self) -> list[File]:
        """The Python files that bear on the targets: each uses a framework, or imports one that does."""
        patterns = [module for extractor in self._extractors for module in extractor.modules]
        involved = self._imports.with_importers(self._imports.using(patterns))
        data = [file for file in self.targets if not file.is_code]
        near = _folders_near(data)
        asked = set(self.targets)
        names = {file.name for file in data}
        seeds = [file for file in self.targets if file.is_code]
        seeds += [f for f in involved if f not in asked and (f.folder in near or any(map(f.mentions, names)))]
        relevant = set(self._imports.with_importers(seeds))
        return [file for file in involved if file in relevant]

    @cached_property
    def python(self) -> "Program":
        """The project's Python code, evaluated statically."""
        from ..sources.python import Program

        modules = {module: e.distributions for e in self._extractors for module in e.modules}
        builtins = {k: v for e in self._coded for k, v in self.lowering(e).builtins().items()}
        program = Program(self.workspace, self.root, self._imports, modules, self.pins, builtins)
        program.run(self.code_files, self._progress)
        return program

    def uses(self, extractor: Extractor) -> bool:
        return extractor in self._coded or bool(self.documents(extractor.name))

    def lowering(self, extractor: Extractor) -> Lowering:
        if extractor.name not in self._lowerings:
            self._lowerings[extractor.name] = extractor.open(self)
        return self._lowerings[extractor.name]

    def run_by(self, call: "Call") -> Term | None:
        """The term that a Python call runs, in whichever framework knows the call."""
        return next(filter(None, (self.lowering(e).run_by(call) for e in self._coded)), None)

    def framework_of(self, file: File) -> str | None:
        """The first framework that a Python file imports."""
        return next((e.name for e in self._extractors if file in self._imports.using(e.modules)), None)

    @cached_property
    def _coded(self) -> list[Extractor]:
        return [e for e in self._extractors if self.code_files and self._imports.using(e.modules)]

    def _marked(self, extractor: Extractor) -> Iterator[File]:
        for file in self._data:
            if file.name in extractor.file_names or any(map(file.mentions, extractor.markers)):
                yield file


def _folders_near(files: Sequence[File]) -> set[str]:
    return {folder for file in files for folder in (file.folder, os.path.dirname(file.folder))}
