"""The nodes that call a model."""

from dataclasses import replace

from ...model import (
    UNSET,
    Agent,
    Bound,
    Chain,
    Items,
    Memory,
    Model,
    Prompt,
    Route,
    Router,
    Template,
    Value,
    default,
    unknown,
    written,
)
from ...model.types import STR, array_of, from_schema, object_of, union_of
from ...sources.nodes import Map, Node, Seq, plain
from ..fields import Fields
from . import known
from .agents import enabled_tools, loop_with, retrieval_calls
from .data_nodes import plugin_outputs
from .jinja import read_template
from .node_reader import NEEDED, NULLED, PRINTED, NodeReader
from .pool import Use
from .reading import entries, identifier, is_on, model_of, sections, text
from .variables import FILE_OR_FILES, FILES, NUMBER, OBJECT, REFERENCE, type_named

_CONTEXT = "{{#context#}}"
_QUERY = "{{#sys.query#}}"
_PASSAGES = union_of([STR, array_of(STR), array_of(object_of({"content": STR}, open=True))])


def llm(reader: NodeReader) -> None:
    data = reader.data
    reader.kinds(data, {"prompt_template": (list, dict), "context": dict})
    template = data.node("prompt_template")
    messages = (
        [Fields(template, data.owner)] if isinstance(template, Map) else entries(data, "prompt_template")
    )
    pieces = [(m, "jinja2_text" if text(m, "edition_type") == "jinja2" else "text") for m in messages]
    variables = entries(data.section("prompt_config"), "jinja2_variables")
    for variable in variables:
        reader.read(variable, "value_selector")
    for message, key in pieces:
        reader.choices(message, {"role": known.ROLES, "edition_type": known.EDITIONS})
        if key == "text":
            reader.read_text(message.node(key), NEEDED)
        else:
            read_template(reader, message, key, variables)
    agent = _model_call(reader)
    agent.prompts = [_prompt(message, key) for message, key in pieces]
    readable = isinstance(template, Map) or data.items("prompt_template").complete
    is_blank = not any(p.text.is_unknown or (p.text.value or "").strip() for p in agent.prompts)
    if readable and is_blank and data.given("memory") is False:
        agent.prompts = [Prompt("prompt_template", required=True)]
        agent.span = pieces[0][0].site(pieces[0][1]) if pieces else data.key_span("prompt_template")
    _memory_query(reader, agent)
    _context(reader, [(message, key) for message, key in pieces if key == "text"])
    reader.gives(
        {"text": STR, "reasoning_content": STR, "finish_reason": STR, "usage": OBJECT, "files": FILES}
    )
    if is_on(data, "structured_output_enabled") or is_on(data, "structured_output_switch_on"):
        shape = from_schema(plain(data.section("structured_output").node("schema")))
        reader.gives({"structured_output": shape})


def _prompt(fields: Fields, key: str) -> Prompt:
    return Prompt(key, fields.value(key, str), exact="{{" not in text(fields, key))


def _model_call(reader: NodeReader) -> Agent:
    """The model, vision and memory settings, which three node types share."""
    data = reader.data
    config = data.section("model")
    # A recent node may take its model from a variable.
    model = Model(unknown(config.span)) if data.items("model_selector") else model_of(config)
    if model.name.value:
        reader.choices(config, {"mode": known.MODEL_MODES})
        has_provider = bool(model.provider.value) or config.value("provider", str).is_unknown
        reader.require(
            has_provider, config.site("provider"), "needs a model `provider`", "pick the model again"
        )
    agent = reader.calls(model)
    for setting in config.section("completion_params").map.entries.values():
        reader.read_text(setting.value)
    if is_on(vision := data.section("vision")):
        reader.read(vision.section("configs"), "variable_selector", replace(NULLED, wanted=FILE_OR_FILES))
    if data.given("memory") and reader.pool.is_chat:
        window = data.section("memory").section("window")
        size = window.value("size", int) if is_on(window) else UNSET
        agent.memory = Memory(written(True, data.key_span("memory")), size)
    return agent


def _memory_query(reader: NodeReader, agent: Agent) -> None:
    memory, key = reader.data.section("memory"), "query_prompt_template"
    if not text(memory, key):
        return
    reader.read_text(
        memory.node(key), NEEDED
    )  # in a workflow app too, where the rest of `memory` is a leftover
    agent.prompts.append(_prompt(memory, key))
    if reader.pool.is_chat and text(reader.data.section("model"), "mode") == "chat":
        reader.facts.append(
            Template(
                owner=reader.box.title,
                span=memory.site(key),
                placeholders=Items(
                    written(found[0][1:-1]) for found in REFERENCE.finditer(text(memory, key))
                ),
                supplied=Items(complete=False),
                demanded=[_QUERY[1:-1]],
                consequence="Dify's editor refuses to publish the app",
                remedy=f"add `{_QUERY}` to `{key}`, or leave that empty",
            )
        )


