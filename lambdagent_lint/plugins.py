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
Named = TypeVar("Named", Extractor, Formatter)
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
        points = entry_points(group=hooks.ENTRY_POINT_GROUP) if installed else ()
        for point in sorted(points, key=lambda point: (point.name, point.value)):
            try:
                self._register(point.load(), f"{point.name}:{point.value}")
            except (Exception, SystemExit) as error:
                self.failures.append(f"plugin `{point.name}` could not be loaded: {error!r}")
        for plugin in extra:
            self._manager.register(plugin)
        self.rules: dict[str, Rule] = {}
        self._add_rules()
        self.extractors = self._by_name("extractor", self._offered("lambdagent_extractors", Extractor))
        self.formatters = self._by_name("formatter", self._offered("lambdagent_formatters", Formatter))
        presets = self._offered("lambdagent_presets", tuple)
        self.presets: dict[str, Mapping[str, Any]] = dict(preset for _, preset in presets)

    def _register(self, plugin: object, name: str) -> None:
        self._manager.register(plugin, name)
        implemented = [caller.name for caller in self._manager.get_hookcallers(plugin) or ()]
        if strange := [hook for hook in implemented if not hasattr(hooks, hook)]:
            raise LookupError(f"there is no hook {strange[0]}")
        if not implemented:
            raise LookupError("it has no function that is marked with @hookimpl")

    def _add_rules(self) -> None:
        owners: dict[str, str] = {}
        for origin, rule in self._offered("lambdagent_rules", Rule):
            if word := next((word for word in (rule.id, rule.name) if word in owners), None):
                self.failures.append(f"two rules are called `{word}`: from {owners[word]} and from {origin}")
            else:
                self.rules[rule.id], self.origins[rule.id] = rule, origin
                owners |= {rule.id: origin, rule.name: origin}

    def _by_name(self, noun: str, offered: Iterable[tuple[str, Named]]) -> dict[str, Named]:
        items: dict[str, Named] = {}
        for origin, item in offered:
            if items.setdefault(item.name, item) is not item:
                self.failures.append(f"plugin `{origin}` adds a second {noun} called `{item.name}`")
        return items

    def _offered(self, hook: str, kind: type[T]) -> Iterator[tuple[str, T]]:
        for implementation in getattr(self._manager.hook, hook).get_hookimpls():
            origin = implementation.plugin_name.partition(":")[0]
            try:
                offered = implementation.function() or ()
                items: list[Any] = list(offered.items() if isinstance(offered, Mapping) else offered)
                if wrong := [item for item in items if not isinstance(item, kind)]:
                    raise TypeError(f"{wrong[0]!r} is not a {kind.__name__}")
            except (Exception, SystemExit) as error:
                self.failures.append(f"plugin `{origin}` failed in {hook}: {error!r}")
            else:
                yield from ((origin, item) for item in items)


@cache
def default_registry() -> Registry:
    return Registry()
