"""Located values. YAML, JSON and Python literals all become these, so an extractor reads them alike."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..model import Span
from .limits import MAX_KEYS
from .text import SourceError

_MAX_SPREAD = 64


class Node:
    """A value and where it is written. A plain `Node` is a value that could not be read."""

    __slots__ = ("span",)

    def __init__(self, span: Span) -> None:
        self.span = span

    @property
    def is_something(self) -> bool:
        """Whether it is certainly not null."""
        return False


class Scalar(Node):
    """A string, number, boolean or null."""

    __slots__ = ("assumed", "literal", "value")

    def __init__(self, value: Any, span: Span, literal: Span | None = None, assumed: bool = False) -> None:
        self.span = span
        self.value = value
        self.literal = literal  # where it is spelt out; None for a computed value
        self.assumed = assumed  # a default that the environment can override, or a key that may be absent

    @property
    def is_something(self) -> bool:
        return self.value is not None

    def __repr__(self) -> str:
        return f"Scalar({self.value!r})"


class Container(Node):
    """Unless `complete`, it may hold more than was read, or only part of it."""

    __slots__ = ("born", "complete", "spread")

    complete: bool
    born: tuple[Any, ...]  # the conditions under which Python code made it
    spread: tuple[Node, ...]  # unread values that Python code unpacked into it

    @property
    def is_something(self) -> bool:
        return True


class Seq(Container):
    __slots__ = ("items", "kind", "sites")

    def __init__(self, items: Iterable[Node], span: Span, complete: bool = True, kind: str = "list") -> None:
        self.span = span
        self.items = list(items)
        self.sites = [item.span for item in self.items]  # where each item is listed, not where it was made
        self.complete = complete
        self.kind = kind  # list, tuple or set
        self.born = self.spread = ()

    def add(self, item: Node, site: Span | None = None) -> None:
        self.items.append(item)
        self.sites.append(site or item.span)

    def extend(self, other: Seq) -> None:
        self.items += other.items
        self.sites += other.sites
        self.spread = (*self.spread, *other.spread)[:_MAX_SPREAD]
        self.complete &= other.complete

    def located(self) -> Iterator[tuple[Node, Span]]:
        return zip(self.items, self.sites, strict=True)

    def __repr__(self) -> str:
        return f"Seq({self.items!r}{'' if self.complete else ', ...'})"


class Entry(NamedTuple):
    key: Scalar
    value: Node
    site: Span  # where the value is given, not where it was made


class Map(Container):
    __slots__ = ("entries", "repeated")

    def __init__(self, span: Span, complete: bool = True) -> None:
        self.span = span
        self.entries: dict[Any, Entry] = {}
        self.repeated: list[tuple[Scalar, Scalar]] = []  # keys that a file gives twice
        self.complete = complete
        self.born = self.spread = ()

    def get(self, key: object) -> Node | None:
        entry = self.entries.get(key)
        return entry.value if entry else None

    def put(self, key: Scalar, value: Node, site: Span | None = None) -> None:
        self.entries[key.value] = Entry(key, value, site or value.span)

    def declare(self, key: Scalar, value: Node) -> None:
        """Add a key as a file does: the last one wins, and the repeat is remembered."""
        if earlier := self.entries.get(key.value):
            self.repeated.append((earlier.key, key))
        self.put(key, value)
        if len(self.entries) + len(self.repeated) > MAX_KEYS:
            raise SourceError.past(MAX_KEYS, "keys in one mapping", key.span)

    def update(self, other: Map) -> None:
        self.entries.update(other.entries)
        self.spread = (*self.spread, *other.spread)[:_MAX_SPREAD]
        self.complete &= other.complete

    def __contains__(self, key: object) -> bool:
        return key in self.entries

    def __repr__(self) -> str:
        shown = {key: entry.value for key, entry in self.entries.items()}
        return f"Map({shown!r}{'' if self.complete else ', ...'})"


def text_of(node: Node | None) -> str | None:
    """The string that a node holds, if it is one."""
    return node.value if isinstance(node, Scalar) and isinstance(node.value, str) else None


def is_null(node: Node | None) -> bool:
    return isinstance(node, Scalar) and node.value is None


def plain(node: Node | None) -> Any:
    """A document's node as ordinary data. What could not be read becomes None."""
    if isinstance(node, Map):
        return {key: plain(entry.value) for key, entry in node.entries.items()}
    if isinstance(node, Seq):
        return [plain(item) for item in node.items]
    return node.value if isinstance(node, Scalar) else None


def copy_tree(node: Node) -> Node:
    """A document's node that can be changed without changing the document."""
    if isinstance(node, Map):
        copy = Map(node.span, node.complete)
        copy.entries = {k: e._replace(value=copy_tree(e.value)) for k, e in node.entries.items()}
        return copy
    if isinstance(node, Seq):
        return Seq(map(copy_tree, node.items), node.span, node.complete, node.kind)
    return node
