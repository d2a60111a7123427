"""The calls that run a Runnable: what each runs, and the input that it gives."""

from dataclasses import replace

from ...model import Bound, Term, Type, unknown, walk, written
from ...sources.nodes import Map, Node, Seq, text_of
from ..code import Call, Part, looks_first, prompt_of, root_of
from ..langgraph.limits import THROUGH_LANGCHAIN, looseness
from ..langgraph.runs import RUNS, Run, run_at
from .agents import agent_under, check_run, made_agent, usual_limit
from .flow import Flow, Piece, is_message, type_of, unknown_flow
from .functions import result_facts
from .models import model_call
from .names import class_of, peel
from .prompts import FORMATS, are_messages, is_prompt
from .reader import Reader, may_call_a_model, repeated, step_for
from .runnables import wrapped

_WHOLE = ("invoke", "ainvoke")
_PLAIN = {"input", "config", "context", "stop"}
_ONE = (*_WHOLE, "stream", "astream", "astream_events", "astream_log")
_MANY = (
    "batch",
    "abatch",
    "batch_as_completed",
    "abatch_as_completed",
    "apply",
    "aapply",
    "generate",
    "agenerate",
)
_CLASSIC = ("run", "arun", "predict", "apredict", "predict_messages", "acall")
METHODS = (*_ONE, *_MANY, *_CLASSIC, *FORMATS)
_NO_MODEL = ("Wrapper", "Loader", "Splitter", "Embeddings", "Store", "REPL", "Database", "Chroma", "FAISS")


def run_term(reader: Reader, call: Call) -> Term | None:
    """What a call runs, if that is LangChain's."""
    if ("run", call) not in reader.memo:
        reader.memo["run", call] = _read(reader, call)
    term: Term | None = reader.memo["run", call]
    return term


def _read(reader: Reader, call: Call) -> Term | None:
    receiver = call.callee if isinstance(call.callee, Call) else call.receiver
    if receiver is None or (call.method and call.method not in METHODS):
        return None
    if call.method in FORMATS and not is_prompt(receiver):
        return None
    site = call.callee.span if call.method else call.span
    piece = reader.piece(receiver, site) or _unresolved(reader, call, receiver)
    if piece is None:
        return step_for(call, "step", implicit=True) if class_of(root_of(call)).endswith(_NO_MODEL) else None
    inputs = _inputs(call, piece)
    source = f"the call of `{call.method or piece.term.name}`"
    for node, at in inputs.located():
        result = piece.feed(Flow(_input_type(reader, node), source, at, True), site)
        # Any other keyword, such as `version` or `include_run_info`, may change what comes back.
        if call.method in _WHOLE and call.kwargs.complete and call.kwargs.entries.keys() <= _PLAIN:
            reader.facts += result_facts(reader, call, result._replace(from_caller=False))
    _check_call(reader, call, piece, receiver)
    if not inputs.items:
        piece.feed(unknown_flow(site), site)
    term = piece.term
    if piece.role == "model":
        term.prompts = [prompt_of("input", text) for node in inputs.items[:1] for text in _texts(node)]
    if made_agent(receiver) and (run := run_at(call)):
        term = agent_under(reader, run.made, run.limit(usual_limit(reader, run.made)), run.home)
        check_run(reader, run, term)
    elif call.method in RUNS and isinstance(receiver, Call):
        _pass_limit_down(reader, term, Run(receiver, tuple(peel(receiver)[1]), call))
    if call.method not in _MANY or not may_call_a_model(term):
        return term
    count = written(len(inputs.items), inputs.span) if inputs.complete else unknown(inputs.span)
    return repeated(term, [Bound("the number of inputs", count, least=None, tunable=False)], concurrent=True)


