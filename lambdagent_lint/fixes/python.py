"""Edits of Python, in a file or in the cells of a notebook."""

import ast
import json
import keyword
import re
import warnings
from collections.abc import Iterator

from ..changes import Change, Insert, Rename
from ..model import Span
from ..sources.python.syntax import Syntax
from ..sources.text import Source
from .edits import Splice, line_end
from .layout import Item, Layout, Shape

# In a notebook: the gap between two strings of a cell, or one character as JSON spells it.
_SAVED = re.compile(r'("\s*,\s*")|\\u[dD][89abAB]..\\u....|\\u....|\\.|.', re.S)


def python_splices(source: Source, change: Change) -> list[Splice]:
    start, end = source.offsets(change.at)
    if not source.path.endswith(".ipynb"):
        found = _Expression(source.text[start:end], line_end(source, change.at.line)).splices(change)
        return [Splice(start + s.start, start + s.end, s.text) for s in found]
    saved = list(_SAVED.finditer(source.text, start, end))
    gap = next((match[1] for match in saved if match[1]), "")
    characters = [match for match in saved if not match[1]]
    offsets = [start, *(match.end() for match in characters)]
    try:
        code = json.loads('"{}"'.format("".join(match[0] for match in characters)))
    except ValueError:
        return []
    return [
        Splice(offsets[s.start], offsets[s.end], f"\\n{gap}".join(map(escaped, s.text.split("\n"))))
        for s in _Expression(code, "\n").splices(change)
    ]


def escaped(code: str) -> str:
    """Code as it stands in a notebook."""
    return json.dumps(code, ensure_ascii=False)[1:-1]


class _Expression(Layout):
    """The text of one literal, keyword, list, dict or call."""

    def __init__(self, text: str, newline: str) -> None:
        super().__init__(text, newline)
        self._quote = "'" if text.count("'") > text.count('"') else '"'
        self._syntax = Syntax(Source("", f"({text})"), [])

    def splices(self, change: Change) -> list[Splice]:
        if isinstance(change, Rename) and self.text.isidentifier():
            return [Splice(0, len(self.text), change.name)] if _is_name(change.name) else []
        try:
            with warnings.catch_warnings(action="ignore"):
                node = ast.parse(self._syntax.source.text, mode="eval").body
            if isinstance(change, Insert):
                return self.insert(self._shape(node), change) if all(map(_is_name, change.keys[:1])) else []
            old = ast.literal_eval(node)
        except (SyntaxError, ValueError, TypeError):
            return []
        if "\n" in self.text or "\r" in self.text:  # it may hold a comment
            return []
        value = change.name if isinstance(change, Rename) else change.value
        if isinstance(old, str) and type(value) in (int, float):
            value = str(value)
        return [Splice(0, len(self.text), self.spell(value))]

    def spell(self, value: object) -> str:
        if isinstance(value, dict):
            return "{" + ", ".join(f"{self.spell(k)}: {self.spell(v)}" for k, v in value.items()) + "}"
        if isinstance(value, list):
            return f"[{', '.join(map(self.spell, value))}]"
        if isinstance(value, str) and self._quote not in value:
            return self._quote + repr(value)[1:-1] + self._quote
        return repr(value)

    def entry(self, shape: Shape, key: str, value: object) -> str:
        return f"{key}={self.spell(value)}" if shape.kind == "call" else super().entry(shape, key, value)

    def _shape(self, node: ast.expr | ast.keyword, outermost: bool = True) -> Shape:
        start, end = self._syntax.source.offsets(self._syntax.span(node))
        shape = Shape("other", start - 1, end - 1)
        if isinstance(node, ast.Constant) and node.value is None:
            shape.kind = "null"
        elif isinstance(node, ast.List):
            shape.kind, shape.items = "list", [self._item(None, item, item) for item in node.elts]
        elif isinstance(node, ast.Dict):
            keys = [key.value if isinstance(key, ast.Constant) else None for key in node.keys]
            if None not in keys:
                pairs = zip(keys, node.keys, node.values, strict=True)
                shape.kind, shape.items = "map", [self._item(str(k), at or v, v) for k, at, v in pairs]
        elif isinstance(node, ast.Call) and (outermost or getattr(node.func, "id", "") == "dict"):
            items = [self._item(None, argument, argument) for argument in node.args]
            items += [self._item(named.arg, named, named.value) for named in node.keywords]
            shape.kind, shape.items = "call", sorted(items, key=lambda item: item.start)
            shape.partial = (
                any(named.arg is None for named in node.keywords)
                or any(isinstance(argument, ast.Starred | ast.GeneratorExp) for argument in node.args)
                or (bool(node.args) and not outermost)
            )
        return shape

    def _item(self, key: str | None, first: ast.expr | ast.keyword, value: ast.expr) -> Item:
        start = self._syntax.source.offsets(self._syntax.span(first))[0] - 1
        return Item(key, start, self._shape(value, outermost=False))


def _is_name(word: str) -> bool:
    return word.isidentifier() and not keyword.iskeyword(word)


def variables(syntax: Syntax) -> Iterator[tuple[Span, str, list[ast.stmt] | None]]:
    """Each literal, list or dict that is given a name: its span, the name, and the function that owns it.

    A list or dict comes with no name, since its keys tell its settings apart.
    """
    stack: list[tuple[ast.AST, list[ast.stmt] | None]] = [(statement, None) for statement in syntax.body]
    while stack:
        node, body = stack.pop()
        named: list[tuple[str, ast.expr | None, list[ast.stmt] | None]] = []
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            body, given = node.body, node.args
            defaults = zip(reversed(given.posonlyargs + given.args), reversed(given.defaults), strict=False)
            named = [
                (a.arg, d, body)
                for a, d in (*defaults, *zip(given.kwonlyargs, given.kw_defaults, strict=True))
            ]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                named.append((name_of(target), node.value, body if isinstance(target, ast.Name) else None))
        for name, value, scope in named:
            if isinstance(value, ast.Constant | ast.UnaryOp):
                yield syntax.span(value), name, scope
            elif isinstance(value, ast.List | ast.Tuple | ast.Set | ast.Dict):
                yield syntax.span(value), "", scope
        stack += [(child, body) for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr)]


def name_of(node: ast.AST) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def reads(body: list[ast.stmt]) -> Iterator[str]:
    """The name of each variable or attribute that is read."""
    for statement in body:
        for node in ast.walk(statement):
            if isinstance(getattr(node, "ctx", None), ast.Load):
                yield name_of(node)
