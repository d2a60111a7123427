"""Values that differ between the ways that code can go, and values that unread code gets hold of."""

from collections.abc import Iterable
from typing import TypeGuard

from ...model import Span
from ..limits import MAX_ALTERNATIVES
from ..nodes import Map, Node, Scalar, Seq
from .definitions import Function
from .values import Call, External, OneOf, Part, Path, Symbol, exclusive, implies, maybe

_MAX_CONDITIONS = 24  # kept for one option


def one_of(choices: Iterable[tuple[Node, Path]], span: Span) -> Node:
    """The value out of several, each with the conditions under which it was set. Later ones override."""
    flat: list[tuple[Node, Path]] = []
    for value, path in choices:
        if isinstance(value, OneOf):
            flat += [
                (option, both(path, own)) for option, own in zip(value.options, value.paths, strict=True)
            ]
        else:
            flat.append((value, path))
    if len(flat) > MAX_ALTERNATIVES:
        flat = _distinct(flat)
    if not flat:
        return Node(span)
    first = flat[0][0]
    if all(value is first or _same(value, first) for value, _ in flat):
        return first
    if len(flat) > MAX_ALTERNATIVES:
        escape(*(value for value, _ in flat))
        return Node(span)
    return OneOf([value for value, _ in flat], [path for _, path in flat], span)


def both(path: Path, other: Path) -> Path:
    joined = tuple(dict.fromkeys(path + other))
    return (
        joined if len(joined) <= _MAX_CONDITIONS else (*joined[:_MAX_CONDITIONS], maybe(joined[-1].test.span))
    )


def _distinct(choices: list[tuple[Node, Path]]) -> list[tuple[Node, Path]]:
    """Each value once, with no claim about when it is the one."""
    return [(value, (maybe(value.span),)) for value in dict.fromkeys(value for value, _ in choices)]


def _same(a: Node, b: Node) -> bool:
    if isinstance(a, External) and isinstance(b, External):
        return a.name == b.name
    if type(a) is not Scalar or type(b) is not Scalar:
        return False
    return type(a.value) is type(b.value) and a.value == b.value and a.assumed == b.assumed


def narrow(value: Node, path: Path) -> Node:
    """A value, less the options that cannot be it where `path` holds."""
    if not isinstance(value, OneOf):
        return value
    kept: list[tuple[Node, Path]] = []
    for option, own in zip(reversed(value.options), reversed(value.paths), strict=True):
        if not exclusive(own, path):
            kept.append((option, own))
            if implies(path, own):
                break
    return value if len(kept) == len(value.options) else one_of(reversed(kept), value.span)


def is_method(value: Node) -> TypeGuard[Part]:
    """Whether it may be a bound method of a list or of a library's object, such as `graph.add_node`."""
    base = value.base if isinstance(value, Part) and value.is_attribute else None
    return isinstance(base, Seq | Map) or (isinstance(base, Call) and bool(base.name) and not base.cls)


def escape(*values: Node) -> None:
    """Code that is not read has these values, so what was seen of them may no longer be all."""
    stack, seen = list(values), set()
    while stack:
        value = stack.pop()
        if isinstance(value, Scalar) or value in seen:
            continue
        seen.add(value)
        if isinstance(value, Seq):
            value.complete = value.complete and value.kind == "tuple"
            stack += value.items
        elif isinstance(value, Map):
            value.complete = False
            stack += (entry.value for entry in value.entries.values())
        elif isinstance(value, OneOf):
            stack += value.options
        elif isinstance(value, Function):
            for container in value.shared_containers():
                container.complete = False
        elif is_method(value):
            stack.append(value.base)
        elif isinstance(value, Symbol):
            value.escaped = value.read_whole = True
        elif isinstance(value, Call) and not value.escaped:
            value.escaped = True
            if value.cls:
                stack += (e.value for e in value.attributes.entries.values() if isinstance(e.value, Call))
