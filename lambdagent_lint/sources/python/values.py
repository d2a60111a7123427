"""What Python code evaluates to, besides the literals that every file can hold."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ...model import Span
from ..imports import in_package
from ..nodes import Map, Node, Scalar, Seq

if TYPE_CHECKING:
    from .definitions import Class, Function


class Condition(NamedTuple):
    """Something that has to be so for a piece of code to run.

    `if`: `test` is true (`holds`) or false. `loop`: a pass of a loop over `test`, of at most `times` passes
    where that is known. `except`: an exception was caught, or not. `maybe`: anything else.
    """

    kind: Literal["if", "loop", "except", "maybe"]
    test: Node
    holds: bool = True
    times: int | None = None


Path = tuple[Condition, ...]


def maybe(span: Span) -> Condition:
    return Condition("maybe", Node(span))


def implies(path: Path, other: Path) -> bool:
    """Whether all that runs under `other` has surely run where `path` holds."""
    return path[: len(other)] == other or all(condition in path for condition in other)


def exclusive(path: Path, other: Path) -> bool:
    taken = {condition.test: condition.holds for condition in other}
    return any(taken.get(condition.test, condition.holds) is not condition.holds for condition in path)


class External(Node):
    """A dotted name from outside the project."""

    __slots__ = ("name",)

    def __init__(self, name: str, span: Span) -> None:
        self.span = span
        self.name = name

    @property
    def is_something(self) -> bool:
        last = self.name.rpartition(".")[2]
        return last[:1].isupper() and not last.isupper()

    def __repr__(self) -> str:
        return f"External({self.name})"


class Symbol(Node):
    """An argument that stands for any value. What code does with it shows in a `Trace`."""

    __slots__ = ("escaped", "name", "read_whole")

    def __init__(self, name: str, span: Span) -> None:
        self.span = span
        self.name = name
        self.escaped = False  # code that was not read may have changed it
        self.read_whole = False  # it was passed on, unpacked or printed, so any part may have been read

    def __repr__(self) -> str:
        return f"Symbol({self.name})"


class Part(Node):
    """`base.key` or `base[key]`, where the value is not known."""

    __slots__ = ("base", "conditions", "in_try", "is_attribute", "key")

    def __init__(self, base: Node, key: Node, is_attribute: bool, span: Span, conditions: Path = ()) -> None:
        self.span = span
        self.base = base
        self.key = key
        self.is_attribute = is_attribute
        self.conditions = conditions
        self.in_try = False

    @property
    def name(self) -> Any:
        """The attribute's name or the key's value; None if the key is not known."""
        return self.key.value if isinstance(self.key, Scalar) else None

    def __repr__(self) -> str:
        return f"{self.base!r}.{self.name}" if self.is_attribute else f"{self.base!r}[{self.key!r}]"


class Op(Node):
    """An operator on values that are not known: `+`, `<`, `in`, `is`, `not`, `and`, `or` and so on."""

    __slots__ = ("operands", "operator")

    def __init__(self, operator: str, operands: Iterable[Node], span: Span) -> None:
        self.span = span
        self.operator = operator
        self.operands = tuple(operands)

    def __repr__(self) -> str:
        return f"Op({self.operator!r}, {self.operands!r})"


class Text(Node):
    """A string of which only the parts that are scalars are known."""

    __slots__ = ("parts",)

    def __init__(self, parts: Iterable[Node], span: Span) -> None:
        self.span = span
        self.parts: list[Node] = [
            p for part in parts for p in (part.parts if isinstance(part, Text) else (part,))
        ]

    @property
    def is_something(self) -> bool:
        return True

    @property
    def known(self) -> str:
        """The text, with an ellipsis for each part that is not known."""
        return "".join(str(part.value) if isinstance(part, Scalar) else "…" for part in self.parts)


class OneOf(Node):
    """A value that depends on which way the code went."""

    __slots__ = ("options", "paths")

    def __init__(self, options: list[Node], paths: list[Path], span: Span) -> None:
        self.span = span
        self.options = options
        self.paths = paths

    @property
    def is_something(self) -> bool:
        return all(option.is_something for option in self.options)

    def __repr__(self) -> str:
        return f"OneOf({self.options!r})"


class Member(Scalar):
    """A member of an enum of the project."""

    __slots__ = ("enum", "name")

    def __init__(self, enum: Class, name: str, value: Scalar, span: Span) -> None:
        super().__init__(value.value, span)
        self.enum = enum
        self.name = name


class FilePath(Node):
    """A `pathlib` path, or a file that is open for reading."""

    __slots__ = ("path",)

    def __init__(self, path: str, span: Span) -> None:
        self.span = span
        self.path = path

    @property
    def is_something(self) -> bool:
        return True


class Computed(Node):
    """A name or class attribute that is worked out when used. It is given the use, or the instance."""

    __slots__ = ("compute",)

    def __init__(self, compute: Callable[[Node], Node], span: Span) -> None:
        self.span = span
        self.compute = compute


class Write(NamedTuple):
    target: Part
    value: Node


class Return(NamedTuple):
    value: Node
    conditions: Path
    span: Span
    implicit: bool = False  # the function ends without a `return`


@dataclass(eq=False)
class Trace:
    """What one run of a module or a function did, through all the project's functions that it called."""

    arguments: tuple[Node, ...] = ()
    calls: list[Call] = field(default_factory=list)
    reads: list[Part] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)
    returns: list[Return] = field(default_factory=list)
    yields: list[Return] = field(default_factory=list)
    conditions: Path = ()  # those that all of it runs under
    raises: bool = False  # some way through it ends in a `raise`
    complete: bool = True  # False if it was cut off at a limit
    guessed: bool = False  # no call of the function was found, so it ran with unknown arguments
    private: bool = False  # an extractor asked for it: it changes nothing that was there before
    superseded: bool = False  # it was a guess, and a real call turned up
    as_of: int | None = None  # the `order` at which a notebook's names are looked up


