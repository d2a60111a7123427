"""The words in which `layout` describes the native format."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, Literal, NamedTuple, TypeAlias

ABSENT: Any = object()


class Atom(NamedTuple):
    """A string, number or boolean."""

    kinds: tuple[type, ...]
    tracked: bool = False  # the model holds it as a `Value`
    choices: tuple[object, ...] = ()
    least: float | None = None
    most: float | None = None
    above: float | None = None


class Many(NamedTuple):
    """A list."""

    item: Shape
    into: Callable[[Iterable[Any]], Any] | None = None  # what the model holds, if not `Items`
    lone: bool = False  # one item needs no brackets


class Named(NamedTuple):
    """A mapping whose keys the user chooses."""

    item: Shape


class Key(NamedTuple):
    name: str
    shape: Shape
    doc: str
    attribute: str = ""  # the field of the model that it stands for
    absent: Any = ABSENT  # what leaving it out means, where that is not the field's default
    required: bool = False
    alias: bool = False  # it is read, and printed under another key

    @property
    def is_section(self) -> bool:
        return isinstance(self.shape, Record) and self.shape.cls is None

    @property
    def is_printed(self) -> bool:
        if isinstance(self.shape, Record) and self.is_section and not self.alias:
            return any(key.is_printed for key in self.shape.keys)
        return bool(self.attribute) and not self.alias


class Record(NamedTuple):
    """A mapping with known keys. With no `cls`, its keys stand for fields of the record around it."""

    title: str
    cls: type | None
    keys: tuple[Key, ...]
    short: str = ""  # the key that a bare scalar stands for
    terse: bool = False  # it is printed as that scalar where it can be
    open: bool = False  # other keys are fine


Shape: TypeAlias = (
    Atom | Many | Named | Record | Literal["term", "node", "route", "classifier", "type", "type value", "any"]
)


@cache
def field_defaults(cls: type) -> dict[str, Any]:
    """Each field of a model class, with its default or ABSENT."""
    missing = dataclasses.MISSING
    return {
        f.name: f.default_factory()
        if f.default_factory is not missing
        else (ABSENT if f.default is missing else f.default)
        for f in (dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ())
    }
