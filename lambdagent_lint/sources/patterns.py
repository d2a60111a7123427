"""Patterns as in .gitignore."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from .limits import MAX_WILDCARDS

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


def compile_patterns(lines: Iterable[str]) -> "GitIgnoreSpec":
    """A pattern that cannot be used raises ValueError, with the end of a sentence about it."""
    from pathspec import GitIgnoreSpec

    lines = list(lines)
    if any(len(re.findall(r"\*+", line)) > MAX_WILDCARDS for line in lines):
        raise ValueError(f"passes the limit of {MAX_WILDCARDS} wildcards")
    try:
        return GitIgnoreSpec.from_lines(lines)
    except (ValueError, re.error):
        raise ValueError("is not a valid pattern") from None
