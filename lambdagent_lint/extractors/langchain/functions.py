"""Functions in a chain: what they ask of their input, what they give, and the model calls that they make."""

from collections.abc import Iterator
from dataclasses import replace

from ...model import STR, UNKNOWN_TYPE, Chain, Fact, Items, Route, Router, Span, Type, object_of
from ...sources.nodes import Map, Node, Scalar, text_of
from ..code import Call, Function, Part, Symbol, Trace, implies, name_in, work_of
from .flow import MAPPING, MESSAGE, PROMPT_VALUE, Flow, Piece, handover, type_of
from .names import called, named
from .prompts import are_messages
from .reader import Reader, step_for, term_for

_BUILT_IN = {"str": str, "object": dict, "array": list}
_KEEP_THE_INPUT = ("chain", "RunnableLambda")
_OF_MESSAGES = ("content", "tool_calls", "additional_kwargs", "response_metadata", "usage_metadata")
_OF_RECORDS = ("dict", "json", "copy", "schema", "schema_json", "construct", "validate")


def function_piece(reader: Reader, node: Node, site: Span) -> Piece | None:
    if called(node) in ("RunnableLambda", "RunnableGenerator", "chain") and isinstance(node, Call):
        inner = node.argument(0, "func")
        return reader.piece(inner) if inner and _is_function(reader, inner) else None
    if name_in(node, "operator") == "itemgetter" and isinstance(node, Call):
        keys = [text_of(key) for key in node.args.items]
        return picking(reader, node, keys[0] if len(keys) == 1 else None, "TypeError")
    if not isinstance(node, Function):
        return None
    given = Symbol("input", node.span)
    trace = reader.python.trace(node, given)
    step = work_of(reader.project, trace, step_for(node, "function", implicit=True))
    assert trace
    returned = [(way.span, _returned(reader, way.value)) for way in trace.returns]
    if routes := Items(Route(piece.term.name, at, piece.term) for at, piece in returned if piece):
        router = term_for(Router, node, "function", implicit=True, routes=routes)
        parts = Items(filter(None, [step.body, router]))
        step.body = term_for(Chain, node, "function", implicit=True, steps=parts)

    def feed(flow: Flow, at: Span) -> Flow:
        # A generator is handed a stream of chunks, and a strange decorator may unpack the input.
        if trace.yields or any(called(call) not in _KEEP_THE_INPUT for call in node.decorators):
            return Flow(UNKNOWN_TYPE, step.title, at)
        reader.facts += _demands(trace, given, flow, step.title, at)
        if len(trace.returns) != 1 or not trace.complete:
            return Flow(UNKNOWN_TYPE, step.title, at)
        changed = given.escaped or bool(trace.writes) or any(c.receiver is given for c in trace.calls)
        seen = flow.typed(UNKNOWN_TYPE) if changed and flow.type.kind == "object" else flow
        if piece := returned[0][1]:
            return piece.feed(seen, returned[0][0])
        value = trace.returns[0].value
        return seen if value is given else Flow(_result(reader, value, given, seen.type), step.title, at)

    is_prompt = bool(trace.returns) and all(are_messages(way.value) for way in trace.returns)
    return Piece(step, feed, "prompt" if is_prompt else "")


def tests_the_shape(reader: Reader, test: Node, given: Type) -> bool:
    """Whether a condition may be asking what type its input has, or which keys."""
    value = Symbol("input", test.span)
    if not (trace := reader.python.trace(test, value)):
        return True
    asks_type = any(name_in(call, "builtins") in ("isinstance", "hasattr", "type") for call in trace.calls)
    return asks_type or (
        given.kind == "object"
        and not any(part.base is value and not part.is_attribute for part in trace.reads)
    )


def _is_function(reader: Reader, node: Node) -> bool:
    return isinstance(node, Function) or name_in(node, "operator") == "itemgetter"


def _returned(reader: Reader, value: Node) -> Piece | None:
    """A Runnable that a function returns is run on the same input."""
    is_runnable = isinstance(value, Call) or (isinstance(value, Function) and bool(value.decorators))
    piece = reader.piece(value) if is_runnable and not named(value) else None
    if piece:
        reader.note_returned(piece.term)
    return piece