def _context(reader: NodeReader, pieces: list[tuple[Fields, str]]) -> None:
    """The context reaches the model only where it is both bound and placed in a prompt."""
    context, key = reader.data.section("context"), "variable_selector"
    placed = [
        written(_CONTEXT[1:-1], reader.source.find(_CONTEXT, message.site(name)) or message.site(name))
        for message, name in pieces
        if _CONTEXT in text(message, name)
    ]
    selector = reader.selector(context.node(key)) if is_on(context) else None
    is_passages = False
    if selector:
        producer = reader.pool.canvas.boxes.get(selector.parts[0])
        # Passages that a prompt reads by name are bound as context only for their citations.
        is_read = any(access.key == selector.parts[0] for access in reader.node.reads)
        is_passages = bool(producer and producer.type == "knowledge-retrieval" and not is_read)
        use = Use("the model gets no context")
        offered = reader.take(selector, use).type
        if placed:  # a list of anything else fails the node, and any other value is left out
            use = Use(wanted=_PASSAGES, strict=offered.kind == "array")
            reader.pool.demand_type("its `context`", offered, reader.box, selector.span, use)
    reader.facts.append(
        Template(
            owner=reader.box.title,
            span=context.key_span(key),
            placeholders=Items[Value[str]](placed),
            supplied=Items([_CONTEXT[1:-1]] if selector else [], context.complete, context.span),
            demanded=[_CONTEXT[1:-1]] if is_passages and reader.pool.is_live(reader.box) else [],
            fatal=False,
            consequence="the model gets no context",
            remedy=f"add `{_CONTEXT}` to a prompt" if selector else "turn `context` on and pick its variable",
        )
    )


def question_classifier(reader: NodeReader) -> None:
    data = reader.data
    agent = _instructed(reader, "query_variable_selector")
    reader.kinds(data, {"classes": list})
    reader.handles = {}
    for entry in entries(data, "classes"):
        reader.kinds(entry, {"id": str}, remedy="put it in quotes")
        reader.read_text(entry.node("name"))
        agent.prompts.append(_prompt(entry, "name"))
        handle = identifier(entry.node("id"))
        label = " ".join(text(entry, "name").split())[:60] or handle
        reader.handles[handle] = written(label, entry.site("id")), True
    if data.given("classes") and data.items("classes").proven_empty:
        routes = Items[Route]((), span=data.site("classes"))
        reader.node.body = Router(
            name=agent.name,
            framework=agent.framework,
            span=agent.span,
            noun="node",
            classifier=agent,
            routes=routes,
        )
    reader.gives({"class_name": STR, "class_id": STR, "class_label": STR, "usage": OBJECT})


def parameter_extractor(reader: NodeReader) -> None:
    _instructed(reader, "query")
    reader.choices(reader.data, {"reasoning_mode": known.REASONING_MODES})
    reader.gives(
        {"__is_success": NUMBER, "__reason": STR, "__usage": OBJECT},
        open=not reader.data.items("parameters").complete,
    )
    for parameter in entries(reader.data, "parameters"):
        reader.choices(parameter, {"type": known.PARAMETER_TYPES})
        reader.gives({identifier(parameter.node("name")): type_named(text(parameter, "type"))})


def _instructed(reader: NodeReader, query_key: str) -> Agent:
    agent = _model_call(reader)
    reader.read(reader.data, query_key, NULLED)
    reader.read_text(reader.data.node("instruction"))
    agent.prompts.append(_prompt(reader.data, "instruction"))
    return agent


def knowledge_retrieval(reader: NodeReader) -> None:
    data, node = reader.data, reader.node
    reader.read(data, "query_variable_selector", NULLED)
    reader.read(data, "query_attachment_selector", NULLED)
    if text(data, "metadata_filtering_mode") == "manual":
        for condition in entries(data.section("metadata_filtering_conditions"), "conditions"):
            reader.read_text(condition.node("value"))
    routed = text(data, "retrieval_mode") == "single" and len(data.items("dataset_ids")) > 1
    router = data.section("single_retrieval_config").section("model") if routed else None
    if calls := retrieval_calls(data, router, node.name):
        node.body = Chain(
            name=node.name, framework=node.framework, span=node.span, implicit=True, steps=Items(calls)
        )
    node.retrieval = written(True, node.span)
    reader.gives({"result": array_of(OBJECT)})


def agent(reader: NodeReader) -> None:
    data = reader.data
    parameters = data.section("agent_parameters")
    _read_parameter(reader, parameters.map)
    config, rounds = parameters.section("model"), parameters.section("maximum_iterations")
    is_official = text(data, "agent_strategy_provider_name") == known.OFFICIAL_STRATEGIES
    model = model_of(config.section("value"), "model")
    if model.name.is_unset and not is_official:  # another strategy may name it otherwise
        model = Model(unknown(config.span))
    bound = Bound(
        "maximum_iterations",
        rounds.value("value", int, default(known.AGENT_NODE_ROUNDS, "Dify's own agent strategies")),
        home=(rounds.map.span, ("value",)) if "value" in rounds else None,
    )
    if not is_official:
        bound.limit = unknown(data.site("agent_strategy_name"), "its strategy is a third party's plugin")
    elif bound.limit.is_written and bound.limit.value is None:
        bound.limit = default(known.AGENT_NODE_ROUNDS, "Dify's own agent strategies")
    call = reader.calls(model)
    call.prompts = [
        replace(_prompt(section, "value"), key=key)
        for key, section in sections(parameters).items()
        if key in ("instruction", "query")
    ]
    loop_with(call, enabled_tools(parameters.section("tools"), "value"), bound)
    plugin_outputs(reader)
    reader.gives({"usage": OBJECT})


def _read_parameter(reader: NodeReader, node: Node) -> None:
    """Variables stand at any depth in an agent's parameters: its tools have parameters too."""
    if isinstance(node, Seq):
        for item in node.items:
            _read_parameter(reader, item)
    elif not isinstance(node, Map):
        reader.read_text(node, PRINTED)
    elif text(fields := Fields(node, reader.box.title), "type") == "variable":
        reader.read(fields, "value", NULLED)
    elif "enabled" not in fields or is_on(fields):
        for key, entry in node.entries.items():
            if key not in ("schemas", "extra", "tool_description"):
                _read_parameter(reader, entry.value)
