"""The strings of a Python file, each with the name that it is given."""

import ast
import re
from bisect import bisect_left
from collections.abc import Iterator

from ..nodes import Scalar
from .syntax import Syntax


def named_strings(syntax: Syntax, sign: str) -> Iterator[tuple[str, Scalar]]:
    """The strings on lines that match `sign`, each with its variable, keyword or key. No docstrings."""
    code = syntax.code
    lines = [code.span(found.start(), found.start()).line for found in re.finditer(sign, code.text)]
    for key, node in _named_constants(syntax.body, lines) if lines else ():
        span = syntax.span(node)
        yield key, Scalar(node.value, span, span)


def _named_constants(body: list[ast.stmt], lines: list[int]) -> Iterator[tuple[str, ast.Constant]]:
    stack: list[tuple[str, ast.AST | None]] = [("", statement) for statement in body]
    while stack:
        key, node = stack.pop()
        if isinstance(node, ast.stmt | ast.expr) and not getattr(node, "decorator_list", None):
            after = bisect_left(lines, node.lineno)
            if after == len(lines) or lines[after] > (node.end_lineno or 0):
                continue
        if isinstance(node, ast.Constant):
            if isinstance(node.value, str):
                yield key, node
        elif isinstance(node, ast.keyword):
            stack.append((node.arg or "", node.value))
        elif isinstance(node, ast.Dict):
            stack += [(_label(name), value) for name, value in zip(node.keys, node.values, strict=True)]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            stack.append(
                (_label(node.targets[0] if isinstance(node, ast.Assign) else node.target), node.value)
            )
        elif (
            isinstance(node, ast.Call)
            and len(node.args) == 2
            and _label(node.func) in ("getenv", "get", "setdefault")
        ):
            stack.append((_label(node.args[0]), node.args[1]))
        elif node and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            stack += [("", child) for child in ast.iter_child_nodes(node)]


def _label(node: ast.expr | None) -> str:
    if isinstance(node, ast.Subscript):
        node = node.slice
    return str(getattr(node, "id", None) or getattr(node, "attr", None) or getattr(node, "value", ""))
