"""How an extractor is declared."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ..model import Fact, Term

if TYPE_CHECKING:
    from ..sources.python import Builtin, Call
    from .live import FrameworkExtractor
    from .project import Project


class Lowering:
    """Turns one project's files into the model. It describes what is there, and judges nothing."""

    def __init__(self, project: "Project") -> None:
        self.project = project

    def extract(self) -> Iterable[Term | Fact]:
        """Each outermost term, and the facts that belong to no term."""
        raise NotImplementedError

    def run_by(self, call: "Call") -> Term | None:
        """The term that a Python call runs, such as `crew.kickoff()`, if the call is this framework's.

        This is how a graph node of one framework gets the cost of an agent from another. For a call that
        is known to reach no model, return an implicit `Step` with no body.
        """
        return None

    def builtins(self) -> "Mapping[str, Builtin]":
        """What the Python reader should make of this framework's names, as `"package:ShortName"`."""
        return {}


@dataclass(frozen=True)
class Extractor:
    """A framework, and the signs that a file may use it. Its code is loaded only when one shows."""

    name: str
    lowering: "Callable[[Project], Lowering] | str"  # or "module:attribute", to import it late
    modules: tuple[str, ...] = ()  # the Python packages to import it from; "acme_*" matches a prefix
    distributions: tuple[str, ...] = ()  # its names on the package index
    constructors: tuple[str, ...] = ("",)  # texts, one of which a test needs to define an agent; "" is any
    markers: tuple[str, ...] = ()  # texts, one of which each of its YAML and JSON files holds
    file_names: tuple[str, ...] = ()  # names that mark a file as its own, whatever the text
    stands_alone: bool = False  # one of its YAML or JSON files bears on another only by naming it
    fallback: bool = False  # it runs last, to take what no other has claimed
    live: "Callable[[], FrameworkExtractor] | str | None" = None  # reads its running objects

    def open(self, project: "Project") -> Lowering:
        lowering: Lowering = _imported(self.lowering)(project)
        return lowering

    def open_live(self) -> "FrameworkExtractor | None":
        return _imported(self.live)() if self.live else None


def _imported(target: Any) -> Any:
    if not isinstance(target, str):
        return target
    module, _, attribute = target.partition(":")
    return getattr(import_module(module), attribute)
