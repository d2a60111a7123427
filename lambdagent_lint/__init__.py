"""ESLint for LLM agents."""

from .api import lint_config, lint_files, lint_paths
from .config import Config
from .errors import UsageError
from .findings import Finding, Level, Report
from .hooks import hookimpl
from .version import __version__

__all__ = [
    "Config",
    "Finding",
    "Level",
    "Report",
    "UsageError",
    "__version__",
    "hookimpl",
    "lint_config",
    "lint_files",
    "lint_paths",
]
