"""A project as `ast` and PyYAML see it. Nothing here comes from the linter, which is what gets measured."""

import ast
import json
import os
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import yaml

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_PACKAGES = {
    "crewai": "crewai",
    "langgraph": "langgraph",
    "langchain": r"langchain\w*",
    "autogen": r"autogen(_agentchat|_ext)?",
    "openai-agents": "agents",
    "adk": r"google\.adk",
}
_MAGIC = re.compile(r"^([ \t]*)(?:[%!]|pip ).*", re.M)


class Place(NamedTuple):
    """A stretch of a file's text, by offsets."""

    file: "File"
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.file.text[self.start : self.end]

    @property
    def lines(self) -> range:
        first = self.file.text.count("\n", 0, self.start) + 1
        return range(first, first + self.text.rstrip().count("\n") + 1)

    def find(self, pattern: str) -> list["Place"]:
        """Where the last group of a pattern stands in it, or the whole pattern if it has none."""
        spans = (found.span(found.re.groups) for found in re.finditer(pattern, self.text))
        return [Place(self.file, self.start + start, self.start + end) for start, end in spans]

    def blank(self, text: str = "") -> "Edit":
        """An edit that puts `text` here and keeps the lines below where they are."""
        return self, text + "\n" * self.text.count("\n")


Edit = tuple[Place, str]


@dataclass
class Site:
    """A fault that can be planted: one word to misspell, or edits to one file."""

    framework: str
    kind: str
    form: str
    rules: str  # those that fit, with spaces between
    change: Place | list[Edit]
    right: Iterable[Place] = ()  # where a finding may stand, besides the changed lines


def swap(first: Place, second: Place) -> list[Edit]:
    return [(first, second.text), (second, first.text)]


class File:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = path.read_text("utf-8-sig", "replace")

    def saved(self, text: str) -> str:
        """What the linter is given for this text."""
        return text


class Data(File):
    """A YAML or JSON file."""

    @cached_property
    def root(self) -> yaml.Node | None:
        with suppress(yaml.YAMLError):
            return yaml.compose(self.text, yaml.CSafeLoader)
        return None

    def at(self, node: yaml.Node) -> Place:
        last = node
        while isinstance(last, yaml.CollectionNode) and not last.flow_style:  # its mark runs on to the next
            last = last.value[-1][1] if isinstance(last, yaml.MappingNode) else last.value[-1]
        start, end = node.start_mark.index, last.end_mark.index
        return Place(self, start, start + len(self.text[start:end].rstrip()))


def pairs(node: yaml.Node | None) -> list[tuple[yaml.Node, yaml.Node]]:
    return node.value if isinstance(node, yaml.MappingNode) else []


def items(node: yaml.Node | None) -> list[yaml.Node]:
    return node.value if isinstance(node, yaml.SequenceNode) else []


def get(node: yaml.Node | None, *keys: str) -> yaml.Node | None:
    for key in keys:
        node = next((value for name, value in reversed(pairs(node)) if name.value == key), None)
    return node


def scalar(node: yaml.Node | None, *keys: str) -> str:
    found = get(node, *keys)
    return found.value if isinstance(found, yaml.ScalarNode) else ""


def mappings(node: yaml.Node | None) -> Iterator[yaml.Node]:
    if isinstance(node, yaml.MappingNode):
        yield node
    for child in [*items(node), *(value for _, value in pairs(node))]:
        yield from mappings(child)


