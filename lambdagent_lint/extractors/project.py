"""What an extractor is given: the files of one project, and the shared readers."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ..model import Definition, Fact, Term, Unparsable
from ..sources.files import File
from ..sources.versions import Pins, Release
from ..sources.workspace import Workspace
from .api import Extractor, Lowering
from .selection import Selection, select

if TYPE_CHECKING:
    from ..sources.python import Call, Program


class Project:
    """The files that were asked for (`targets`), and those under `root` that bear on them."""

    def __init__(
        self, workspace: Workspace, root: str, files: Selection, extractors: Sequence[Extractor], pins: Pins
    ) -> None:
        self.workspace = workspace
        self.root = root
        self.targets = files.targets
        self.code_files = files.code
        self.claimed: dict[str, str] = {}  # the framework of each file that holds a definition so far
        self.pins = pins
        self._files = files
        self._extractors = extractors
        self._lowerings: dict[str, Lowering] = {}

    @classmethod
    def of_files(
        cls,
        workspace: Workspace,
        root: str,
        targets: list[File],
        partners: list[File],
        extractors: Sequence[Extractor],
    ) -> "Project":
        """A project in one piece, with its tests."""
        pins = Pins(workspace)
        return cls(workspace, root, select(workspace, targets, partners, extractors, pins), extractors, pins)

    def file(self, path: str) -> File | None:
        return self.workspace.file(path)

    def documents(self, name: str) -> list[File]:
        """The unclaimed YAML and JSON files that have one of the extractor's markers or file names."""
        extractor = next(e for e in self._extractors if e.name == name)
        return [
            file
            for file in (self._files.linked if extractor.stands_alone else self._files.data)
            if file.path not in self.claimed
            and (file.name in extractor.file_names or any(map(file.mentions, extractor.markers)))
        ]

    def code_mentions(self, text: str) -> bool:
        """Whether any Python file of the project holds a text."""
        return any(file.mentions(text) for file in self._files.imports.files)

    def release(self, path: str, *distributions: str) -> Release:
        return self.pins.release(path, *distributions)

    def definition(self, file: File) -> Iterator[Fact]:
        """The facts that claim a file as a definition, and say why it does not parse if it does not."""
        yield Definition(path=file.path)
        if (error := file.failure()) and error.kind == "syntax":
            yield Unparsable(at=error.span, reason=error.reason)

    @cached_property
    def python(self) -> "Program":
        """The project's Python code, evaluated statically."""
        from ..sources.python import Program

        modules = {module: e.distributions for e in self._extractors for module in e.modules}
        builtins = {k: v for e in self._coded for k, v in self.lowering(e).builtins().items()}
        program = Program(self.workspace, self.root, self._files.imports, modules, self.pins, builtins)
        program.run(self.code_files, self._files.signs)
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
        return next((e.name for e in self._extractors if file in self._files.imports.using(e.modules)), None)

    @cached_property
    def _coded(self) -> list[Extractor]:
        return [e for e in self._extractors if self.code_files and self._files.imports.using(e.modules)]
