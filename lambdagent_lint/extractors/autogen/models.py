"""The model behind a classic `llm_config` or an AgentChat client, and what each demands of its settings."""

from collections.abc import Iterator
from typing import Any

from ...model import UNSET, Fact, Items, Model, Span, Value, default, unknown
from ...sources.nodes import Map, Node, Scalar, Seq, is_null
from ...suggest import listing
from ..fields import Fields, certain
from . import catalog
from .specs import Spec

_OPENAI_CLIENTS = ("OpenAIChatCompletionClient", "AzureOpenAIChatCompletionClient")
_LOCAL = ("ollama", "OllamaChatCompletionClient", "LlamaCppChatCompletionClient")
_RENAMED = {"api_base": "call it `base_url`", "request_timeout": "call it `timeout`"}
_CLIENT_RAISES = "AgentChat raises ValueError when the client is built"
_OLD_API_TYPES = ("open_ai", "azure_ad", "azuread")
_AT_BUILD = "AutoGen raises when the agent is built"


def no_model(span: Span | None, advice: str) -> Model:
    return Model(Value(span=span, note=advice))


def _model(entry: Fields, shared: Fields, kind: str | None) -> Model:
    def setting(key: str, of: type) -> Value[Any]:
        value: Value[Any] = entry.value(key, of).otherwise(shared.value(key, of))
        return UNSET if value.is_written and value.value is None else value

    name = setting("model", str)
    hosted = kind in _OPENAI_CLIENTS or kind in (None, "openai")
    return Model(
        name=Value(span=entry.span, note="give it a `model`") if name.is_unset else name,
        provider=default("ollama") if kind in _LOCAL else UNSET,
        temperature=setting("temperature", float),
        max_tokens=setting("max_tokens", int).otherwise(setting("max_completion_tokens", int)),
        own_label=kind in (*_LOCAL, "azure") or (hosted and bool(entry.given("base_url"))),
    )


def is_off(node: Node | None) -> bool:
    """Whether a classic setting is absent, None or False."""
    return node is None or (isinstance(node, Scalar) and node.value in (None, False))


def config_parts(config: Node) -> tuple[Fields, Items[Fields]]:
    """An `llm_config` as its shared settings and its entries. A flat one is its own entry."""
    nothing = Fields(None, span=config.span)
    if isinstance(config, Spec) and config.kind == "LLMConfig":
        shared = config.fields
        entries: Node | None = shared.map.get("config_list") or shared.map
    elif isinstance(config, Map) and "config_list" in config:
        shared, entries = Fields(config), config.get("config_list")
    else:
        shared, entries = nothing, config
    entries = entries if isinstance(entries, Seq) else Seq(filter(None, [entries]), config.span)
    found = [
        e.fields if isinstance(e, Spec) and e.kind.endswith("Entry") else Fields(e) for e in entries.items
    ]
    return shared, Items(found, entries.complete, entries.span)


def classic_model(config: Node | None) -> Model | None:
    """The first entry's model; the others are tried only when it fails. None for an agent with no model."""
    if config is None or is_off(config):
        return None
    shared, entries = config_parts(config)
    if entries.proven_empty:
        return no_model(entries.span, "list at least one entry with a `model`")
    first = entries[0] if entries else Fields(Node(config.span))
    return _model(first, shared, certain(first.node("api_type")))


def _is_openai(entry: Fields) -> bool:
    api_type = entry.node("api_type")
    return api_type is None or certain(api_type) == "openai"


def uses_openai(config: Node | None) -> bool:
    return config is not None and not is_off(config) and any(map(_is_openai, config_parts(config)[1]))


