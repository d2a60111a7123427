"""The Runnables that LangChain ships: branches, routers, parsers, retrievers and the like."""

from ...model import (
    STR,
    UNKNOWN_TYPE,
    Items,
    Memory,
    Reference,
    Route,
    Router,
    Span,
    Step,
    Type,
    array_of,
    object_of,
    written,
)
from ...sources.nodes import Map, Node, Seq, is_null
from ..code import Call, Function, OneOf, arguments_of
from .flow import DOCUMENTS, MAPPING, PARSER_INPUT, Flow, Piece, extended, giving, handover
from .functions import tests_the_shape
from .models import model_call, structured_type
from .names import called, class_of, place_of
from .reader import Reader, step_for, term_for
from .runnables import as_step, assigning, parallel_piece
from .tools import is_tool, read_tool

_REMEDIES = {
    "parser": "put the parser right after a model that answers in text, or remove it",
    "retriever": 'give it the question alone, such as with `itemgetter("question")`',
}
_PARSED = {
    "StrOutputParser": STR,
    **dict.fromkeys(("CommaSeparatedListOutputParser", "NumberedListOutputParser"), array_of(STR)),
    **dict.fromkeys(("XMLOutputParser", "StructuredOutputParser"), MAPPING),
}


def _branch(reader: Reader, call: Call) -> Piece:
    router = term_for(Router, call, "branch", routes=Items(complete=call.args.complete), implicit=True)
    tests, ways = [], []
    for index, (item, site) in enumerate(call.args.located()):
        if isinstance(item, Seq) and len(item.items) == 2:
            test, way = (as_step(reader, *part) for part in item.located())
            tests.append((test, item.sites[0]))
            site = item.sites[1]
        else:
            way = as_step(reader, item, site)
        ways.append(way)
        router.routes.append(Route(str(index + 1), site, way.term))
    router.overhead = [test.term for test, _ in tests]
    if call.args.complete and call.args.items and len(tests) == len(ways):
        error, remedy = (
            "TypeError" if ways[1:] else "ValueError",
            "add a last argument to run when no test holds",
        )
        reader.refuse(router.title, router.span, "has no default", error, remedy)

    def feed(flow: Flow, at: Span) -> Flow:
        if tests:
            tests[0][0].feed(flow, tests[0][1])
        # A branch may be meant for other inputs than this one.
        conditions = (item.items[0] for item in call.args.items if isinstance(item, Seq) and item.items)
        any_may_run = not flow.from_caller and not any(
            tests_the_shape(reader, c, flow.type) for c in conditions
        )
        given = flow if any_may_run else flow.typed(UNKNOWN_TYPE)
        made = [way.feed(given, route.span).type for way, route in zip(ways, router.routes, strict=True)]
        return Flow(made[0] if made and all(t == made[0] for t in made) else UNKNOWN_TYPE, router.title, at)

    return Piece(router, feed)


def _choice(reader: Reader, node: Node, options: dict[str, Node], complete: bool) -> Piece:
    """One of several Runnables, with no telling which."""
    ways = {label: as_step(reader, option, place_of(option)) for label, option in options.items()}
    routes = Items((Route(label, way.term.span, way.term) for label, way in ways.items()), complete)
    router = term_for(Router, node, "router", routes=routes, implicit=True)
    return Piece(router, giving(router), "prompt" if all(w.role == "prompt" for w in ways.values()) else "")


def _keyed(reader: Reader, call: Call) -> Piece:
    table = arguments_of(call, ("runnables",)).section("runnables")
    options = {str(key): entry.value for key, entry in table.map.entries.items()}
    piece = _choice(reader, call, options, table.complete)

    def feed(flow: Flow, at: Span) -> Flow:
        wanted = object_of({"key": UNKNOWN_TYPE, "input": UNKNOWN_TYPE})
        reader.facts.append(handover(flow, piece.term.title, wanted, at, "LangChain raises an error"))
        for key in flow.type.fields.get("key", STR).choices:
            reader.facts.append(
                Reference(
                    owner=piece.term.title,
                    name=written(str(key), flow.span),
                    kind="route",
                    candidates=Items(options, table.complete, table.span),
                    role="route",
                    consequence="LangChain raises ValueError",
                )
            )
        return piece.feed(flow, at)

    return Piece(piece.term, feed)


