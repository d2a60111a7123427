"""Operators and truth: worked out where the operands are known, and kept as an `Op` where they are not."""

import ast
import operator
import os
from collections.abc import Callable, Iterable
from typing import Any

from ...model import Span
from ..limits import MAX_BITS, MAX_STRING, MAX_UNROLLED
from ..nodes import Map, Node, Scalar, Seq, is_null
from .definitions import Class, Function
from .machine import Machine
from .values import Condition, External, FilePath, Member, OneOf, Op, Symbol, Text

OPERATORS: dict[type, tuple[str, Callable[[Any, Any], Any] | None]] = {
    ast.Add: ("+", operator.add),
    ast.Sub: ("-", operator.sub),
    ast.Mult: ("*", operator.mul),
    ast.Div: ("/", operator.truediv),
    ast.FloorDiv: ("//", operator.floordiv),
    ast.Mod: ("%", operator.mod),
    ast.Pow: ("**", operator.pow),
    ast.BitOr: ("|", operator.or_),
    ast.BitAnd: ("&", operator.and_),
    ast.Eq: ("==", operator.eq),
    ast.NotEq: ("!=", operator.ne),
    ast.Lt: ("<", operator.lt),
    ast.LtE: ("<=", operator.le),
    ast.Gt: (">", operator.gt),
    ast.GtE: (">=", operator.ge),
    ast.Is: ("is", operator.eq),
    ast.IsNot: ("is not", operator.ne),
    ast.In: ("in", lambda a, b: a in b),
    ast.NotIn: ("not in", lambda a, b: a not in b),
}


def truth(m: Machine, value: Node) -> bool | None:
    if isinstance(value, Scalar):
        return None if value.assumed else bool(value.value)
    if isinstance(value, Seq | Map):
        return bool(value.items if isinstance(value, Seq) else value.entries) if value.complete else None
    if isinstance(value, External) and value.name.endswith(".TYPE_CHECKING"):
        return True
    if isinstance(value, OneOf) and len(verdicts := {truth(m, option) for option in value.options}) == 1:
        return verdicts.pop()
    if isinstance(value, Function | Class):
        return True
    taken = condition(value)
    return next((c.holds == taken.holds for c in m.path if c.test is taken.test and c.kind == "if"), None)


def condition(test: Node, holds: bool = True) -> Condition:
    while isinstance(test, Op) and test.operator == "not":
        test, holds = test.operands[0], not holds
    return Condition("if", test, holds)


def binary(m: Machine, kind: type, left: Node, right: Node, span: Span) -> Node:
    symbol, function = OPERATORS.get(kind, ("?", None))
    if isinstance(left, Scalar) and isinstance(right, Scalar):
        if function and _affordable(symbol, left.value, right.value):
            try:
                return scalar(m, function(left.value, right.value), span, left, right)
            except (ArithmeticError, TypeError, ValueError):
                return Node(span)
        return Node(span)
    if (verdict := _compare(symbol.replace("not", "").strip(), left, right)) is not None:
        return Scalar(verdict != ("not" in symbol), span)
    if symbol == "+" and (is_text(left) or is_text(right)):
        return join(m, [left, right], span)
    if symbol == "+" and (isinstance(left, Seq) or isinstance(right, Seq)):
        return _concatenate(m, left, right, span)
    if symbol == "/" and isinstance(left, FilePath) and (name := path_of(right)) is not None:
        return FilePath(os.path.join(left.path, name), span)
    return Op(symbol, (left, right), span)


def _affordable(symbol: str, a: Any, b: Any) -> bool:
    if symbol == "**":
        return isinstance(a, int) and isinstance(b, int) and a.bit_length() * abs(b) <= MAX_BITS
    if symbol == "*" and (isinstance(a, str | bytes) or isinstance(b, str | bytes)):
        text, count = (a, b) if isinstance(a, str | bytes) else (b, a)
        return isinstance(count, int) and len(text) * count <= MAX_STRING
    return symbol != "%" or not isinstance(a, str | bytes)


def scalar(m: Machine, value: Any, span: Span, *sources: Node) -> Node:
    """A computed value; unknown if it has grown past what a definition could need."""
    if isinstance(value, str | bytes):
        m.step(len(value) // 2000)
        if len(value) > MAX_STRING:
            return Text([Node(span)], span)
    elif isinstance(value, int) and value.bit_length() > MAX_BITS:
        return Node(span)
    return Scalar(value, span, None, any(isinstance(s, Scalar) and s.assumed for s in sources))


def _compare(symbol: str, left: Node, right: Node) -> bool | None:
    if symbol == "is" and is_null(right) and left.is_something:
        return False
    if symbol == "in" and isinstance(left, Scalar) and not left.assumed:
        if isinstance(right, Map) and right.complete:
            return left.value in right
        if isinstance(right, Seq) and right.complete and (values := scalars(right.items)) is not None:
            return left.value in values
    return None


def _concatenate(m: Machine, left: Node, right: Node, span: Span) -> Node:
    joined = m.seq((), span, kind=next(side.kind for side in (left, right) if isinstance(side, Seq)))
    for side in (left, right):
        extend(m, joined, side)
    return joined


def extend(m: Machine, target: Seq, more: Node) -> None:
    """Add the items of `more`, as far as they are known."""
    if isinstance(more, Map):
        more = Seq((entry.key for entry in more.entries.values()), more.span, more.complete)
    if isinstance(more, Seq) and len(target.items) + len(more.items) <= MAX_UNROLLED:
        m.step(len(more.items) // 200)
        target.extend(more)
    else:
        used_whole(more)
        target.complete, target.spread = False, (*target.spread[:64], more)


def is_text(value: Node) -> bool:
    return isinstance(value, Text) or (isinstance(value, Scalar) and isinstance(value.value, str))


def join(m: Machine, parts: list[Node], span: Span) -> Node:
    """The parts as one string."""
    if all(isinstance(part, Scalar) and _prints_plainly(part) for part in parts):
        texts = [str(value) for value in scalars(parts) or ()]
        if sum(map(len, texts)) <= MAX_STRING:
            return scalar(m, "".join(texts), span, *parts)
    used_whole(*parts)
    text = Text((p if not isinstance(p, Scalar) or _prints_plainly(p) else Node(span) for p in parts), span)
    known = sum(len(p.value) for p in text.parts if isinstance(p, Scalar) and isinstance(p.value, str))
    return text if len(text.parts) < 200 and known <= MAX_STRING else Text([Node(span)], span)


def _prints_plainly(value: Scalar) -> bool:
    return not isinstance(value, Member) or value.enum.extends("enum") == "StrEnum"


def scalars(nodes: Iterable[Node]) -> list[Any] | None:
    """The values of the nodes, if all are known."""
    values = []
    for node in nodes:
        if not isinstance(node, Scalar):
            return None
        values.append(node.value)
    return values


def path_of(node: Node | None) -> str | None:
    if isinstance(node, FilePath):
        return node.path
    return node.value if isinstance(node, Scalar) and isinstance(node.value, str) else None


def used_whole(*values: Node) -> None:
    for value in values:
        if isinstance(value, Symbol):
            value.read_whole = True
