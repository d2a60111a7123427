"""Chat and completion models: their names and settings, and one call of one as a Runnable."""

from dataclasses import replace

from ...model import (
    STR,
    UNKNOWN_TYPE,
    UNSET,
    Agent,
    Choice,
    Items,
    Model,
    Span,
    Type,
    Value,
    default,
    unknown,
    written,
)
from ...sources.nodes import Map, Node, Scalar, is_null, text_of
from ..code import Call, Class, OneOf, arguments_of, declared_type, options_of, record_kind, settings_of
from ..fields import Fields, certain, value_of
from . import known
from .flow import DOCUMENTS, MAPPING, MESSAGE, MODEL_INPUT, Flow, Piece, handover, instance_type
from .names import called, class_of, peel
from .reader import Reader, term_for

_NAME_KEYS = ("model", "model_name", "model_id", "repo_id")
_CAP_KEYS = (
    "max_tokens",
    "max_completion_tokens",
    "max_output_tokens",
    "max_tokens_to_sample",
    "num_predict",
)
_URL_KEYS = ("base_url", "openai_api_base")
_ONLY_MODELS_HAVE = ("bind_tools", "bind_functions", "with_structured_output")


def is_model(node: Node | None) -> bool:
    """Whether a value surely is a LangChain model, even if not which one."""
    if node is None:
        return False
    core, wrappers = peel(node)
    if isinstance(core, OneOf):
        return any(map(is_model, core.options))
    return bool(_interface(core)) or any(w.method in _ONLY_MODELS_HAVE for w in wrappers)


def _interface(node: Node) -> str:
    """`chat` or `text` for a model's constructor; else ""."""
    name = class_of(node)
    if not isinstance(node, Call) or not name:
        return ""
    if name in known.TEXT_MODELS or (name.endswith("LLM") and not name.startswith("Chat")):
        return "text"
    is_other = any(word in name for word in known.NOT_MODELS)
    is_chat = name.startswith(("Chat", "AzureChat")) or name.endswith(("Chat", "ChatModel", "ChatOpenAI"))
    return "chat" if name == "init_chat_model" or (is_chat and not is_other) else ""


def read_model(reader: Reader, node: Node | None, at: Span) -> Model:
    """The model that a value is or names. Of several, the first whose name is known."""
    if node is None:
        return Model(unknown(at))
    core, wrappers = peel(node)
    if isinstance(core, OneOf):
        options = [read_model(reader, option, at) for option in core.options if not is_null(option)]
        model = next((one for one in options if one.name.value), Model(unknown(at)))
    elif text_of(core):
        model = _from_text(Model(value_of(core, str)))
    elif isinstance(core, Call) and _interface(core):
        model = _from_constructor(reader, core)
    else:
        model = Model(unknown(at))
    for wrapper in wrappers:
        if wrapper.method == "bind":
            _tune(model, Fields(wrapper.kwargs if wrapper.kwargs.complete else None))
    return model


def _from_constructor(reader: Reader, call: Call) -> Model:
    name = class_of(call)
    given = settings_of(call, ("model",))
    key = next((key for key in _NAME_KEYS if key in given), "model")
    model = Model(given.value(key, str))
    if isinstance(choice := given.node(key), OneOf):
        model.name = next((value_of(o, str) for o in choice.options if text_of(o)), model.name)
    _tune(model, given)
    if name == "init_chat_model":
        model.provider = given.value("model_provider", str)
        model = _from_text(model)
    elif provider := known.PROVIDERS.get(name):
        model.provider = default(provider, name)
    if name.startswith("Azure") and model.name.value is None:
        model.name = given.value("azure_deployment", str, given.value("deployment_name", str))
        model.own_label = True
    if model.name.is_unset and name in known.DEFAULT_MODELS and not call.cls:
        usual = default(known.DEFAULT_MODELS[name], f"the default of `{name}`")
        model.name = replace(usual, span=given.span)  # one place, however many steps use it
    if model.name.value is None:
        model.name = unknown(given.site(key))
    if name in known.MODEL_KEYS and _drops_temperature(model.name.value or "", given):
        model.temperature = UNSET
    urls = [url for key in _URL_KEYS if (url := text_of(given.node(key)))]
    model.own_label |= any(host in url for url in urls for host in ("localhost", "127.0.0.1"))
    if urls and "openai.com" not in urls[0]:
        model.provider = unknown(given.span)
    return model


def _drops_temperature(name: str, given: Fields) -> bool:
    reasons = all(given.given(key) is False for key in ("reasoning", "reasoning_effort"))
    return name.startswith("gpt-5") and "chat" not in name and reasons


def _tune(model: Model, given: Fields) -> None:
    model.temperature = given.value("temperature", float, model.temperature)
    if key := next((key for key in _CAP_KEYS if key in given), None):
        model.max_tokens = given.value(key, int)


