"""The classic chains: `LLMChain`, the sequential chains, and those that LangChain ships ready-made."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from ...model import (
    STR,
    UNKNOWN_TYPE,
    Agent,
    Chain,
    Dependency,
    Items,
    Memory,
    Namespace,
    Reference,
    Span,
    Template,
    Term,
    Type,
    Value,
    array_of,
    default,
    written,
)
from ...sources.nodes import Node, is_null, text_of
from ..code import Call, arguments_of, settings_of
from ..fields import Fields, value_of
from . import known
from .flow import Feed, Flow, Needs, Piece, extended, giving, handover
from .models import is_model, model_call
from .names import called, class_of, place_of
from .prompts import Form, read_form
from .reader import Reader, step_for, term_for
from .runnables import as_step

# Ready-made chains: their model calls, where the documents are stuffed into one prompt.
_CALLS = {
    **dict.fromkeys(
        ("RetrievalQA", "RetrievalQAWithSourcesChain", "load_qa_chain", "load_summarize_chain"), 1
    ),
    **dict.fromkeys(("ConversationChain", "LLMMathChain", "create_sql_query_chain"), 1),
    **dict.fromkeys(("create_stuff_documents_chain", "create_history_aware_retriever"), 1),
    **dict.fromkeys(("create_structured_output_chain", "create_openai_fn_chain", "create_tagging_chain"), 1),
    **dict.fromkeys(("create_extraction_chain", "create_extraction_chain_pydantic"), 1),
    **dict.fromkeys(("ConversationalRetrievalChain", "APIChain", "GraphCypherQAChain"), 2),
}
_POSITIONS = {
    **dict.fromkeys((name for name in _CALLS if name.startswith("create_")), ("schema", "llm", "prompt")),
    **dict.fromkeys(("create_sql_query_chain", "create_stuff_documents_chain"), ("llm", "prompt")),
    **dict.fromkeys(("load_qa_chain", "load_summarize_chain", "RetrievalQA"), ("llm", "chain_type")),
    "create_history_aware_retriever": ("llm", "retriever", "prompt"),
}
_DEMANDS = {"create_stuff_documents_chain": "context", "create_history_aware_retriever": "input"}
READY_MADE = (*_CALLS, "create_retrieval_chain")


def memory_keys(node: Node | None) -> Items[str]:
    """The inputs that a memory supplies."""
    if node is None or is_null(node):
        return Items()
    name = class_of(node)
    if isinstance(node, Call) and not node.cls and name.startswith("Conversation") and "Entity" not in name:
        key = settings_of(node).value("memory_key", str, default("history")).value
        return Items([key] if key else [], key is not None)
    return Items(complete=False)


def note_memory(term: Term, given: Fields) -> Items[str]:
    if given.given("memory") and "memory" in given:
        term.memory = Memory(enabled=written(True, given.site("memory")))
    return memory_keys(given.node("memory"))


def check_memory(reader: Reader, node: Node | None, lists: Collection[str], owner: Term) -> None:
    """A memory gives its history as one text, unless it is asked for messages."""
    for key in memory_keys(node):
        assert isinstance(node, Call)
        as_messages = settings_of(node).value("return_messages", bool, default(False)).value
        if key in lists and as_messages is False:
            history = Flow(STR, f"the memory of {owner.title}", place_of(node))
            effect, remedy = "LangChain raises ValueError", "give the memory `return_messages=True`"
            reader.facts.append(
                handover(history, f"the placeholder `{key}`", array_of(), history.span, effect, remedy)
            )


def without(keys: Items[Value[str]], supplied: Items[str]) -> Items[Value[str]]:
    left = [key for key in keys if key.value not in supplied] if supplied.complete else []
    return Items(left, keys.complete and supplied.complete)


def classic_feed(reader: Reader, term: Term, inputs: Items[Value[str]], outputs: Items[Value[str]]) -> Feed:
    """A classic chain gives back its inputs, and its outputs beside them."""
    needs = Needs(term.title, term.span, inputs, raises=("ValueError", "ValueError"))

    def feed(flow: Flow, at: Span) -> Flow:
        if inputs:
            reader.facts += needs.facts(flow, at)
        added = {str(key.value): UNKNOWN_TYPE for key in outputs}
        return Flow(extended(flow.type, added, outputs.complete and not term.memory), term.title, at)

    return feed


def chain_piece(reader: Reader, node: Node, site: Span) -> Piece | None:
    if not isinstance(node, Call) or not (name := called(node)) or node.cls:
        return None
    if name in ("LLMChain", "LLMChain.from_string"):
        return _llm_chain(reader, node)
    if name in ("SequentialChain", "SimpleSequentialChain"):
        return _sequential(reader, node)
    if name == "create_retrieval_chain":
        return _retrieval(reader, node)
    cls = class_of(node)
    is_chain = (
        cls in _CALLS or cls.endswith(("Chain", "QA")) or (cls.endswith("_chain") and cls != "load_chain")
    )
    return _ready_made(reader, node) if is_chain else None


def _one(name: Value[str]) -> Items[Value[str]]:
    return Items([name] if name.value else [], name.value is not None)


def _llm_chain(reader: Reader, call: Call) -> Piece:
    given = settings_of(call)
    model = model_call(reader, given.node("llm") or Node(call.span), given.span).term
    assert isinstance(model, Agent)
    form = read_form(reader, given.node("prompt"))
    agent = term_for(Agent, call, "chain", model=model.model, prompts=form.texts)
    if called(call) == "LLMChain":
        _check_keys(reader, call, agent, known.LLM_CHAIN_KEYS, ("llm", "prompt"))
    check_memory(reader, given.node("memory"), form.lists, agent)
    inputs = without(form.variables, note_memory(agent, given))
    outputs = _one(given.value("output_key", str, written("text", agent.span)))
    if given.value("return_final_only", bool, default(True)).value is not True:
        outputs.append(written("full_generation", given.site("return_final_only")))
    return Piece(agent, classic_feed(reader, agent, inputs, outputs), inputs=inputs, outputs=outputs)


def _check_keys(reader: Reader, call: Call, term: Term, keys: Iterable[str], needed: Iterable[str]) -> None:
    given = arguments_of(call, owner=term.title)
    reader.facts.append(given.keys(set(keys), fatal=True, consequence="LangChain raises ValidationError"))
    for key in needed:
        if given.node(key) is None and set(given.map.entries) <= set(keys):
            reader.refuse(term.title, term.span, f"has no `{key}`", "ValidationError", f"pass `{key}`")


def _sequential(reader: Reader, call: Call) -> Piece:
    given = settings_of(call)
    listed = given.items("chains")
    pieces = [(as_step(reader, *item), item[1]) for item in listed]
    steps = Items((piece.term for piece, _ in pieces), listed.complete, listed.span)
    chain = term_for(Chain, call, "chain", steps=steps, repeated_step="fine")
    remembered = note_memory(chain, given)
    if called(call) == "SimpleSequentialChain":
        for piece, site in pieces:
            if len({key.value for key in piece.inputs}) > 1 and not piece.term.memory:
                demand = f"passes on one value, but {piece.term.title} has several inputs"
                reader.refuse(chain.title, site, demand, "ValueError", "use `SequentialChain`")
        inputs = _one(given.value("input_key", str, written("input", chain.span)))
        outputs = _one(given.value("output_key", str, written("output", chain.span)))
    else:
        _check_keys(reader, call, chain, known.SEQUENTIAL_KEYS, ("chains", "input_variables"))
        inputs, outputs = _names(given, "input_variables"), Items(complete=False)
        if listed.complete and inputs.complete and remembered.complete and "input_variables" in given:
            _check_order(reader, chain, pieces, [*inputs, *map(default, remembered)], given)
    return Piece(chain, classic_feed(reader, chain, inputs, outputs), inputs=inputs, outputs=outputs)


def _names(given: Fields, key: str) -> Items[Value[str]]:
    listed = given.items(key)
    names = [value_of(item, str) for item, _ in listed if text_of(item)]
    return Items(names, listed.complete and len(names) == len(listed))


def _check_order(
    reader: Reader, chain: Chain, pieces: list[tuple[Piece, Span]], keys: list[Value[str]], given: Fields
) -> None:
    """Each chain may use the inputs and what came before it, and has to add new keys."""
    effect = "LangChain raises ValueError when the chain is built"
    makers = {key.value: (piece.term, site) for piece, site in pieces for key in piece.outputs}
    complete = True
    for piece, site in pieces:
        supplied = Items((str(key.value) for key in keys), complete, given.site("input_variables"))
        early = [
            key for key in piece.inputs if complete and key.value not in supplied and key.value in makers
        ]
        for key in early:
            maker, at = makers[key.value]
            reader.facts.append(
                Dependency(
                    owner=piece.term.title,
                    producer=maker.title,
                    at=site,
                    produced_first=False,
                    producer_span=at,
                    consequence=effect,
                )
            )
        wanted = Items(replace(key, span=site) for key in piece.inputs if key not in early)
        reader.facts.append(
            Template(
                owner=piece.term.title, span=site, placeholders=wanted, supplied=supplied, consequence=effect
            )
        )
        keys += (replace(key, span=site) for key in piece.outputs)
        complete &= piece.outputs.complete
    reader.facts.append(
        Namespace(
            owner=chain.title,
            kind="key",
            names=keys,
            fatal=True,
            consequence=effect,
            remedy="give each chain its own `output_key`",
        )
    )
    made = Items((str(key.value) for key in keys), complete, chain.steps.span)
    for name in _names(given, "output_variables"):
        reader.facts.append(
            Reference(owner=chain.title, name=name, kind="key", candidates=made, consequence=effect)
        )


def _retrieval(reader: Reader, call: Call) -> Piece:
    given = arguments_of(call, ("retriever", "combine_docs_chain"))
    find, answer = (
        as_step(reader, given.node(k) or Node(call.span), given.site(k))
        for k in ("retriever", "combine_docs_chain")
    )
    chain = term_for(Chain, call, "chain", steps=Items([find.term, answer.term]), repeated_step="fine")
    needs = Needs(chain.title, chain.span, Items([written("input", chain.span)]))

    def feed(flow: Flow, at: Span) -> Flow:
        if flow.type.kind == "object" and find.role == "retriever":
            reader.facts += needs.facts(flow, at)
        found = flow.typed(extended(flow.type, {"context": UNKNOWN_TYPE}))
        answer.feed(found, given.site("combine_docs_chain"))
        return Flow(extended(found.type, {"answer": UNKNOWN_TYPE}), chain.title, at)

    return Piece(chain, feed)


def _ready_made(reader: Reader, call: Call) -> Piece:
    cls = class_of(call)
    given = arguments_of(call, _POSITIONS.get(cls, ("llm", "prompt")))
    llm = given.node("llm")
    step = step_for(call, "chain")
    note_memory(step, given)
    form = read_form(reader, given.node("prompt")) if cls in _DEMANDS else Form()
    style = given.value("chain_type", str, default("stuff")).value
    step.opaque = cls not in _CALLS or style != "stuff" or llm is None
    if llm and (cls in _CALLS or is_model(llm)):
        calls = [model_call(reader, llm, given.site("llm")).term for _ in range(_CALLS.get(cls, 1))]
        calls[0].prompts = form.texts
        step.body = term_for(Chain, call, "chain", steps=Items(calls), implicit=True)
    if "retriever" in given:
        step.retrieval = written(True, given.site("retriever"))
    if cls not in _DEMANDS:
        return Piece(step, giving(step))
    demanded = given.value("document_variable_name", str, default(_DEMANDS[cls])).value
    reader.facts.append(demanding(step, given.site("prompt"), form.variables, [demanded] if demanded else []))
    stuffs = cls == "create_stuff_documents_chain"
    needs = Needs(step.title, step.span, form.variables if stuffs else Items(complete=False))
    output: Type = STR if stuffs and given.node("output_parser") is None else UNKNOWN_TYPE

    def feed(flow: Flow, at: Span) -> Flow:
        reader.facts += needs.facts(flow, at) if flow.type.kind == "object" else ()
        return Flow(output, step.title, at)

    return Piece(step, feed)


def demanding(owner: Term, at: Span, variables: Items[Value[str]], demanded: Iterable[str]) -> Template:
    """The fact that a function takes only a prompt with these variables."""
    return Template(
        owner=owner.title,
        span=at,
        placeholders=variables,
        supplied=Items(complete=False),
        demanded=list(demanded),
        consequence="LangChain raises ValueError when it is built",
    )