class Code(File):
    """A Python file, or the code cells of a notebook one after another."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._cells = [self.text]
        if path.suffix == ".ipynb":
            cells = []
            with suppress(ValueError, KeyError):
                cells = [cell for cell in json.loads(self.text)["cells"] if cell["cell_type"] == "code"]
            self._cells = ["".join(cell["source"]).replace("\r", "") + "\n" for cell in cells]
            self.text = "".join(self._cells)

    def saved(self, text: str) -> str:
        """A notebook is laid out so that each line of its code is that line of the file."""
        if self.path.suffix != ".ipynb":
            return text
        lines = iter(text.split("\n"))
        sources = (
            ",\n".join(json.dumps(next(lines) + "\n") for _ in range(cell.count("\n")))
            for cell in self._cells
        )
        return '{"cells": [' + ",\n".join(f'{{"cell_type": "code", "source": [{s}]}}' for s in sources) + "]}"

    @cached_property
    def tree(self) -> ast.Module:
        body, before = [], 0
        for cell in self._cells:
            for attempt in (cell, _MAGIC.sub(r"\1pass", cell)):
                with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
                    body += ast.parse("\n" * before + attempt).body
                    break
            before += cell.count("\n")
        return ast.Module(body, [])

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    def nodes(self, *types: type) -> list:
        return sorted((node for node in self.parents if isinstance(node, types)), key=position)

    def around(self, node: ast.AST, *types: type) -> ast.AST | None:
        while (node := self.parents.get(node)) and not isinstance(node, types):
            pass
        return node

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    def _offset(self, line: int, column: int) -> int:
        start = self._starts[line - 1]
        return start + len(self.text[start : self._starts[line]].encode()[:column].decode())

    def at(self, node: ast.AST) -> Place:
        start = self._offset(node.lineno, node.col_offset)
        if decorators := getattr(node, "decorator_list", None):
            start = self.at(decorators[0]).start - 1
        return Place(self, start, self._offset(node.end_lineno, node.end_col_offset))

    def word(self, node: ast.Constant | ast.keyword) -> Place:
        """The inside of a string, or the name of a keyword argument."""
        place = self.at(node)
        if isinstance(node, ast.keyword):
            return place._replace(end=place.start + len(node.arg))
        return place._replace(start=place.start + 1, end=place.end - 1)

    def without(self, first: ast.AST, last: ast.AST | None = None) -> Edit:
        """The edit that drops an argument or an entry, with its comma."""
        end = self.at(last or first).end
        comma = re.compile(r"(\s*,)?").match(self.text, end)
        return Place(self, self.at(first).start, comma.end()).blank()

    @cached_property
    def _bindings(self) -> dict[tuple[ast.AST | None, str], list[ast.AST]]:
        found = defaultdict(list)
        for node in self.nodes(ast.Name, ast.Attribute, ast.arg, ast.alias, ast.ClassDef, *FUNCTIONS):
            if isinstance(getattr(node, "ctx", ast.Store()), ast.Store):
                name = (
                    getattr(node, "asname", None) or getattr(node, "name", None) or getattr(node, "arg", "")
                )
                scope = (
                    None if isinstance(node, ast.Attribute) else self.around(node, ast.ClassDef, *FUNCTIONS)
                )
                found[scope, name or ast.unparse(node)].append(node)
        return found

    def value(self, node: ast.AST | None) -> ast.AST | None:
        """What a name was last bound to above, in the nearest scope that binds it; otherwise the node."""
        if not isinstance(node, ast.Name | ast.Attribute):
            return node
        name, own = ast.unparse(node), self.around(node, *FUNCTIONS)
        scope = own
        while scope and (scope, name) not in self._bindings:
            scope = self.around(scope, *FUNCTIONS)
        bound = self._bindings.get((scope, name), [])
        above = [b for b in bound if b.lineno < self.around(node, ast.stmt).lineno]
        if not (bound := above or (bound if scope is not own else [])):
            return node
        if isinstance(parent := self.parents[bound[-1]], ast.Assign | ast.AnnAssign):
            return parent.value
        return bound[-1]

    def origin(self, node: ast.AST) -> str:
        """The dotted name that an imported name stands for."""
        if isinstance(node, ast.Subscript):
            return self.origin(node.value)
        if isinstance(node, ast.Attribute):
            return (base := self.origin(node.value)) and f"{base}.{node.attr}"
        if isinstance(node, ast.Name) and isinstance(alias := self.value(node), ast.alias):
            source = self.parents[alias]
            if isinstance(source, ast.ImportFrom):
                return f"{'.' * source.level}{source.module}.{alias.name}"
            return alias.name
        return "google" if isinstance(node, ast.Name) and node.id == "google" else ""

    @cached_property
    def _framework_calls(self) -> list[tuple[str, str, ast.Call]]:
        if not re.search(rf"(import|from) ({'|'.join(_PACKAGES.values())})\b", self.text):
            return []
        origins = ((self.origin(call.func), call) for call in self.nodes(ast.Call))
        return [
            (framework, origin.rpartition(".")[2], call)
            for origin, call in origins
            for framework, package in _PACKAGES.items()
            if re.match(package + r"\.", origin)
        ]

    def calls(self, framework: str, names: str) -> list[ast.Call]:
        """The calls of names that are imported from a framework."""
        return [c for own, name, c in self._framework_calls if own == framework and name in names.split()]

    def methods(self, names: str, on: ast.AST | None = None) -> list[ast.Call]:
        """The calls of these methods; with `on`, those made on the value of that expression."""
        return [
            call
            for call in self.nodes(ast.Call)
            if isinstance(call.func, ast.Attribute)
            and call.func.attr in names.split()
            and (on is None or self.value(call.func.value) is on)
        ]


def position(node: ast.AST) -> tuple[int, int]:
    return node.lineno, node.col_offset


def last_name(node: ast.AST | None) -> str:
    """`c` for `c`, `a.b.c` and `a.c()`."""
    node = node.func if isinstance(node, ast.Call) else node
    return getattr(node, "id", None) or getattr(node, "attr", "")


def string(node: ast.AST | None) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def elements(node: ast.AST | None) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.List | ast.Tuple) else []


def entries(node: ast.AST | None) -> list[tuple[ast.expr, ast.expr]]:
    """Those of a dict that is written out in full."""
    whole = isinstance(node, ast.Dict) and all(node.keys)
    return list(zip(node.keys, node.values, strict=True)) if whole else []


def argument(call: ast.AST | None, name: str, index: int | None = None) -> ast.expr | None:
    if not isinstance(call, ast.Call):
        return None
    positional = call.args[index] if index is not None and index < len(call.args) else None
    return next((keyword.value for keyword in call.keywords if keyword.arg == name), positional)


class Project:
    def __init__(self, folder: str) -> None:
        self.folder = Path(folder).resolve()
        paths = []
        for top, folders, names in os.walk(self.folder):
            folders[:] = sorted(
                f for f in folders if f[0] != "." and f not in ("node_modules", "site-packages")
            )
            paths += [Path(top, name) for name in sorted(names) if Path(top, name).is_file()]
        self.code = [Code(path) for path in paths if path.suffix in (".py", ".ipynb")]
        self.data = {path: Data(path) for path in paths if path.suffix in (".yml", ".yaml", ".json")}

    def calls(self, framework: str, names: str) -> Iterator[tuple[Code, ast.Call]]:
        """A project that has a module `agents` with a class `Agent` does not mean OpenAI's, unless it
        has the `Runner` too: then it is the SDK."""
        own = (c for c in self.code if "agents" in (c.path.stem, c.path.parent.name))
        classes = {name for c in own for name in re.findall(r"^class (Agent|Runner)\b", c.text, re.M)}
        if framework == "openai-agents" and classes == {"Agent"}:
            return iter(())
        return ((code, call) for code in self.code for call in code.calls(framework, names))

    def mentioning(self, text: str) -> list[Data]:
        return [data for data in self.data.values() if text in data.text]

    def definition(self, code: Code, node: ast.AST | None) -> tuple[Code, ast.AST] | None:
        """The function or class that a name means: the file's own, or the only one near it of that name."""
        found, kinds = code.value(node), (ast.ClassDef, *FUNCTIONS)
        if isinstance(found, kinds):
            return code, found
        if not isinstance(found, ast.alias | ast.Attribute):
            return None
        name = getattr(found, "name", None) or found.attr
        written = re.compile(rf"(def|class) {re.escape(name)}\b")
        module = (
            code.origin(node).split(".")[-2]
            if isinstance(found, ast.alias) and code.origin(node).count(".")
            else None
        )
        near = [
            (other, definition)
            for other in self.code
            if other.path.is_relative_to(code.path.parent.parent) and written.search(other.text)
            if other is code or other.path.suffix == ".py"
            if module in (None, other.path.stem, other.path.parent.name)
            for definition in other.nodes(*kinds)
            if definition.name == name
        ]
        return near[0] if len(near) == 1 else None
