"""Loads plugins one by one, so that a broken one is named and the rest still run."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from typing import Any, TypeVar

import pluggy

from . import hooks
from .extractors.api import Extractor
from .formatters import Formatter
from .rules import Rule

T = TypeVar("T")
BUILT_IN = "built-in"
_BUILT_IN_MODULES = ("rules.builtin", "extractors.builtin", "formatters.builtin")


class Registry:
    """Everything that the built-in, the installed and the `extra` plugins offer."""

    def __init__(self, extra: Iterable[object] = (), *, installed: bool = True) -> None:
        self.failures: list[str] = []
        self.origins: dict[str, str] = {}  # by rule id
        self._manager = pluggy.PluginManager(hooks.ENTRY_POINT_GROUP)
        self._manager.add_hookspecs(hooks)
        for module in _BUILT_IN_MODULES:
            self._manager.register(import_module(f"{__package__}.{module}"), f"{BUILT_IN}:{module}")
        for point in sorted(entry_points(group=hooks.ENTRY_POINT_GROUP)) if installed else ():
            try:
                self._manager.register(point.load(), point.name)
            except Exception as error:
                self.failures.append(f"plugin `{point.name}` could not be loaded: {error!r}")
        for plugin in extra:
            self._manager.register(plugin)
        self.rules: dict[str, Rule] = {}
        for origin, rule in self._offered("lambdagent_rules", Rule):
            if rule.id in self.rules:
                self.failures.append(
                    f"rule id {rule.id} is used by both {self.origins[rule.id]} and {origin}"
                )
            else:
                self.rules[rule.id], self.origins[rule.id] = rule, origin
        self.extractors = {e.name: e for _, e in self._offered("lambdagent_extractors", Extractor)}
        self.formatters = {f.name: f for _, f in self._offered("lambdagent_formatters", Formatter)}
        self.presets: dict[str, Mapping[str, Any]] = dict(
            p for _, p in self._offered("lambdagent_presets", tuple)
        )

    def _offered(self, hook: str, kind: type[T]) -> Iterator[tuple[str, T]]:
        for implementation in getattr(self._manager.hook, hook).get_hookimpls():
            origin = implementation.plugin_name.partition(":")[0]
            try:
                offered = implementation.function() or ()
                items = list(offered.items() if isinstance(offered, Mapping) else offered)
                if wrong := [item for item in items if not isinstance(item, kind)]:
                    raise TypeError(f"{wrong[0]!r} is not a {kind.__name__}")
            except Exception as error:
                self.failures.append(f"plugin `{origin}` failed in {hook}: {error!r}")
            else:
                yield from ((origin, item) for item in items)


@cache
def default_registry() -> Registry:
    return Registry()