def _from_text(model: Model) -> Model:
    """`openai:gpt-4o` as a provider and a name."""
    provider, colon, name = (model.name.value or "").partition(":")
    if colon and provider in known.INIT_PROVIDERS and model.provider.value is None:
        # A fix that rewrote the literal would lose the provider.
        model.provider, model.name = written(provider, model.name.span), written(name, model.name.span)
    return model


def check_model_text(reader: Reader, node: Node | None, owner: str) -> None:
    """A model given by name needs a provider that LangChain can tell."""
    if node is None or not (text := certain(node)):
        return
    if text.partition(":")[0] not in known.INIT_PROVIDERS and not text.lower().startswith(known.INFERRED):
        demand = f"names the model `{text}`, whose provider cannot be told from the name"
        reader.refuse(owner, node.span, demand, "ValueError", "write it as `provider:model`")


def check_model(reader: Reader, call: Call) -> None:
    owner = f"`{called(call)}`"
    given = arguments_of(call, ("model",), owner)
    if call.cls:
        return
    if called(call) == "init_chat_model":
        provider = given.node("model_provider")
        if given.given("model_provider") is False and given.node("configurable_fields") is None:
            check_model_text(reader, given.node("model"), owner)
        elif isinstance(provider, Scalar) and text_of(provider) and not provider.assumed:
            spelt = written(provider.value.replace("-", "_").lower(), provider.span, provider.literal)
            reader.facts.append(
                Choice(
                    owner=owner,
                    setting="model_provider",
                    value=spelt,
                    allowed=known.INIT_PROVIDERS,
                    consequence="LangChain raises ValueError",
                )
            )
    keys = known.MODEL_KEYS.get(called(call))
    if called(call) == "init_chat_model" and _surely_openai(given):
        keys = known.MODEL_KEYS["ChatOpenAI"] | {"model_provider", "configurable_fields", "config_prefix"}
    if keys:
        effect = "it is passed on to the OpenAI client, which raises TypeError at the first call"
        reader.facts.append(given.keys(keys, fatal=True, consequence=effect))


def _surely_openai(given: Fields) -> bool:
    text = certain(given.node("model_provider") or given.node("model"))
    return text is not None and (text.partition(":")[0] == "openai" or text.startswith("gpt-"))


def bound_list(node: Node) -> tuple[Node | None, Span] | None:
    """The list that `bind_tools` was given last, and where."""
    for wrapper in reversed(peel(node)[1]):
        if wrapper.method == "bind_tools":
            return wrapper.argument(0, "tools"), arguments_of(wrapper, ("tools",)).site("tools")
    return None


def model_call(reader: Reader, node: Node, site: Span) -> Piece:
    """One call of a model, which may be one that could not be read."""
    from .tools import read_tools

    agent = term_for(Agent, node, "model", span=site, model=read_model(reader, node, site))
    if bound := bound_list(node):  # binding a tool does not run it
        tools = read_tools(reader, *bound)
        agent.tools = Items((replace(tool, runs=None) for tool in tools), tools.complete, tools.span)
    output, sure = _output(reader, node), is_model(node)

    def feed(flow: Flow, at: Span) -> Flow:
        if sure and (flow.type.kind not in ("array", "tuple") or flow.type == DOCUMENTS):
            remedy = "put a prompt before the model" if not flow.from_caller else "pass a string or messages"
            fact = handover(flow, agent.title, MODEL_INPUT, at, "LangChain raises ValueError", remedy)
            reader.facts.append(fact)
        return Flow(output, agent.title, at)

    return Piece(agent, feed, "model")


def _output(reader: Reader, node: Node) -> Type:
    core, wrappers = peel(node)
    if any(wrapper.method == "configurable_alternatives" for wrapper in wrappers):
        return UNKNOWN_TYPE
    for wrapper in wrappers:
        if wrapper.method == "with_structured_output":
            raw: Value[bool] = arguments_of(wrapper).value("include_raw", bool)
            if raw.value or raw.is_unknown:
                return MAPPING if raw.value else UNKNOWN_TYPE
            return structured_type(reader, wrapper.argument(0, "schema"))
    if isinstance(core, OneOf):
        first, *others = (_output(reader, option) for option in options_of(core) if not is_null(option))
        return first if all(other == first for other in others) else UNKNOWN_TYPE
    return {"chat": MESSAGE, "text": STR}.get(_interface(core), UNKNOWN_TYPE)


def structured_type(reader: Reader, schema: Node | None) -> Type:
    """What a reply becomes under a schema: an object of a Pydantic class, or else a dict."""
    if isinstance(schema, Class) and (kind := record_kind(schema)):
        record = declared_type(reader.python, schema)
        if kind != "BaseModel":
            return record
        members = {name: UNKNOWN_TYPE for cls in schema.lineage for name in cls.members}
        if members.keys() & {"__getitem__", "__getattr__"}:  # it may answer to any key or name
            return UNKNOWN_TYPE
        return instance_type(replace(record, fields={**members, **record.fields}))
    return MAPPING if isinstance(schema, Map) else UNKNOWN_TYPE
