"""The built-in formatters, as a plugin. Each is imported when it is used."""

from collections.abc import Callable
from importlib import import_module

from ..findings import Report
from ..hooks import hookimpl
from .api import FormatOptions, Formatter


def _renderer(name: str) -> Callable[[Report, FormatOptions], str]:
    return lambda report, options: str(import_module(f"{__package__}.{name}").render(report, options))


@hookimpl
def lambdagent_formatters() -> list[Formatter]:
    return [Formatter(name, _renderer(name)) for name in ("text", "json", "sarif", "markdown", "github")]
