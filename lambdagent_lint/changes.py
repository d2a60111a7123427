"""Edits that a rule proposes, in the model's terms. `fixes/` turns them into text."""

from dataclasses import dataclass

from .model import Span


@dataclass(frozen=True)
class Replace:
    """Write `value` in place of the literal at `at`."""

    at: Span
    value: object
    safe: bool = False  # it cannot change what a working project does


@dataclass(frozen=True)
class Rename:
    """Give the key or keyword at `at` another name."""

    at: Span
    name: str
    safe: bool = False


@dataclass(frozen=True)
class Insert:
    """Set `keys` to `value` in the mapping or call at `at`; with `append`, add it to the list there."""

    at: Span
    keys: tuple[str, ...]
    value: object
    append: bool = False
    safe: bool = False


Change = Replace | Rename | Insert
