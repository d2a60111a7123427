"""A running AutoGen object's settings, by the names of its constructor.

Only what the model needs is taken, so no credential is. A value that equals the default is left out.
"""

import inspect
from typing import Any

from ..autogen import catalog
from . import is_instance

Settings = dict[str, Any]

# Each setting is kept in an attribute of its name, with or without an underscore, unless it is named here.
_KEPT_AS = {
    "text": "_termination_text",
    "agent": "_task_runner",
    "team": "_team _task_runner",
}
_PLAIN = """name participants model_client termination_condition allow_repeated_speaker selector_func
    selector_prompt candidate_func conditions max_messages text sources source target function_name
    reflect_on_tool_use model_client_stream output_content_type workbench code_executor executor approval_func
    max_retries_on_error wrapped_agent team agent instruction response_prompt func client"""
_GROUP_DEFAULTS = {
    "max_round": catalog.MAX_ROUND,
    "speaker_selection_method": "auto",
    "max_retries_for_selecting_speaker": catalog.SELECTION_RETRIES,
    "allow_repeat_speaker": True,
    "allowed_or_disallowed_speaker_transitions": None,
    "func_call_filter": True,
    "eligibility_policies": [],
}


def _changed(obj: object, defaults: Settings, prefix: str = "") -> Settings:
    values = {key: getattr(obj, prefix + key, usual) for key, usual in defaults.items()}
    return {key: value for key, value in values.items() if value != defaults[key]}


def agentchat_settings(obj: Any, kind: str) -> Settings:
    held = getattr(obj, "__dict__", {})
    if kind.endswith("ChatCompletionClient"):
        return _client(obj)
    if kind.startswith("DiGraph"):
        return held | ({"condition": obj.condition_function} if held.get("condition_function") else {})
    settings: Settings = {}
    for key in _PLAIN.split():
        names = _KEPT_AS.get(key, f"_{key} {key}").split()
        if (value := next((held[name] for name in names if name in held), None)) is not None:
            settings[key] = value
    turns = catalog.MAGENTIC_TURNS if kind == "MagenticOneGroupChat" else None
    usual = {"max_turns": turns, "max_tool_iterations": 1, "max_selector_attempts": catalog.SELECTOR_ATTEMPTS}
    settings |= _changed(obj, usual, "_")
    if "_system_messages" in held:
        settings["system_message"] = "\n".join(message.content for message in obj._system_messages) or None
    if "_handoffs" in held:
        settings["handoffs"] = [handoff.target for handoff in obj._handoffs.values()]
    if kind.startswith("Static"):
        settings["tools"] = obj._tools
    if kind == "GraphFlow":
        settings["graph"] = obj._graph
    return settings


def _client(client: Any) -> Settings:
    sent, given = getattr(client, "_create_args", {}), getattr(client, "_raw_config", {})
    keys = ("model", "temperature", "max_tokens", "max_completion_tokens", "stream_options")
    return {key: sent[key] for key in keys if key in sent} | (
        {"base_url": True} if given.get("base_url") else {}
    )


def classic_settings(obj: Any, kind: str) -> Settings:
    if is_instance(obj, "autogen.", "GroupChat"):
        selector = _llm_config(getattr(obj, "select_speaker_auto_llm_config", None))
        return {"agents": obj.agents, "select_speaker_auto_llm_config": selector} | _changed(
            obj, _GROUP_DEFAULTS
        )
    if not is_instance(obj, "autogen.", "ConversableAgent"):
        return {}
    config = obj.llm_config or {}
    schemas = [
        *(tool.get("function", {}) for tool in config.get("tools") or ()),
        *(config.get("functions") or ()),
    ]
    replies = [entry for entry in obj._reply_func_list if not _is_built_in(entry["reply_func"])]
    nested = [(entry, _closure(entry["reply_func"]).get("chat_queue")) for entry in replies]
    execution = obj._code_execution_config or {}
    settings = {
        "name": obj.name,
        "llm_config": _llm_config(obj.llm_config),
        "system_message": obj.system_message,
        "human_input_mode": obj.human_input_mode,
        "default_auto_reply": obj._default_auto_reply,
        "code_execution_config": {
            key: execution[key] for key in ("use_docker", "executor") if key in execution
        },
        "offered": [schema.get("name", "tool") for schema in schemas],
        "executed": list(obj._function_map),
        "nested": [{"chat_queue": queue, "trigger": entry["trigger"]} for entry, queue in nested if queue],
        "custom": any(queue is None for _, queue in nested),
    }
    if "ConversableAgent.__init__" not in getattr(obj._is_termination_msg, "__qualname__", ""):
        settings["is_termination_msg"] = obj._is_termination_msg
    if is_instance(obj, "autogen.", "GroupChatManager"):
        return settings | {"groupchat": obj._groupchat}
    return settings | _changed(obj, {"max_consecutive_auto_reply": catalog.AUTO_REPLIES}, "_")


def _is_built_in(function: Any) -> bool:
    return getattr(function, "__module__", "").startswith("autogen.") and not hasattr(function, "__wrapped__")


def _closure(function: Any) -> Settings:
    return dict(inspect.getclosurevars(function).nonlocals) if inspect.isfunction(function) else {}


def _llm_config(config: Any) -> Settings | bool:
    if not config:
        return False
    entry = next(iter(config.get("config_list") or ()), config)
    keys = ("model", "api_type", "temperature", "max_tokens", "max_completion_tokens")
    settings = {
        key: value for key in keys for value in (config.get(key), entry.get(key)) if value is not None
    }
    return settings | ({"base_url": True} if entry.get("base_url") else {})
