"""Reports to text."""

from .api import FormatOptions, Formatter

__all__ = ["FormatOptions", "Formatter"]