def _demands(trace: Trace, given: Symbol, flow: Flow, consumer: str, at: Span) -> Iterator[Fact]:
    """What the function does to its input on every run, where it catches no exception."""
    set_here = {write.target.name for write in trace.writes if write.target.base is given}
    is_edited = given.escaped or any(c.receiver is given and c.method != "get" for c in trace.calls)
    for part in trace.reads:
        certain = implies(trace.conditions, part.conditions) and not part.in_try
        if part.base is not given or not certain or not isinstance(part.name, str) or part.name in set_here:
            continue
        if part.is_attribute:
            yield from _attribute(flow, part.name, consumer, at)
        elif not (is_edited and flow.type.kind == "object"):
            yield _item(flow, part.name, consumer, at, "TypeError")


def result_facts(reader: Reader, run: Call, result: Flow) -> Iterator[Fact]:
    """What the code around a run takes from its result."""
    parts = reader.parts_of(run)
    is_edited = run.escaped or run.changed or run.attributes.entries or run.calls("update", "setdefault")
    if not parts or is_edited or any(write.target.base is run for write in run.trace.writes):
        return
    consumer = "the code that reads its result"
    for part in parts:
        # Any test may be of something that goes with the kind of result, such as the choice of a model.
        certain = all(c.kind == "loop" or c in run.conditions or c.test is run for c in part.conditions)
        if part.in_try or not certain or not isinstance(part.name, str):
            continue
        if part.is_attribute:
            yield from _attribute(result, part.name, consumer, part.span)
        else:
            yield _item(result, part.name, consumer, part.span, "TypeError")


def _item(flow: Flow, key: str, consumer: str, at: Span, otherwise: str) -> Fact:
    error = "KeyError" if flow.type.kind == "object" else otherwise
    remedy = "its text is in `.content`" if flow.type == MESSAGE else ""
    return handover(flow, consumer, object_of({key: UNKNOWN_TYPE}), at, f"it raises {error}", remedy)


def _attribute(flow: Flow, name: str, consumer: str, at: Span) -> Iterator[Fact]:
    given, effect = flow.type, f"`.{name}` raises AttributeError"
    if given.kind in _BUILT_IN and not hasattr(_BUILT_IN[given.kind], name):
        wanted = MESSAGE if name in _OF_MESSAGES else Type("named", f"an object with `.{name}`")
        remedy = f'write `["{name}"]`' if given.kind == "object" else ""
        if name in _OF_MESSAGES and "messages" in given.fields:
            remedy = f'write `["messages"][-1].{name}`'
        remedy = remedy or (f"drop `.{name}`: the value is already text" if wanted is MESSAGE else "")
        yield handover(flow, consumer, wanted, at, effect, remedy)
    elif given in (MESSAGE, PROMPT_VALUE):
        if name != "copy" and (hasattr(str, name) or hasattr(dict, name)):
            remedy = "put a parser after the model" if given == MESSAGE else ""
            yield handover(flow, consumer, STR if hasattr(str, name) else MAPPING, at, effect, remedy)
    elif given.kind == "named" and given.fields and not name.startswith(("model_", "_", *_OF_RECORDS)):
        record = flow.typed(replace(given, kind="object"))
        yield handover(record, consumer, object_of({name: UNKNOWN_TYPE}), at, effect)


def _result(reader: Reader, value: Node, given: Symbol, input: Type) -> Type:
    """The type of a value that is made from the input."""
    if value is given:
        return input
    if isinstance(value, Part) and value.base is given:
        if input == MESSAGE:
            return STR if value.name == "content" else UNKNOWN_TYPE
        fits = input.kind == ("named" if value.is_attribute else "object")
        found = input.fields.get(value.name, UNKNOWN_TYPE) if fits else UNKNOWN_TYPE
        return found if found.kind in ("str", "named", "array") or input.kind == "object" else UNKNOWN_TYPE
    if isinstance(value, Map):
        entries = value.entries.items()
        fields = {str(k): _result(reader, e.value, given, input) for k, e in entries if e.value is not value}
        return object_of(fields, open=not value.complete)
    if isinstance(value, Call) and value.method == "join" and isinstance(value.receiver, Scalar):
        return STR
    return type_of(reader.python, value)


def picking(reader: Reader, node: Node, key: str | None, otherwise: str) -> Piece:
    """`itemgetter("key")`."""
    step = step_for(node, "step", implicit=True)

    def feed(flow: Flow, at: Span) -> Flow:
        if key is None:
            return Flow(UNKNOWN_TYPE, step.title, at)
        reader.facts.append(_item(flow, key, step.title, at, otherwise))
        found = flow.type.fields.get(key) if flow.type.kind == "object" else None
        return Flow(found or UNKNOWN_TYPE, step.title, at)

    return Piece(step, feed)
