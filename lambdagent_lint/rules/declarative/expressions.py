"""Compiles an expression, and refuses one that could never work: a rule that is silently idle is worse."""

from collections.abc import Sequence
from typing import Any

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions

from ...model.printing.layout import MARKS
from ...model.printing.shapes import Key, Many, Record, Shape
from ...suggest import near_match
from .evaluation import Expression

_LITERALS = "a text is written 'in single quotes', and a number, true, false or null `in backticks`"
_PATHS = (
    "subexpression",
    "index_expression",
    "projection",
    "filter_projection",
    "value_projection",
    "flatten",
)
_SEQUENCES = ("subexpression", "index_expression", "pipe")


def compile_expression(text: str, records: Sequence[Record]) -> Expression:
    """`records` are the kinds of term that it is for. A mistake raises ValueError."""
    try:
        expression = _negating_paths(jmespath.compile(text).parsed)
    except JMESPathError as error:
        column = getattr(error, "lex_position", 0) + 1
        raise ValueError(f"it is not valid JMESPath, at character {column}; {_LITERALS}") from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    _check(expression, Record("", None, tuple(key for record in records for key in record.keys)))
    return expression


def _negating_paths(node: Expression) -> Expression:
    """JMESPath reads `!a.b` as `(!a).b`, which is always null. Its authors mean `!(a.b)`."""
    if not isinstance(node, dict):
        return node
    children = [_negating_paths(child) for child in node["children"]]
    if node["type"] in _PATHS and children[0]["type"] == "not_expression":
        path = node | {"children": [*children[0]["children"], *children[1:]]}
        return children[0] | {"children": [_negating_paths(path)]}
    return node | {"children": children}


def _check(node: Any, shape: Shape) -> Shape:
    """The shape of a node's result; "any" where it is not followed."""
    if not isinstance(node, dict):
        return "any"
    kind, children = node["type"], node["children"]
    if kind == "field":
        return _field(node["value"], shape)
    if kind in _SEQUENCES:
        for child in children:
            shape = _check(child, shape)
        return shape
    if kind.endswith("projection"):
        base = _check(children[0], shape)
        for child in children[1:]:
            _check(child, base.item if isinstance(base, Many) and kind != "value_projection" else "any")
        return "any"
    if kind == "function_expression":
        _check_call(node["value"], len(children))
    results = [_check(child, "any" if kind == "expref" else shape) for child in children]
    return results[0] if kind == "flatten" else shape if kind in ("identity", "current") else "any"


def _field(name: str, shape: Shape) -> Shape:
    if not isinstance(shape, Record):
        return "any"
    keys: dict[str, Key] = {key.name: key for key in shape.keys if key.is_printed}
    keys |= {mark.name: mark for mark in MARKS}
    if name not in keys:
        near = near_match(name, keys)
        advice = f"did you mean `{near}`?" if near else f"`lambdagent inspect` shows the keys; {_LITERALS}"
        raise ValueError(f"the printed model has no `{name}` there; {advice}")
    return keys[name].shape


def _check_call(name: str, count: int) -> None:
    table: dict[str, Any] = vars(Functions)["FUNCTION_TABLE"]
    if name not in table:
        near = near_match(name, table)
        raise ValueError(f"JMESPath has no function `{name}`" + (f"; did you mean `{near}`?" if near else ""))
    signature = table[name]["signature"]
    if count < len(signature) or (count > len(signature) and not signature[-1].get("variadic")):
        raise ValueError(f"`{name}` takes {len(signature)} argument(s), not {count}")
