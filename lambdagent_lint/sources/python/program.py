"""A project's Python code, evaluated without running it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial

from ...model import Span
from ..files import File
from ..imports import ImportIndex, in_package
from ..nodes import Map, Node, Scalar, Seq, text_of
from ..text import SourceError
from ..versions import Pins
from ..workspace import Workspace
from .alternatives import both
from .calls import call, enter
from .definitions import Annotation, Class, Function
from .expressions import EXPRESSIONS
from .guesses import run_uncalled
from .library import load_document
from .machine import Machine
from .modules import Importer
from .objects import attribute
from .statements import STATEMENTS
from .values import Call, OneOf, Part, Return, Trace, maybe, short_name

# What a framework's name means while the code is evaluated: a constant's value, or a function that is given
# each call or use as a decorator, and returns its result (None for the call itself).
Builtin = Callable[["Program", Call], Node | None] | str | int


class Program:
    def __init__(
        self,
        workspace: Workspace,
        root: str,
        index: ImportIndex,
        frameworks: Mapping[str, Collection[str]],
        pins: Pins,
        builtins: Mapping[str, Builtin],
    ) -> None:
        named = {_split(name): builtin for name, builtin in builtins.items()}
        self._builtins = {name: builtin for name, builtin in named.items() if callable(builtin)}
        constants = {name: value for name, value in named.items() if not callable(value)}
        self._machine = m = Machine({**EXPRESSIONS, **STATEMENTS}, call, self._builtin)
        m.importer = Importer(m, workspace, root, index, frameworks, pins, constants)
        self._workspace, self._index = workspace, index
        self._by_name: dict[str, list[Call]] = defaultdict(list)

    def run(self, files: Sequence[File], signs: tuple[str, ...] = ("",)) -> None:
        """Evaluate the files' module bodies, then their `__main__` blocks, then what is still uncalled.

        Only functions whose text holds one of the `signs` are followed.
        """
        m, paths = self._machine, {file.path for file in files}
        m.importer.eager = set(files)
        if "" not in signs:
            m.matters = cache(partial(_holds, signs))
        for file in files:
            m.importer.load(m.importer.module_of(file))
        for scope, body in m.importer.mains:
            if scope.syntax.path in paths:
                with m.apart(Trace(), scope, scope.module.span):
                    m.run(body)
        run_uncalled(m, lambda function: function.span.path in paths and m.matters(function))
        maybe_set: dict[str, frozenset[str]] = defaultdict(frozenset)
        setters = {name: filter(None, map(self._workspace.file, at)) for name, at in m.set_on_any.items()}
        for name, reached in self._index.loaded_with(setters, files).items():
            for file in reached:
                maybe_set[file.path] |= {name}
        for trace in m.traces:
            for made in () if trace.superseded else trace.calls:
                made.maybe_set = maybe_set[made.span.path]
                self._by_name[f".{made.method}" if made.method else short_name(made.name)].append(made)

    @property
    def refusals(self) -> list[SourceError]:
        return self._machine.refusals

    def calls(self, packages: str | Iterable[str], *names: str) -> list[Call]:
        """The calls of these short names from the packages, in order; instances of subclasses too."""
        patterns = [packages] if isinstance(packages, str) else list(packages)
        found = (made for name in names for made in self._by_name.get(name, ()))
        return sorted(
            (c for c in found if any(in_package(c.name, p) for p in patterns)), key=lambda c: c.order
        )

    def method_calls(self, *methods: str) -> list[Call]:
        """The calls of these methods on anything, known or not, in order."""
        return sorted(
            (c for method in methods for c in self._by_name.get(f".{method}", ())), key=lambda c: c.order
        )

    def is_framework(self, dotted: str) -> bool:
        return self._machine.importer.is_framework(dotted)

    def classes(self) -> list[Class]:
        return list({cls.span: cls for cls in self._machine.classes}.values())

    def missing_keys(self) -> list[Part]:
        """The places where code looks up a key that a fully known mapping does not have."""
        traces = (trace for trace in self._machine.traces if not trace.superseded)
        return [
            part
            for trace in traces
            for part in trace.reads
            if isinstance(part.base, Map) and part.base.complete
        ]

    def trace(
        self, function: Node, *args: Node, keywords: Mapping[str, Node] | None = None, at: Call | None = None
    ) -> Trace | None:
        """What a function of the project does with these arguments, which are usually `Symbol`s.

        Further parameters are unknown unless they have a default. `at` is the call that is handed the
        function, since a notebook may give a name another value later. None if it is no such function.
        """
        if not (callee := self.function(function)):
            return None
        m, span = self._machine, callee.span
        as_of = (at.order if at else callee.order) if span.path.endswith(".ipynb") else None
        arguments = (*args, *(keywords or {}).values())
        trace = Trace(arguments, conditions=(*callee.branches, maybe(span)), private=True, as_of=as_of)
        given = Map(span)
        for name, value in (keywords or {}).items():
            given.put(Scalar(name, span), value)
        with m.apart(trace, callee.scope, span):
            frame = enter(m, callee, Seq(args, span), given, span)
            trace.returns, trace.yields = list(_each_way(frame.returns)), list(_each_way(frame.yields))
        return trace

    def function(self, node: Node | None) -> Function | None:
        """The function of the project that calling a value runs."""
        if (
            isinstance(node, Call)
            and node.cls
            and isinstance(method := node.cls.member("__call__"), Function)
        ):
            return method.bind(node)
        return node if isinstance(node, Function) else None

    def annotation(self, annotation: Annotation) -> Node:
        """An annotation as a value: `list[str]` is a `Part`, `A | None` a `Call`, a class a `Class`."""
        m, value = self._machine, Node(annotation.span)
        with m.apart(Trace(private=True, as_of=annotation.order), annotation.scope, annotation.span):
            value = m.eval(annotation.expression)
            if (text := text_of(value)) and text.isidentifier():
                value = m.lookup(text, value.span) or Node(value.span)
        return Node(value.span) if text_of(value) else value

    def attribute(self, base: Node, name: str) -> Node:
        """`base.name`. A method comes bound to its instance."""
        return attribute(self._machine, base, Scalar(name, base.span), base.span)

    def invoke(self, function: Node, *args: Node) -> Node:
        """For a `Builtin`: call a value as the framework would, as a part of the code being evaluated."""
        return self._machine.invoke(function, function.span, *args)

    def load(self, file: File) -> Node | None:
        """For a `Builtin`: a YAML or JSON file as the data that code gets by loading it."""
        return load_document(self._machine, file)

    def resolve(self, module: str | File, name: str, folder: str = "") -> Node | None:
        """A name in a file, or in the module that an import from `folder` finds; None if it is not there."""
        importer = self._machine.importer
        found = importer.module_of(module) if isinstance(module, File) else importer.find(module, folder)
        return importer.own(found, name, Span(folder)) if found else None

    def _builtin(self, made: Call) -> Node | None:
        builtin = self._builtins.get((self._machine.importer.package_of(made.name), short_name(made.name)))
        return builtin(self, made) if builtin else None


def _holds(signs: tuple[str, ...], function: Function) -> bool:
    lines = function.scope.syntax.code.lines[function.syntax.lineno - 1 : function.syntax.end_lineno]
    return any(map("\n".join(lines).__contains__, signs))


def _split(name: str) -> tuple[str, str]:
    package, _, short = name.partition(":")
    return package, short


def _each_way(ways: list[Return]) -> Iterator[Return]:
    for way in ways:
        if isinstance(way.value, OneOf):
            for option, path in zip(way.value.options, way.value.paths, strict=True):
                conditions = both(way.conditions, path)
                yield way._replace(value=option, conditions=conditions)
        else:
            yield way