def config_facts(owner: Spec, config: Node | None) -> Iterator[Fact]:
    if config is None or is_off(config):
        return
    shared, entries = config_parts(config)
    title = "`llm_config`"
    shared = Fields(shared.map, title, shared.span)
    beside = catalog.CLASSIC_KEYS["llm_config"]
    if isinstance(config, Spec) and config.arguments:
        shared = Fields(config.arguments.map, "`LLMConfig`", config.span)
        remedy = 'pass each entry as a dict: `LLMConfig({"model": ...})`'
        effect = owner.since("0.11", "AutoGen raises TypeError")
        if effect and (old := [key for key in shared.map.entries if key not in beside]):
            keys = shared.keys(beside, dict.fromkeys({"model", "api_type", "config_list"}, remedy), **effect)
            if {"model", "config_list"} & set(old):  # the old way to call it is one fault, not one a key
                keys.present = [key for key in keys.present if key.value in ("model", "config_list")][:1]
            yield keys
    elif effect := owner.since("0.9.9", _AT_BUILD):
        moved = dict.fromkeys(catalog.OPENAI_KEYS - beside, "move it into the entries of `config_list`")
        yield shared.keys(beside | {"config_list"}, moved | _RENAMED, **effect)
    for fields in (shared, *(Fields(entry.map, title, entry.span) for entry in entries)):
        for key in ("temperature", "top_p"):
            value = fields.map.get(key)
            effect = owner.since("0.9.9", _AT_BUILD)
            if (
                effect
                and isinstance(value, Scalar)
                and type(value.value) in (int, float)
                and not value.assumed
            ):
                demand = f"needs a `{key}` from 0 to 1, not {value.value}"
                yield fields.demand(0 <= value.value <= 1, key, demand, remedy=f"lower `{key}`", **effect)
    for entry in entries:
        if certain(entry.node("api_type")) in _OLD_API_TYPES and (effect := owner.since("0.9.9", _AT_BUILD)):
            yield Fields(entry.map, title).choice("api_type", ("openai", "azure"), **effect)
        plain = _is_openai(entry) and entry.given("model_client_cls") is False
        if plain and entry.map is not shared.map and (effect := owner.since("0.2", "the first call raises")):
            known = catalog.OPENAI_KEYS | catalog.ENTRY_KEYS | beside
            yield Fields(entry.map, "an OpenAI entry of `llm_config`").keys(known, _RENAMED, **effect)


def client_model(owner: Spec) -> Model:
    """The model of an AgentChat agent's or team's `model_client`."""
    node = owner.fields.node("model_client")
    if node is None or is_null(node):
        return no_model(owner.span, "give it a `model_client`")
    if not isinstance(node, Spec):
        return Model(unknown(owner.fields.site("model_client")))
    return model_of_client(node)


def model_of_client(client: Spec) -> Model:
    if client.kind == "ChatCompletionCache" and (inner := client.part("client")):
        return model_of_client(inner)
    model = _model(client.fields, Fields(None), client.kind)
    if model.name.is_unset and (client.kind not in _OPENAI_CLIENTS or client.custom):
        model.name = unknown(client.span)
    return model


def client_facts(client: Spec) -> Iterator[Fact]:
    if client.kind not in _OPENAI_CLIENTS or not client.arguments:
        return
    fields = Fields(client.arguments.map, f"`{client.kind}`", client.span)
    yield fields.keys(catalog.CLIENT_KEYS, _RENAMED)
    info = fields.node("model_info")
    told = info.fields if isinstance(info, Spec) else fields.section("model_info")
    missing = [key for key in catalog.MODEL_INFO_KEYS if told.node(key) is None]
    if fields.given("model_info") and missing and (effect := client.since("0.4.7", _CLIENT_RAISES)):
        demand, remedy = f"needs {listing(missing)} in its `model_info`", f"add {listing(missing)}"
        yield fields.demand(False, "model_info", demand, remedy=remedy, **effect)
    name = certain(fields.node("model"))
    if name and fields.given("model_info") is False and fields.given("model_capabilities") is False:
        yield fields.demand(
            name in catalog.KNOWN_MODELS,
            "model",
            f"needs `model_info` for `{name}`, which is not in its table of models",
            consequence=_CLIENT_RAISES,
            remedy="pass `model_info`, or name a model that the client knows",
        )


def reports_no_usage(agent: Spec) -> bool:
    """Whether an agent streams from an OpenAI client that was not asked for the token counts."""
    client = agent.part("model_client")
    silent = client and client.kind in _OPENAI_CLIENTS and client.fields.given("stream_options") is False
    return bool(silent and agent.flag("model_client_stream"))
