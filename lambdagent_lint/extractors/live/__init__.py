"""Running framework objects to the same model that their source gives."""

from abc import ABC, abstractmethod
from importlib import import_module
from typing import Any

from ...model import Term

__all__ = [
    "FrameworkExtractor",
    "TermExtractor",
    "UnsupportedFrameworkError",
    "extract_config",
    "is_instance",
]


class UnsupportedFrameworkError(TypeError):
    """No extractor knows the object. The message names what is supported."""


class FrameworkExtractor(ABC):
    """Reads one framework's live objects. A plugin offers one as the `live` of its `Extractor`."""

    supports = ""  # the objects that it reads, for messages

    @abstractmethod
    def detect(self, obj: object) -> bool:
        """Whether the object is one that `extract` reads. It must work without the framework installed."""

    @abstractmethod
    def extract(self, obj: Any) -> dict[str, Any]:
        """The object as a config in the native format."""


class TermExtractor(FrameworkExtractor):
    """An extractor that builds a term, and leaves the printing to us."""

    @abstractmethod
    def lower(self, obj: Any) -> Term: ...

    def extract(self, obj: Any) -> dict[str, Any]:
        from ...model.printing import to_native

        return to_native(self.lower(obj))


def is_instance(obj: object, package: str, *names: str) -> bool:
    """`isinstance` by class name, for a package that we must not import. `package` is a prefix."""
    return any(cls.__name__ in names and cls.__module__.startswith(package) for cls in type(obj).__mro__)


def live_extractors() -> list[FrameworkExtractor]:
    # Plugins are found by the host, which stands above this package.
    registry = import_module("lambdagent_lint.plugins").default_registry()
    return [live for extractor in registry.extractors.values() if (live := extractor.open_live())]


def lower_object(obj: object) -> Term | None:
    """The term of an object of any framework, such as a crew inside a graph."""
    extractors = (e for e in live_extractors() if isinstance(e, TermExtractor))
    return next((extractor.lower(obj) for extractor in extractors if extractor.detect(obj)), None)


def extract_config(obj: object) -> dict[str, Any]:
    """A live agent, graph, crew or team as a dict that `lint_config` accepts."""
    extractors = live_extractors()
    for extractor in extractors:
        if extractor.detect(obj):
            return extractor.extract(obj)
    supported = "; ".join(filter(None, (extractor.supports for extractor in extractors)))
    kind = type(obj)
    raise UnsupportedFrameworkError(
        f"cannot read a {kind.__module__}.{kind.__qualname__}. Supported: {supported}"
    )
