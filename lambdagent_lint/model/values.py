"""Values that know where they were written, and collections that know whether they were read in full."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Span(NamedTuple):
    """A stretch of a file. Lines and columns start at 1, count code points, and the end is exclusive."""

    path: str
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1

    def covers(self, inner: "Span") -> bool:
        return self.path == inner.path and self[1:3] <= inner[1:3] and inner[3:] <= self[3:]


NOWHERE = Span("")


class State(StrEnum):
    WRITTEN = "written"
    DEFAULT = "default"
    UNSET = "unset"  # proven absent, and the framework supplies nothing
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Value(Generic[T_co]):
    """One setting. `value` is None unless it is known; a written None is the user's own `None`."""

    value: T_co | None = None
    state: State = State.UNSET
    span: Span | None = None
    note: str = ""  # whose default this is ("LangGraph 1.1.4 and later"), or why it is unknown
    literal: Span | None = None  # the literal that a fix may rewrite; it differs from `span` for a constant

    @property
    def is_written(self) -> bool:
        return self.state is State.WRITTEN

    @property
    def is_default(self) -> bool:
        return self.state is State.DEFAULT

    @property
    def is_unset(self) -> bool:
        return self.state is State.UNSET

    @property
    def is_unknown(self) -> bool:
        return self.state is State.UNKNOWN

    def otherwise(self, fallback: "Value[T]") -> "Value[T_co | T]":
        """This value, or `fallback` where it is unset."""
        return fallback if self.is_unset else self


UNSET: Value[Any] = Value()


def written(value: T | None, span: Span | None = None, literal: Span | None = None) -> Value[T]:
    return Value(value, State.WRITTEN, span, "", literal)


def default(value: T | None, note: str = "") -> Value[T]:
    return Value(value, State.DEFAULT, None, note)


def unknown(span: Span | None = None, note: str = "") -> Value[Any]:
    return Value(None, State.UNKNOWN, span, note)


class Items(list[T]):
    """A list that, unless `complete`, may really hold other items too, or lack some that were read."""

    __slots__ = ("complete", "span")

    def __init__(self, items: Iterable[T] = (), complete: bool = True, span: Span | None = None) -> None:
        super().__init__(items)
        self.complete = complete
        self.span = span

    @property
    def proven_empty(self) -> bool:
        return self.complete and not self
