"""ESLint for LLM agents. Each name here is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .version import __version__

if TYPE_CHECKING:
    from .analysis.cost import Grade, compute_grade
    from .analysis.cost.prices import Price, find_price
    from .analysis.parallel import check_store_independence
    from .analysis.typecheck import type_check
    from .api import lint_config, lint_files, lint_paths, load_config
    from .config import Config
    from .errors import ConfigError, UsageError
    from .findings import Finding, Level, Report
    from .hooks import hookimpl

__all__ = [
    "Config",
    "ConfigError",
    "Finding",
    "Grade",
    "Level",
    "Price",
    "Report",
    "UsageError",
    "__version__",
    "check_store_independence",
    "compute_grade",
    "find_price",
    "hookimpl",
    "lint_config",
    "lint_files",
    "lint_paths",
    "load_config",
    "type_check",
]

_HOMES = {
    "analysis.cost": ("Grade", "compute_grade"),
    "analysis.cost.prices": ("Price", "find_price"),
    "analysis.parallel": ("check_store_independence",),
    "analysis.typecheck": ("type_check",),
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
