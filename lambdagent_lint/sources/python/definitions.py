"""The modules, classes and functions of the project, and the scopes that their names live in."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterator
from copy import copy
from functools import cached_property
from typing import NamedTuple

from ...model import Span
from ..files import File
from ..nodes import Container, Map, Node
from .syntax import Syntax
from .values import Call, External, Part, Path, name_in

FunctionSyntax = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

_MUTATORS = r"\.(?:append|extend|insert|add|update|setdefault|pop|remove|clear)\("
_CHANGE = re.compile(
    rf"(?:{_MUTATORS}|\[[^\n]{{0,200}}\] *[-+]?=(?!=)| *[-+|]=|(?P<assigned> *(?::[^=\n]{{1,200}})?=(?!=)))"
)
_CHANGED_NAME = re.compile(rf"(?<![\w.])(\w++)(?:{_MUTATORS}|\[[^=]{{0,200}}\] *=(?!=))")


class Module(Node):
    """A file of the project, or a folder with no `__init__.py`."""

    def __init__(self, name: str, file: File | None, folder: str | None) -> None:
        self.span = Span(file.path if file else "")
        self.name = name
        self.file = file
        self.folder = folder  # where its submodules are
        self.scope: Scope | None = None  # None until it runs
        self._unsteady: dict[str, bool] = {}
        self.stars: list[Node] = []

    def is_unsteady(self, name: str) -> bool:
        """Whether some code in the file changes a name or an attribute, judged from the text."""
        if name not in self._unsteady:
            text = self.file.text if self.file else ""
            uses = [use for start in _words(text, name) if (use := _CHANGE.match(text, start + len(name)))]
            assigned = [use for use in uses if use["assigned"] and text[use.start() - len(name) - 1] == "."]
            rebound = any(name in re.findall(r"\w+", names) for names in self._rebound)
            self._unsteady[name] = rebound or len(assigned) > 1 or any(not use["assigned"] for use in uses)
        return self._unsteady[name]

    @cached_property
    def _rebound(self) -> list[str]:
        text = self.file.text if self.file else ""
        return [*re.findall(r"global +([\w, ]+)", text), *re.findall(r"nonlocal +([\w, ]+)", text)]


def _words(text: str, word: str) -> Iterator[int]:
    """Where a word starts. A search for a plain string is many times quicker than one for a pattern."""
    start = text.find(word)
    while start >= 0:
        if not text[start - 1 : start].isalnum() and text[start - 1 : start] != "_":
            yield start
        start = text.find(word, start + 1)


class Scope:
    __slots__ = ("earlier", "function", "module", "outer", "parameters", "parent", "syntax", "values")

    def __init__(self, module: Module, syntax: Syntax, parent: Scope | None = None) -> None:
        self.module = module
        self.syntax = syntax
        self.parent = parent
        self.values: dict[str, Node] = {}
        self.function: Function | None = None
        self.parameters: set[str] = set()
        self.outer: dict[str, Scope] = {}  # where `global` and `nonlocal` names live
        self.earlier: dict[str, list[tuple[int, Node]]] = {}  # a module's old values, with when each ended

    def holding(self, name: str) -> Scope | None:
        scope: Scope | None = self
        while scope and name not in scope.values:
            scope = scope.parent
        return scope

    def child(self) -> Scope:
        return Scope(self.module, self.syntax, self)


class Annotation(NamedTuple):
    """Evaluated only on request, by `Program.annotation`."""

    expression: ast.expr
    scope: Scope
    order: int

    @property
    def span(self) -> Span:
        return self.scope.syntax.span(self.expression)


class Parameter(NamedTuple):
    name: str
    span: Span
    annotation: Annotation | None
    required: bool
    kind: str  # "positional", "keyword", "*" or "**"


class Function(Node):
    """A function, method or lambda. One with `bound` arguments is a copy, and `origin` is the function."""

    def __init__(self, syntax: FunctionSyntax, scope: Scope, order: int) -> None:
        self.syntax = syntax
        self.scope = scope
        self.order = order
        self.name = getattr(syntax, "name", "<lambda>")
        self.span = (
            scope.syntax.word(syntax, self.name) if hasattr(syntax, "name") else scope.syntax.span(syntax)
        )
        self.origin = self
        self.branches: Path = ()  # the `if` arms that define it, which hold whenever it runs
        self.shown = self  # whose name and signature it has, after `functools.wraps`
        self.owner: Class | None = None
        self.decorators: list[Call] = []  # those from outside the project, innermost first
        self.attributes = Map(self.span)  # those that were assigned to it
        self.binding = "instance"  # or "static", "class", "property"
        self.memoized = False  # with no arguments it runs once for each instance
        self.called_at: dict[Span, Path] = {}  # where and when the project calls it, if it has decorators
        self.results: dict[Node | None, Node] = {}
        self.defaults: dict[str, Node] = {}
        self.bound: tuple[Node, ...] = ()
        self.bound_keywords: Map | None = None

    @property
    def is_something(self) -> bool:
        return True

    @property
    def is_async(self) -> bool:
        return isinstance(self.syntax, ast.AsyncFunctionDef)

    @property
    def doc(self) -> str | None:
        syntax = self.shown.syntax
        return None if isinstance(syntax, ast.Lambda) else ast.get_docstring(syntax)

    @property
    def returns(self) -> Annotation | None:
        return self.shown._annotation(getattr(self.shown.syntax, "returns", None))

    @property
    def parameters(self) -> list[Parameter]:
        """Those that are left to pass: without `self` and what `partial` has fixed."""
        shown, spec = self.shown, self.shown.syntax.args
        listed = [(arg, "positional") for arg in [*spec.posonlyargs, *spec.args][len(self.bound) :]]
        listed += [(spec.vararg, "*")] if spec.vararg else []
        listed += [(arg, "keyword") for arg in spec.kwonlyargs]
        listed += [(spec.kwarg, "**")] if spec.kwarg else []
        return [
            Parameter(
                arg.arg,
                shown.scope.syntax.span(arg),
                shown._annotation(arg.annotation),
                arg.arg not in shown.defaults and "*" not in kind,
                kind,
            )
            for arg, kind in listed
            if not self.bound_keywords or arg.arg not in self.bound_keywords
        ]

    @property
    def is_stub(self) -> bool:
        """Whether its body is only there for a subclass to replace."""
        body = self.syntax.body
        return isinstance(body, list) and all(
            isinstance(line, ast.Pass | ast.Raise)
            or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
            for line in body
        )

    def shared_containers(self) -> Iterator[Container]:
        """The lists and dicts around it that it may change."""
        lines = self.scope.syntax.code.lines[self.syntax.lineno - 1 : self.syntax.end_lineno]
        for name in {found[1] for line in lines for found in _CHANGED_NAME.finditer(line)}:
            scope = self.scope.holding(name)
            if scope and isinstance(value := scope.values[name], Container):
                yield value

    def decorator(self, names: str | tuple[str, ...], *packages: str) -> Call | None:
        """Its decorator of one of these short names from one of the packages."""
        wanted = (names,) if isinstance(names, str) else names
        return next((call for call in self.decorators if name_in(call, *packages) in wanted), None)

    def bind(self, *arguments: Node, keywords: Map | None = None) -> Function:
        bound = copy(self)
        bound.bound = (*self.bound, *arguments)
        bound.bound_keywords = keywords or self.bound_keywords
        return bound

    def _annotation(self, expression: ast.expr | None) -> Annotation | None:
        return Annotation(expression, self.scope, self.order) if expression else None

    def __repr__(self) -> str:
        return f"Function({self.name})"


class Class(Node):
    def __init__(self, name: str, span: Span, bases: list[Node], keywords: Map, doc: str | None) -> None:
        self.span = span
        self.name = name
        self.bases = bases  # as written: `Flow[State]` is a `Part`
        self.keywords = keywords
        self.doc = doc
        self.members: dict[str, Node] = {}
        self.annotations: dict[str, tuple[Span, Annotation]] = {}  # by field, with where its name stands
        self.decorators: list[Call] = []
        self.subclasses: list[Class] = []
        self.instances: list[Call] = []
        self.on_instance: Callable[[Call], None] | None = None  # what a framework does after `__init__`
        parents = [base.base if isinstance(base, Part) and not base.is_attribute else base for base in bases]
        inherited = [cls for base in parents if isinstance(base, Class) for cls in base.lineage]
        self.lineage: list[Class] = [self, *reversed(dict.fromkeys(reversed(inherited)))]
        # Its ancestors from outside the project, and those that could not be read.
        foreign = dict.fromkeys(
            ancestor
            for base in parents
            for ancestor in (base.foreign if isinstance(base, Class) else [base])
            if name_in(ancestor, "builtins", "typing", "abc") not in ("object", "Generic", "ABC", "Protocol")
        )
        self.foreign: list[Node] = list(foreign)

    @property
    def is_something(self) -> bool:
        return True

    @property
    def fields(self) -> dict[str, tuple[Span, Annotation]]:
        return {name: field for cls in reversed(self.lineage) for name, field in cls.annotations.items()}

    def extends(self, *packages: str) -> str:
        """The short name of its first ancestor from one of the packages, or ""."""
        return next(filter(None, (name_in(base, *packages) for base in self.foreign)), "")

    @property
    def foreign_name(self) -> str:
        return next((base.name for base in self.foreign if isinstance(base, External)), "")

    def member(self, name: str, after: Class | None = None) -> Node | None:
        start = self.lineage.index(after) + 1 if after in self.lineage else 0
        return next((cls.members[name] for cls in self.lineage[start:] if name in cls.members), None)

    def methods(self) -> Iterator[tuple[str, Function]]:
        """Its own and inherited functions, in the order in which they were defined."""
        members = {name: value for cls in reversed(self.lineage) for name, value in cls.members.items()}
        return ((name, value) for name, value in members.items() if isinstance(value, Function))

    def __repr__(self) -> str:
        return f"Class({self.name})"
