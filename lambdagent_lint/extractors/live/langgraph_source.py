"""Finds the source of a running function, and the values that it holds."""

import inspect
import os
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from importlib import import_module
from typing import Any

from ...sources.discovery import project_root
from ...sources.nodes import Node, Seq, text_of
from ...sources.workspace import Workspace
from ..code import Call, Function
from ..langgraph import LangGraphLowering
from ..langgraph.blueprint import FRAMEWORK
from ..langgraph.builder import WIRING
from ..project import Project


def function_of(runnable: Any) -> Any:
    """The Python callable inside a Runnable or a tool; None if it wraps none."""
    functions = (getattr(runnable, name, None) for name in ("func", "afunc", "coroutine"))
    return next((function for function in functions if callable(function)), None)


def _plain(function: Any) -> Any:
    """The `def` or lambda behind a partial, a method, a callable object or a decorator."""
    while isinstance(function, partial):
        function = function.func
    if not inspect.isroutine(function):
        function = type(function).__call__
    function = inspect.unwrap(getattr(function, "__func__", function))
    return function if inspect.isfunction(function) else None


def values_used(function: Any) -> dict[str, Any]:
    """What a function's code can name: its closure, globals and bound arguments, and attributes of `self`."""
    if not (plain := _plain(function)):
        return {}
    names = plain.__code__.co_names
    values = {name: plain.__globals__[name] for name in names if name in plain.__globals__}
    for name, cell in zip(plain.__code__.co_freevars, plain.__closure__ or (), strict=True):
        try:
            values[name] = cell.cell_contents
        except ValueError:  # it has no value yet
            continue
    if isinstance(function, partial):
        values |= {str(place): value for place, value in enumerate(function.args)} | function.keywords
    owner = getattr(getattr(function, "__self__", function), "__dict__", {})
    return values | {name: owner[name] for name in names if name in owner}


def _is_own(path: str) -> bool:
    return path.endswith(".py") and not {"site-packages", "dist-packages"} & set(path.split(os.sep))


class Sources:
    """The user's files behind some Runnables, read as the linter reads them."""

    def __init__(self, runnables: Iterable[Any]) -> None:
        plains = filter(None, (_plain(function) for r in runnables if (function := function_of(r))))
        paths = sorted(filter(_is_own, {os.path.abspath(plain.__code__.co_filename) for plain in plains}))
        workspace = Workspace()
        root = project_root(workspace, paths[0]) if paths else workspace.base
        loaded = (
            vars(module).get("__file__") for module in list(sys.modules.values()) if inspect.ismodule(module)
        )
        near = {
            path for path in loaded if paths and path and path.startswith(root + os.sep) and _is_own(path)
        }
        targets, partners = (
            list(filter(None, map(workspace.file, p))) for p in (paths, sorted(near - set(paths)))
        )
        # Plugins are found by the host, which stands above this package.
        extractors = import_module("lambdagent_lint.plugins").default_registry().extractors
        self._project = Project.of_files(workspace, root, targets, partners, list(extractors.values()))
        lowering = self._project.lowering(extractors[FRAMEWORK])
        assert isinstance(lowering, LangGraphLowering)
        self.lowering = lowering
        self._given: dict[str, list[tuple[Call, Node, Function]]] = {}
        for call in self._project.python.method_calls(*WIRING):
            for value in _arguments([*call.args.items, *(e.value for e in call.kwargs.entries.values())]):
                if function := self._project.python.function(value):
                    self._given.setdefault(function.name, []).append((call, value, function))

    def find(self, runnable: Any, node: str) -> Node | None:
        """The reader's value for the function of a node, or of a router that follows it."""
        function = function_of(runnable)
        if not (plain := function and _plain(function)):
            return None
        code = plain.__code__
        path, last = os.path.abspath(code.co_filename), max(line or 0 for _, _, line in code.co_lines())

        def is_it(found: Function) -> bool:
            return found.span.path == path and code.co_firstlineno <= found.span.line <= last

        if inspect.isfunction(function) and plain.__qualname__.isidentifier() and _is_own(path):
            file = self._project.file(path)
            found = self._project.python.resolve(file, plain.__name__) if file else None
            return found if isinstance(found, Function) and is_it(found) else None
        given = [(call, value) for call, value, found in self._given.get(code.co_name, ()) if is_it(found)]
        named = [(call, value) for call, value in given if text_of(call.argument(0)) == node] or given
        # One `def` gives closures that hold different values, and we cannot tell which of them this is.
        return named[0][1] if len(named) == 1 else None


def _arguments(values: Iterable[Node], depth: int = 3) -> Iterator[Node]:
    for value in values:
        yield value
        if depth and isinstance(value, Seq):
            yield from _arguments(value.items, depth - 1)
        elif depth and isinstance(value, Call) and value.name.endswith(".RunnableLambda"):
            yield from value.args.items
