"""Reads the settings of a mapping or of a Python call as model values."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, TypeVar

from ..model import UNSET, Bound, Choice, Constraint, Fact, Items, Keys, Span, Value, unknown, written
from ..sources.nodes import Map, Node, Scalar, Seq, is_null, text_of

T = TypeVar("T")
_WORDS = {
    str: "a string",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    type(None): "null",
}


def value_of(node: Node | None, kind: type[T], site: Span | None = None) -> Value[T]:
    """A node as a value of one type. Null is a written None; any other type is unknown."""
    if node is None:
        return UNSET
    if isinstance(node, Scalar) and (node.value is None or _fits(node.value, kind)):
        return written(node.value, node.span, node.literal)
    return unknown(site or node.span)


def _fits(value: object, kind: type) -> bool:
    if isinstance(value, bool) and kind in (int, float):
        return False
    return isinstance(value, kind) or (kind is float and isinstance(value, int))


def switch(node: Node | None, absent: bool | None = False) -> bool | None:
    """Whether a flag is on; None if code or the environment decides."""
    if node is None or is_null(node):
        return absent
    return bool(node.value) if isinstance(node, Scalar) and not node.assumed else None


def certain(node: Node | None) -> str | None:
    """The string that a node holds in every environment."""
    return text_of(node) if isinstance(node, Scalar) and not node.assumed else None


def items_of(node: Node | None, site: Span | None = None) -> Items[tuple[Node, Span]]:
    """A list's items, each with where it is listed. Nothing and null are empty; anything else is unread."""
    if isinstance(node, Seq):
        return Items(node.located(), node.complete, site or node.span)
    absent = node is None or (isinstance(node, Scalar) and node.value is None)
    return Items((), absent, site or (node.span if node else None))


def describe(node: Node) -> str | None:
    """What kind of literal a node is, for a sentence; None if it is not one."""
    if isinstance(node, Scalar):
        return _WORDS.get(type(node.value))
    return f"a {node.kind}" if isinstance(node, Seq) else "a mapping" if isinstance(node, Map) else None


class Fields:
    """A mapping's settings. A missing key is unset only if the whole mapping was read."""

    def __init__(self, node: Node | None, owner: str = "", span: Span | None = None) -> None:
        absent = node is None or (isinstance(node, Scalar) and node.value is None)
        self.span = span or (node.span if node else Span(""))
        self.map = node if isinstance(node, Map) else Map(self.span, complete=absent)
        self.owner = owner

    @property
    def complete(self) -> bool:
        return self.map.complete

    def __contains__(self, key: str) -> bool:
        return key in self.map

    def node(self, key: str) -> Node | None:
        """The value under a key: None if it is surely absent, and an unread node if it may be there."""
        return self.map.get(key) or (None if self.complete else Node(self.span))

    def given(self, key: str) -> bool | None:
        """Whether a key holds something other than null; None if that is not known."""
        node = self.node(key)
        if node is None or isinstance(node, Scalar):
            return node is not None and node.value is not None
        return True if node.is_something else None

    def site(self, key: str) -> Span:
        """Where a key's value is given, or else the mapping itself."""
        entry = self.map.entries.get(key)
        return entry.site if entry else self.span

    def key_span(self, key: str) -> Span:
        entry = self.map.entries.get(key)
        return entry.key.span if entry else self.span

    def value(self, key: str, kind: type[T], fallback: Value[T] = UNSET) -> Value[T]:
        return value_of(self.node(key), kind, self.site(key)).otherwise(fallback)

    def items(self, key: str) -> Items[tuple[Node, Span]]:
        return items_of(self.node(key), self.site(key))

    def section(self, key: str) -> "Fields":
        return Fields(self.node(key), self.owner, self.key_span(key))

    def bound(self, key: str, fallback: Value[int] = UNSET, **meaning: Any) -> Bound:
        """The bound under a key. `meaning` holds further fields of `Bound`."""
        return Bound(key, self.value(key, int, fallback), home=(self.map.span, (key,)), **meaning)

    def keys(self, known: Collection[str], hints: Mapping[str, str] | None = None, **effect: Any) -> Keys:
        """The fact that KEY judges. Here and below, `effect` holds further fields of `Fact`."""
        keys = (entry.key for entry in self.map.entries.values())
        present = [written(str(key.value), key.span, key.literal) for key in keys if not key.assumed]
        return Keys(owner=self.owner, present=present, known=known, hints=hints or {}, **effect)

    def choice(self, key: str, allowed: Collection[object], **effect: Any) -> Choice:
        return Choice(owner=self.owner, setting=key, value=self.value(key, object), allowed=allowed, **effect)

    def demand(self, holds: bool, key: str, demand: str, **effect: Any) -> Constraint:
        """A constraint that points at a key's value."""
        return Constraint(owner=self.owner, holds=holds, at=self.site(key), demand=demand, **effect)

    def kinds(self, expected: Mapping[str, type | tuple[type, ...]], **effect: Any) -> Iterator[Fact]:
        """For each literal that is not null, whether it is of its key's type: a scalar's, list or dict."""
        for key, wanted in expected.items():
            node = self.map.get(key)
            if node is None or (found := describe(node)) in (None, "null"):
                continue
            kinds = wanted if isinstance(wanted, tuple) else (wanted,)
            sample = node.value if isinstance(node, Scalar) else [] if isinstance(node, Seq) else {}
            words = " or ".join(_WORDS.get(k) or ("a list" if k is list else "a mapping") for k in kinds)
            details = {"remedy": f"give `{key}` {words}", **effect}
            yield self.demand(
                any(_fits(sample, k) for k in kinds),
                key,
                f"needs {words} for `{key}`, not {found}",
                **details,
            )