def _with_history(reader: Reader, call: Call) -> Piece:
    given = arguments_of(call, ("runnable", "get_session_history"))
    inner = as_step(reader, given.node("runnable") or Node(call.span), given.site("runnable"))
    memory = Memory(enabled=written(True, given.span))
    step = step_for(call, "chain", body=inner.term, memory=memory)
    key = given.value("history_messages_key", str).value

    def feed(flow: Flow, at: Span) -> Flow:
        fits = key and flow.type.kind == "object"
        return inner.feed(
            flow.typed(extended(flow.type, {str(key): array_of()}) if fits else UNKNOWN_TYPE), at
        )

    return Piece(step, feed)


def _taking(reader: Reader, step: Step, wanted: Type, output: Type, effect: str, fatal: bool = True) -> Piece:
    def feed(flow: Flow, at: Span) -> Flow:
        remedy = _REMEDIES[step.noun]
        reader.facts.append(handover(flow, step.title, wanted, at, effect, remedy, fatal))
        return Flow(output, step.title, at)

    return Piece(step, feed, step.noun)


def _parser(reader: Reader, call: Call) -> Piece:
    name, step = class_of(call), step_for(call, "parser", implicit=True)
    output = _PARSED.get(name, UNKNOWN_TYPE)
    if name == "PydanticOutputParser":
        output = structured_type(reader, call.argument(None, "pydantic_object"))
    if llm := call.argument(None, "llm") if "." in called(call) and "llm" in call.kwargs else None:
        step.body = model_call(reader, llm, step.span).term  # it asks a model to mend what it cannot parse
    if call.cls:
        return Piece(step, giving(step), "parser")
    return _taking(reader, step, PARSER_INPUT, output, "LangChain raises ValidationError")


def combinator_piece(reader: Reader, node: Node, site: Span) -> Piece | None:
    if isinstance(node, OneOf):
        options = [option for option in node.options if not is_null(option)]
        if not any(not isinstance(option, Function) and reader.piece(option) for option in options):
            return None
        return (
            reader.piece(options[0])
            if len(options) == 1
            else _choice(reader, node, {str(i): o for i, o in enumerate(options)}, True)
        )
    if is_tool(node):
        step = step_for(node, "tool", implicit=True, body=read_tool(reader, node, site).runs)
        return Piece(step, giving(step))
    if not isinstance(node, Call):
        return None
    name, cls = called(node), class_of(node)
    if cls.endswith("Parser"):
        return _parser(reader, node)
    if (node.method or node.name.rpartition(".")[2]) == "as_retriever" or cls.endswith("Retriever"):
        step = step_for(node, "retriever", implicit=True, retrieval=written(True, place_of(node)))
        if llm := node.kwargs.get("llm"):
            step.body = model_call(reader, llm, step.span).term
        if node.cls:
            return Piece(step, giving(step, DOCUMENTS))
        return _taking(reader, step, STR, DOCUMENTS, "most embeddings raise on it", fatal=False)
    if node.cls:
        run = next((m for m in ("invoke", "ainvoke", "_call") if node.cls.member(m)), None) if cls else None
        inner = reader.piece(reader.python.attribute(node, run)) if run else None
        return inner and Piece(inner.term, giving(inner.term))
    if name in ("RunnableParallel", "RunnableMap"):
        steps, first = Map(node.span), node.argument(0, "steps__")
        steps.update(first if isinstance(first, Map) else Map(node.span, first is None))
        steps.update(node.kwargs)
        steps.entries.pop("steps__", None)
        return parallel_piece(reader, node, steps)
    if name == "RunnablePassthrough":
        return Piece(step_for(node, "step", implicit=True), lambda flow, _: flow)
    if name == "RunnablePassthrough.assign" or (
        node.method == "assign" and called(node.receiver) == "RunnablePassthrough"
    ):
        return assigning(reader, node, node.kwargs)
    builders = {
        "RunnableBranch": _branch,
        "RouterRunnable": _keyed,
        "RunnableWithMessageHistory": _with_history,
    }
    if name in builders:
        return builders[name](reader, node)
    if name in ("trim_messages", "filter_messages", "merge_message_runs") and not node.args.items:
        step = step_for(node, "step", implicit=True)
        return Piece(step, giving(step))
    return None
