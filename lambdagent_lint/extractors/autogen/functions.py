"""What the project's own functions do when AutoGen calls them."""

from collections.abc import Callable, Iterator

from ...model import Items, Span, Step, Tool, Value
from ...sources.nodes import Map, Node, Scalar, Seq, is_null, text_of
from ..code import (
    Call,
    Function,
    OneOf,
    Op,
    Part,
    Return,
    Symbol,
    Text,
    Trace,
    fill_tool,
    name_in,
    root_of,
    trace_tool,
    work_of,
)
from ..fields import value_of
from ..project import Project
from .specs import FRAMEWORK, Check, Code


class SourceCode(Code):
    def __init__(
        self, project: Project, function: Function, at: Call, convert: Callable[[Node], Node]
    ) -> None:
        super().__init__(function.name, function.span)
        self._project = project
        self._function = function
        self._at = at
        self._convert = convert

    def tool(self, name: str, span: Span) -> Tool:
        return fill_tool(self._project, Tool(name, span), self._on_symbols(), FRAMEWORK)

    def work(self, step: Step) -> Step:
        return work_of(self._project, self._on_symbols(), step)

    def results(self) -> list[Node]:
        trace = self._on_symbols()
        if not trace or not trace.complete:
            return super().results()
        # What it takes from its arguments is a participant, though we cannot say which.
        return [
            root if isinstance(root := root_of(way.value), Symbol) else self._convert(way.value)
            for way in trace.returns
        ]

    def check(self) -> Check:
        content = Symbol("content", self.span)
        trace, on_none = self._on_message(content), self._on_message(Scalar(None, self.span))
        if not trace or not on_none or not trace.complete:
            return super().check()
        found = [_words_of_way(way, content) for way in trace.returns]
        words = Items((word for way in found for word in way or ()), None not in found)
        return Check(words, _failure(trace, on_none, content))

    def accepts(self, content: str) -> bool:
        trace = self._on_message(Scalar(content, self.span))
        values = [way.value for way in trace.returns] if trace and trace.complete else []
        return bool(values) and all(isinstance(v, Scalar) and v.value is True for v in values)

    def untyped(self, optional_too: bool) -> Iterator[tuple[str, Span]]:
        # Another library's decorator may give it another signature.
        if all(name_in(root_of(decorator), "autogen") for decorator in self._function.decorators):
            for parameter in self._function.parameters:
                if not parameter.annotation and (parameter.required or optional_too):
                    yield parameter.name, parameter.span

    def _on_symbols(self) -> Trace | None:
        return trace_tool(self._project, self._function, self._at)

    def _on_message(self, content: Node) -> Trace | None:
        message = Map(self.span, complete=is_null(content))
        message.put(Scalar("content", self.span), content)
        if is_null(content):  # a tool call
            message.put(Scalar("tool_calls", self.span), Seq([Node(self.span)], self.span))
            for key in ("role", "name"):
                message.put(Scalar(key, self.span), Node(self.span))
        return self._project.python.trace(self._function, message, at=self._at)


def _inside(node: Node) -> Iterator[Node]:
    """A value, and all that it is made from."""
    seen: set[Node] = set()
    stack = [node]
    while stack:
        if (node := stack.pop()) in seen:
            continue
        seen.add(node)
        yield node
        match node:
            case Op(operands=parts) | OneOf(options=parts) | Text(parts=parts):
                stack += parts
            case Part():
                stack.append(node.base)
            case Call():
                stack += [node.callee, *node.args.items]


def _words_of_way(way: Return, content: Symbol) -> list[Value[str]] | None:
    if isinstance(way.value, Scalar) and way.value.value:
        tests = [c.test for c in way.conditions if c.kind == "if" and c.holds]
        return _words(Op("and", tests, way.span), content)
    return _words(way.value, content)


def _words(test: Node, content: Symbol) -> list[Value[str]] | None:
    """The words, one of which the content has to hold for a test to pass; None if it may pass otherwise."""
    sought: list[Node] = []
    match test:
        case Scalar():
            return None if test.value else []
        case Op(operator="and"):
            return next(filter(None, (_words(operand, content) for operand in test.operands)), None)
        case Op(operator="or", operands=options) | OneOf(options=options):
            found = [_words(option, content) for option in options]
            return None if None in found else [word for words in found for word in words or ()]
        case Op(operator="in" | "==", operands=(left, right)) if content in _inside(test):
            sought = [left if content in _inside(right) else right]
        case Call(method="endswith" | "startswith") if content in _inside(test.callee):
            sought = test.args.items[:1]
    sought = sought[0].items if sought and isinstance(sought[0], Seq) else sought
    return [value_of(word, str) for word in sought] if sought and all(map(text_of, sought)) else None


def _failure(trace: Trace, on_none: Trace, content: Symbol) -> Span | None:
    """Where a check that is given None surely calls a method of it, or looks for a word in it."""
    for call in on_none.calls:
        if isinstance(call.callee, Part) and is_null(call.receiver) and call.conditions == on_none.conditions:
            return None if call.callee.in_try else call.span
    if any(c.kind == "except" for way in on_none.returns for c in way.conditions):
        return None
    searches = {
        node.span
        for way in trace.returns
        for test in (way.value, *(c.test for c in way.conditions))
        for node in _inside(test)
        if isinstance(node, Op) and node.operator in ("in", "not in") and node.operands[1] is content
    }
    for way in on_none.returns[:1]:
        first = next((c.test for c in way.conditions[len(on_none.conditions) :]), way.value)
        while isinstance(first, Op) and first.operator in ("and", "or", "not"):
            first = first.operands[0]
        if first.span in searches:
            return first.span
    return None
