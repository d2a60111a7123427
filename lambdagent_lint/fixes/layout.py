"""Adds an entry to a mapping, list or call in the style of its neighbours, in any language."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..changes import Insert
from .edits import Splice

_COMMENT = r"(?:#|//)[^\r\n]*+|/\*.*?\*/"
_BEFORE_CLOSER = re.compile(rf"{_COMMENT}|([),])", re.S)
_REST_OF_LINE = re.compile(rf"(?:[ \t]|{_COMMENT})*+(?=[\r\n])", re.S)


class Item(NamedTuple):
    key: str | None
    start: int
    value: Shape


@dataclass(eq=False)
class Shape:
    """How a value is laid out. `other` is anything that must not be added to."""

    kind: Literal["map", "list", "call", "null", "other"]
    start: int
    end: int
    items: list[Item] = field(default_factory=list)
    partial: bool = False  # it takes keys from elsewhere too, so an absent one may be set


class Layout:
    """A text, and how its language spells things."""

    def __init__(self, text: str, newline: str) -> None:
        self.text = text
        self.newline = newline

    def spell(self, value: object) -> str:
        raise NotImplementedError

    def entry(self, shape: Shape, key: str, value: object) -> str:
        return f"{self.spell(key)}: {self.spell(value)}"

    def insert(self, shape: Shape, change: Insert) -> list[Splice]:
        """The splices that make a change to `shape`; none where its layout leaves doubt."""
        keys = list(change.keys)
        while keys and (found := [item for item in shape.items if item.key == keys[0]]):
            shape = found[-1].value
            del keys[0]
        value = [change.value] if change.append else change.value
        for key in reversed(keys[shape.kind != "null" :]):
            value = {key: value}
        if shape.kind == "null":
            return [Splice(shape.start, shape.end, " " * (shape.start == shape.end) + self.spell(value))]
        if keys and shape.kind in ("map", "call") and not shape.partial:
            return self.add(shape, keys[0], value)
        if not keys and change.append and shape.kind == "list":
            return self.add(shape, None, change.value)
        return []

    def add(self, shape: Shape, key: str | None, value: object) -> list[Splice]:
        """Put an entry last between a pair of brackets."""
        entry = self.spell(value) if key is None else self.entry(shape, key, value)
        closer = shape.end - 1
        if not shape.items:
            return [Splice(closer, closer, entry)]
        last = shape.items[-1]
        signs = [m for m in _BEFORE_CLOSER.finditer(self.text, last.value.end, closer) if m[1]]
        end = signs[-1].end() if signs else last.value.end
        before, after = ("", ",") if signs and signs[-1][1] == "," else (",", "")
        if (indent := self.before(last.start)).strip():
            return [Splice(end, end, f"{before} {entry}{after}")]
        line = f"{self.newline}{indent}{entry}{after}"
        rest = _REST_OF_LINE.match(self.text, end, closer)
        if not rest or not rest[0]:
            return [Splice(end, end, before + line)]
        # A comment stays on the line that it speaks of.
        return [*([Splice(end, end, before)] if before else []), Splice(rest.end(), rest.end(), line)]

    def before(self, offset: int) -> str:
        """The line up to an offset."""
        start = self.text.rfind("\n", 0, offset) + 1
        return self.text[start:offset].rpartition("\r")[2]
