"""The hooks that plugins implement. Built-in rules, extractors and formatters use the same ones."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from .extractors import Extractor
    from .formatters import Formatter
    from .rules import Rule

ENTRY_POINT_GROUP = "lambdagent_lint"
hookspec = pluggy.HookspecMarker(ENTRY_POINT_GROUP)
hookimpl = pluggy.HookimplMarker(ENTRY_POINT_GROUP)


@hookspec
def lambdagent_rules() -> "Iterable[Rule]":
    """Rules to run."""
    return ()


@hookspec
def lambdagent_extractors() -> "Iterable[Extractor]":
    """Frameworks to read."""
    return ()


@hookspec
def lambdagent_formatters() -> "Iterable[Formatter]":
    """Values for `--format`."""
    return ()


@hookspec
def lambdagent_presets() -> Mapping[str, Mapping[str, Any]]:
    """Configurations that `extends` can name."""
    return {}