class Call(Node):
    """A call that is not followed, and the object that it returns; or an instance of a project's class.

    For an instance, `name` is its first outside base class, and the arguments are those given to that base.
    `a | b` and `a & b` are calls of `operator.or_` and `operator.and_`.
    """

    __slots__ = (
        *("_calls", "_inner", "args", "attributes", "callee", "changed", "cls", "conditions", "decorates"),
        *("escaped", "in_async", "kwargs", "maybe_set", "name", "order", "trace", "variable", "within"),
    )  # fmt: skip

    def __init__(self, callee: Node, args: Seq, kwargs: Map, span: Span, trace: Trace) -> None:
        self.span = span
        self.callee = callee
        self.args = args
        self.kwargs = kwargs
        self.trace = trace
        self.name = callee.name if isinstance(callee, External) else ""
        self.cls: Class | None = None
        self.conditions: Path = ()
        self.order = 0  # calls are numbered as they run
        self.in_async = False
        self.within: tuple[tuple[Node, Span], ...] = ()  # the `with` blocks that are open
        self.variable = ""  # the first name that its result was given
        self.decorates: Function | Class | None = None
        self.attributes = Map(span)  # those that were assigned to its result
        self.changed: frozenset[str] = frozenset()  # attributes that something was assigned inside
        self.maybe_set: frozenset[str] = frozenset()  # attributes assigned to an unknown item, perhaps to it
        self.escaped = False  # code that was not read has its result, and may call any method of it
        self._calls: list[Call] = []
        self._inner: list[Call] = []

    @property
    def is_something(self) -> bool:
        return self.cls is not None or self.callee.is_something or self.name.startswith("operator.")

    @property
    def receiver(self) -> Node | None:
        """The `x` of `x.method(...)`."""
        return self.callee.base if isinstance(self.callee, Part) and self.callee.is_attribute else None

    @property
    def method(self) -> str:
        return self.callee.name if isinstance(self.callee, Part) and self.callee.is_attribute else ""

    def calls(self, *methods: str) -> list[Call]:
        """The method calls on its result, in order. `"tools.append"` is a call on an attribute of it."""
        live = [call for call in self._calls if not call.trace.superseded or call.trace is self.trace]
        return [call for call in live if ".".join(steps_of(call.callee)[1]) in methods] if methods else live

    def attach(self, call: Call) -> None:
        self._calls.append(call)
        if call.receiver is not self and call.receiver is not None:
            self._inner.append(call)

    def inner_calls(self) -> list[Call]:
        """The method calls on attributes and items of its result, such as `agent.tools.append(x)`."""
        return [call for call in self._inner if not call.trace.superseded or call.trace is self.trace]

    def argument(self, position: int | None, keyword: str = "") -> Node | None:
        """An argument given either way: None if it is surely absent, an unread node if it may be there."""
        if keyword in self.kwargs:
            return self.kwargs.get(keyword)
        if position is not None and position < len(self.args.items):
            return self.args.items[position]
        certain = (self.kwargs.complete or not keyword) and (self.args.complete or position is None)
        return None if certain else Node(self.span)

    def __repr__(self) -> str:
        return f"Call({self.name or self.callee!r}, {self.args.items!r}, {self.kwargs!r})"


def steps_of(node: Node) -> tuple[Node, tuple[str, ...]]:
    """`a.b["c"]` as `a` and `("b", "c")`. A key that is not known is `?`."""
    steps: list[str] = []
    while isinstance(node, Part):
        steps.append("?" if node.name is None else str(node.name))
        node = node.base
    return node, tuple(reversed(steps))


def root_of(node: Node) -> Node:
    """Where a run of attributes, items and method calls starts: for `A(...).b(...).c`, the call of `A`."""
    while isinstance(node, Part) or (isinstance(node, Call) and not node.name and not node.cls):
        node = node.base if isinstance(node, Part) else node.callee
    return node


def options_of(node: Node) -> list[Node]:
    return node.options if isinstance(node, OneOf) else [node]


@lru_cache(maxsize=4096)
def short_name(dotted: str) -> str:
    """A dotted name from its class on, or else its last part: `Process.sequential`, `create_agent`."""
    parts = dotted.split(".")
    return ".".join(parts[next((i for i, part in enumerate(parts) if part[:1].isupper()), -1) :])


def name_in(node: Node | None, *packages: str) -> str:
    """The short name of what a node names or calls, if that comes from one of the packages; else ""."""
    return _name_in(node.name, packages) if isinstance(node, (External, Call)) else ""


@lru_cache(maxsize=16_384)
def _name_in(name: str, packages: tuple[str, ...]) -> str:
    return short_name(name) if any(in_package(name, package) for package in packages) else ""
