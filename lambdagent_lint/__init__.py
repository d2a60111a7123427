"""ESLint for LLM agents. Each name here is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .version import __version__

if TYPE_CHECKING:
    from .api import lint_config, lint_files, lint_paths, load_config
    from .config import Config
    from .errors import ConfigError, UsageError
    from .findings import Finding, Level, Report
    from .hooks import hookimpl

__all__ = [
    "Config",
    "ConfigError",
    "Finding",
    "Level",
    "Report",
    "UsageError",
    "__version__",
    "hookimpl",
    "lint_config",
    "lint_files",
    "lint_paths",
    "load_config",
]

_HOMES = {
    "api": ("lint_config", "lint_files", "lint_paths", "load_config"),
    "config": ("Config",),
    "errors": ("ConfigError", "UsageError"),
    "findings": ("Finding", "Level", "Report"),
    "hooks": ("hookimpl",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