def _check_call(reader: Reader, call: Call, piece: Piece, receiver: Node) -> None:
    """A chain is run in another way than the classic one that it may have replaced."""
    core = peel(receiver)[0]
    is_guarded = isinstance(call.callee, Part) and call.callee.in_try
    if not isinstance(core, Call) or is_guarded or looks_first(call.conditions, core):
        return
    is_sequence = core.name == "operator.or_"
    if is_sequence and call.method in (*_CLASSIC, ""):
        demand = f"has no method `{call.method}`" if call.method else "cannot be called as a function"
        error = "AttributeError" if call.method else "TypeError"
        reader.refuse(piece.term.title, call.span, demand, error, "use `invoke`")
    elif is_sequence and call.method in _ONE and call.argument(0, "input") is None:
        demand, remedy = "takes its input as one value", f'write `{call.method}({{"key": value}})`'
        reader.refuse(piece.term.title, call.span, demand, "TypeError", remedy)
    elif core is receiver and class_of(core) == "RunnableWithMessageHistory" and call.method in _ONE:
        configs = Run(core, (), call).configs
        unnamed = all(f.node("session_id") is None for c in configs for f in (c, c.section("configurable")))
        # Inside another run it inherits that one's config, and a history can do without a session.
        factory = reader.python.function(core.argument(1, "get_session_history"))
        usual = factory and factory.parameters and core.argument(None, "history_factory_config") is None
        if unnamed and usual and not (call.trace.private or call.trace.guessed):
            remedy = 'pass the config `{"configurable": {"session_id": ...}}`'
            reader.refuse(piece.term.title, call.span, "needs a `session_id`", "ValueError", remedy)


def _pass_limit_down(reader: Reader, chain: Term, run: Run) -> None:
    """The agents and graphs in a chain obey the limit of its run. Of several runs, the loosest counts."""
    if ("piped", chain) not in reader.memo:
        bounds = (bound for part in walk(chain) for bound in part.bounds)
        reader.memo["piped", chain] = [
            bound for bound in bounds if bound.limit is THROUGH_LANGCHAIN or ("limit", bound) in reader.memo
        ]
    for bound in reader.memo["piped", chain]:
        wrappers = tuple(wrapper for wrapper in run.wrappers if wrapper.method == "with_config")
        limit = replace(run, wrappers=wrappers).limit(THROUGH_LANGCHAIN)
        bound.limit = max(reader.memo.get(("limit", bound), limit), limit, key=looseness)
        reader.memo["limit", bound] = bound.limit


def _inputs(call: Call, piece: Piece) -> Seq:
    """The inputs that a call gives, one a run."""
    inputs, given = Seq((), call.span), call.argument(0, "inputs" if call.method in _MANY else "input")
    if call.method in _MANY:
        return given if isinstance(given, Seq) else Seq((), call.span, complete=False)
    if call.method in (*_CLASSIC, *FORMATS) and not call.args.items and piece.role != "model":
        inputs.add(call.kwargs, call.span)
    elif given:
        entry = call.kwargs.entries.get("input")
        inputs.add(given, entry.site if entry else call.args.sites[0] if call.args.items else call.span)
    return inputs


def _input_type(reader: Reader, node: Node) -> Type:
    given = type_of(reader.python, node)
    if isinstance(node, Map) and (key := text_of(node.get("key"))):  # a `RouterRunnable` looks it up
        return replace(given, fields={**given.fields, "key": Type("str", choices=(key,))})
    return given


def _unresolved(reader: Reader, call: Call, receiver: Node) -> Piece | None:
    """Something that could not be read is taken for a model if it is given messages."""
    is_foreign = (
        isinstance(root := root_of(receiver), Call) and root.name and reader.python.is_framework(root.name)
    )
    if call.method not in _ONE or is_foreign or not are_messages(call.argument(0, "input")):
        return None
    return wrapped(reader, model_call(reader, receiver, call.callee.span), receiver)


def _texts(node: Node) -> list[Node]:
    """The pieces of text in a model's input."""
    texts = []
    for item in node.items if isinstance(node, Seq) else [node]:
        if isinstance(item, Call) and is_message(item):
            texts.append(item.argument(0, "content"))
        else:
            texts.append(
                item.get("content")
                if isinstance(item, Map)
                else item.items[-1]
                if isinstance(item, Seq) and item.items
                else item
            )
    return list(filter(None, texts))
