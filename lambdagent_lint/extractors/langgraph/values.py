"""What can be said of the values in a node or a router."""

from collections.abc import Iterator, Sequence

from ...model import STR, UNKNOWN_TYPE, Type, array_of, object_of
from ...sources.nodes import Node, Scalar, Seq
from ..code import Call, Condition, OneOf, Op, Part, Path, Program, Symbol, declared_type, name_in, value_type
from ..code.counters import key_read

STATE = "<state>"
CONFIG = "<config>"
NUMBERS = ("int", "float", "bool")
_INVOKES = ("invoke", "ainvoke")
_TESTS = ("<", "<=", ">", ">=", "==", "!=", "in", "not in", "is", "is not", "not", "bool", "isinstance")


def is_state(node: Node) -> bool:
    return isinstance(node, Symbol) and node.name == STATE


def is_call_of(node: Node | None, name: str) -> bool:
    return isinstance(node, Call) and name_in(node, "langgraph") == name


def _last_step(runnable: Node | None) -> Node | None:
    """The step that makes a Runnable's output."""
    while isinstance(runnable, Call):
        if runnable.name == "operator.or_":
            runnable = runnable.args.items[-1]
        elif runnable.method in ("with_config", "with_retry", "bind", "bind_tools"):
            runnable = runnable.receiver
        else:
            break
    return runnable


def is_reply(node: Node) -> bool:
    """Whether a value is the message that a chat model returns."""
    if not isinstance(node, Call) or node.method not in _INVOKES:
        return False
    maker = getattr(_last_step(node.receiver), "name", "")
    return (
        isinstance(maker, str)
        and "Prompt" not in maker
        and ("Chat" in maker or maker.endswith("init_chat_model"))
    )


def type_of(program: Program, node: Node) -> Type:
    """A value's type, with what a model's reply and its structured output show."""
    if isinstance(node, Part):
        if node.name == "content" and is_reply(node.base):
            return STR
        return type_of(program, node.base).fields.get(node.name, UNKNOWN_TYPE)
    if isinstance(node, Call) and node.method in _INVOKES:
        step = _last_step(node.receiver)
        if isinstance(step, Call) and step.method == "with_structured_output":
            schema = step.argument(0, "schema") if "include_raw" not in step.kwargs else None
            return declared_type(program, schema)
    if isinstance(node, Call) and node.method in ("strip", "lower", "upper") and node.receiver:
        return STR if type_of(program, node.receiver).kind == "str" else UNKNOWN_TYPE
    return value_type(program, node)


def outline(found: Type) -> Type:
    """A type without its fields and elements: sound code often writes a part of a record."""
    if found.kind == "object":
        return object_of({}, name=found.name, open=True)
    return array_of() if found.kind == "array" else found


def is_same(a: Node, b: Node) -> bool:
    """Whether two expressions surely have one value."""
    if a is b or ((key := key_read(a, is_state)) and key == key_read(b, is_state)):
        return True
    return (
        isinstance(a, Part)
        and isinstance(b, Part)
        and a.name is not None
        and a.name == b.name
        and is_same(a.base, b.base)
    )


def mentions(test: Node, subject: Node) -> bool:
    if is_same(test, subject):
        return True
    inner = test.operands if isinstance(test, Op) else [test.base] if isinstance(test, Part) else []
    inner = [test.callee, *test.args.items] if isinstance(test, Call) else inner
    return any(mentions(part, subject) for part in inner)


def verdict(test: Node, subject: Node, value: object) -> bool | None:
    """What a test gives if `subject` has this value; None if that does not decide it."""
    if is_same(test, subject):
        return bool(value)
    if not isinstance(test, Op):
        return None
    if test.operator in ("and", "or", "not"):
        verdicts = [verdict(operand, subject, value) for operand in test.operands]
        if test.operator == "not":
            return None if verdicts[0] is None else not verdicts[0]
        deciding = test.operator == "or"
        return deciding if deciding in verdicts else None if None in verdicts else not deciding
    left, right = test.operands[0], test.operands[-1]
    if test.operator in ("==", "!=") and isinstance(left, Scalar):
        left, right = right, left
    options = right.items if isinstance(right, Seq) and right.complete and "in" in test.operator else [right]
    comparable = test.operator in ("==", "!=", "is", "is not") or options != [right]
    if not comparable or not is_same(left, subject) or not all(isinstance(o, Scalar) for o in options):
        return None
    found = any(getattr(option, "value", None) == value for option in options)
    return found == (test.operator in ("==", "is", "in"))


def possible(values: Sequence[object], subject: Node, conditions: Path) -> Iterator[tuple[object, bool]]:
    """The values that the conditions let through, each with whether that is proven."""
    tests = [c for c in conditions if c.kind == "if" and mentions(c.test, subject)]
    for value in values:
        verdicts = [(verdict(c.test, subject, value), c.holds) for c in tests]
        if all(found in (None, holds) for found, holds in verdicts):
            yield value, all(found is not None for found, _ in verdicts)


def subjects_of(conditions: Path) -> list[Node]:
    """The values that the conditions test."""
    return [operand for c in conditions if c.kind == "if" for operand in _operands(c.test)]


def _operands(test: Node) -> Iterator[Node]:
    if isinstance(test, Op):
        yield from (inner for operand in test.operands for inner in _operands(operand))
    elif not isinstance(test, Scalar | Seq):
        yield test


def cases_of(value: Node) -> list[tuple[Node, Path]]:
    """What a value can be, each with when it is that. A test is true or false."""
    if isinstance(value, Op) and value.operator in _TESTS:
        return [(Scalar(holds, value.span), (Condition("if", value, holds),)) for holds in (True, False)]
    return list(zip(value.options, value.paths, strict=True)) if isinstance(value, OneOf) else [(value, ())]
