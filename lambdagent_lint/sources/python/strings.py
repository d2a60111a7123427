"""The strings of a Python file, each with the name that it is given."""

import ast
from collections.abc import Iterator

from ..nodes import Scalar
from .syntax import Syntax


def named_strings(syntax: Syntax) -> Iterator[tuple[str, Scalar]]:
    """Each string but the docstrings, with its variable, keyword or key, or else ""."""
    for key, node in _named_constants(syntax.body):
        span = syntax.span(node)
        yield key, Scalar(node.value, span, span)


def _named_constants(body: list[ast.stmt]) -> Iterator[tuple[str, ast.Constant]]:
    stack: list[tuple[str, ast.AST | None]] = [("", statement) for statement in body]
    while stack:
        key, node = stack.pop()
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
