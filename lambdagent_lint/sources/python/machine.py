"""The state of the static evaluation, and the steps that all parts of it share."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from ...model import Span
from ..limits import MAX_PYTHON_STEPS
from ..nodes import Map, Node, Scalar, Seq
from ..text import SourceError
from .alternatives import narrow, one_of
from .definitions import Class, Function, FunctionSyntax, Scope
from .values import Call, Computed, Condition, External, OneOf, Path, Return, Trace, implies

if TYPE_CHECKING:
    from .modules import Importer

Flow = str | None  # how a statement ends: "return", "raise", "break", "continue", or None to go on

_KEPT_CALLS = 1_000  # of code that was cut off, since lowering a call costs far more than making it


class OutOfSteps(Exception):
    pass


@dataclass
class Frame:
    """One call of a function."""

    function: Function | None = None
    in_async: bool = False  # an event loop is running in its thread
    returns: list[Return] = field(default_factory=list)
    yields: list[Return] = field(default_factory=list)
    jumps: list[tuple[str, dict[str, Node], Path]] = field(default_factory=list)  # `break` and `continue`


class Machine:
    scope: Scope
    importer: Importer

    def __init__(
        self,
        handlers: Mapping[type, Callable[[Machine, Any], Any]],
        call: Callable[[Machine, Node, Seq, Map, Span], Node],
        builtin: Callable[[Call], Node | None],
    ) -> None:
        self._handlers = handlers
        self._call = call
        self.builtin = builtin  # what an extractor makes of a call of its framework
        self.path: Path = ()
        self.within: tuple[tuple[Node, Span], ...] = ()
        self.trace = Trace()
        self.frames = [Frame()]
        self.order = self.steps = self.idle = self.try_depth = 0
        self.stored: dict[tuple[Node, tuple[str, ...]], Node] = {}  # what a trace wrote into unknown values
        self.traces: list[Trace] = []
        self.refusals: list[SourceError] = []
        self._spent: set[str] = set()  # the files that ran out of steps, and get no more
        self.steps_in: dict[str, int] = defaultdict(int)  # what the finished traces of each file took
        self.functions: list[Function] = []
        self.classes: list[Class] = []
        self.runs: dict[FunctionSyntax, list[Trace]] = defaultdict(list)
        self.matters: Callable[[Function], bool] = bool
        # The attributes that were assigned to an item that is not known, each with the files that do so.
        self.set_on_any: dict[str, set[str]] = defaultdict(set)
        self.barren: set[FunctionSyntax] = set()  # they took long, used no framework and gave no data
        self.guesses: dict[FunctionSyntax | Class, list[Trace]] = defaultdict(list)

    def eval(self, expression: ast.expr) -> Node:
        handler = self._handlers.get(type(expression))
        value: Node = handler(self, expression) if handler else Node(self.scope.syntax.span(expression))
        return value

    def run(self, statements: Iterable[ast.stmt]) -> Flow:
        for statement in statements:
            self.step()
            if (handler := self._handlers.get(type(statement))) and (flow := handler(self, statement)):
                return str(flow)
        return None

    def call(self, callee: Node, args: Seq, kwargs: Map, span: Span) -> Node:
        return self._call(self, callee, args, kwargs, span)

    def invoke(self, callee: Node, span: Span, *args: Node) -> Node:
        return self._call(self, callee, Seq(args, span), Map(span), span)

    def step(self, cost: int = 1) -> None:
        self.steps += cost
        self.idle += cost
        if self.steps > MAX_PYTHON_STEPS:
            raise OutOfSteps

    def tick(self) -> int:
        self.order += 1
        return self.order

    @contextmanager
    def apart(self, trace: Trace, scope: Scope, span: Span) -> Iterator[None]:
        """Run code on a trace and a budget of its own. At a limit it is cut off, and the file is refused."""
        names = ("scope", "path", "trace", "frames", "steps", "idle", "try_depth", "stored", "within")
        saved = {name: getattr(self, name, None) for name in names}
        self.scope, self.path, self.trace, self.frames = scope, trace.conditions, trace, [Frame()]
        self.steps = MAX_PYTHON_STEPS if span.path in self._spent else 0
        self.idle = self.try_depth = 0
        self.stored, self.within = {}, ()
        if not trace.private:
            self.traces.append(trace)
        try:
            yield
        except (OutOfSteps, RecursionError) as error:
            limit = f"{MAX_PYTHON_STEPS:,} steps" if isinstance(error, OutOfSteps) else "Python's own nesting"
            self.refusals.append(SourceError("refusal", f"evaluating it passes the limit of {limit}", span))
            trace.complete = False
            for call in trace.calls:
                call.escaped = True
            if isinstance(error, OutOfSteps):
                self._spent.add(span.path)
                del trace.calls[_KEPT_CALLS:]
        finally:
            self.steps_in[span.path] += 0 if trace.private else self.steps
            vars(self).update(saved)

    @contextmanager
    def under(self, *conditions: Condition) -> Iterator[None]:
        path = self.path
        self.path += conditions
        try:
            yield
        finally:
            self.path = path

    @property
    def detached(self) -> bool:
        """Whether the code runs at an unknown time, so that shared state may have changed before it."""
        return self.trace.guessed or self.trace.private

    def certain(self, born: Path) -> bool:
        """Whether a change made now is sure to reach an object that was made under `born`."""
        return implies(born, self.path)

    def overwrite(self, old: Node | None, new: Node, born: Path) -> Node:
        return new if old is None or self.certain(born) else one_of([(old, ()), (new, self.path)], new.span)

    def steady(self, value: Node, name: str, span: Span) -> Node:
        """A shared variable's value, as far as it can be relied on at an unknown time."""
        if self.detached and isinstance(value, Scalar | Seq | Map) and self.scope.module.is_unsteady(name):
            if isinstance(value, Scalar):
                return Node(span)
            value.complete = value.complete and implies(value.born, self.trace.conditions)
        return value

    def lookup(self, name: str, span: Span) -> Node | None:
        scope = self.scope.holding(name)
        if scope is None:
            return None
        value = scope.values[name]
        if (as_of := self.trace.as_of) is not None and name in scope.earlier:
            value = next((old for until, old in scope.earlier[name] if until > as_of), value)
        value = narrow(imported(value, span), self.path)
        if name in scope.parameters:
            return value
        return moved(value if scope is self.scope else self.steady(value, name, span), span)

    def assign(self, name: str, value: Node) -> None:
        scope = self.scope.outer.get(name, self.scope)
        if isinstance(value, Call) and not value.variable:
            value.variable = name
        old = scope.values.get(name)
        if scope is not self.scope:
            if self.trace.private:
                return
            value = self.overwrite(old, value, ())
        elif old is not None and scope.parent is None:
            scope.earlier.setdefault(name, []).append((self.tick(), old))
        scope.values[name] = value

    def seq(self, items: Iterable[Node], span: Span, complete: bool = True, kind: str = "list") -> Seq:
        made = Seq(items, span, complete, kind)
        made.born = self.path
        return made

    def map(self, span: Span, complete: bool = True) -> Map:
        made = Map(span, complete)
        made.born = self.path
        return made


def imported(value: Node, span: Span) -> Node:
    """What a name means at a use, now that the import behind it is needed."""
    if isinstance(value, OneOf) and any(isinstance(option, Computed) for option in value.options):
        return one_of(
            zip((imported(option, span) for option in value.options), value.paths, strict=True), span
        )
    return value.compute(Node(span)) if isinstance(value, Computed) else value


def moved(value: Node, span: Span) -> Node:
    """A constant as it is used at `span`, so that a finding points at the use and a fix at the literal."""
    if type(value) is External:
        return External(value.name, span)
    if type(value) is Scalar and value.literal and value.literal.path.endswith((".py", ".ipynb")):
        return Scalar(value.value, span, value.literal, value.assumed)
    return value
