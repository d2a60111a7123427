"""Our recorded keys and defaults against the installed releases."""

import inspect
from importlib import import_module

import autogen
import pytest
from autogen.agentchat import group, initiate_group_chat
from autogen.agentchat.group import patterns
from autogen_agentchat import agents, conditions, teams, tools
from autogen_ext.models.openai import _model_info, _openai_client

from lambdagent_lint.extractors.autogen import catalog


def find(name, *modules):
    return next(getattr(module, name) for module in modules if hasattr(module, name))


def parameters(function):
    return {name: p for name, p in inspect.signature(function).parameters.items() if name != "self"}


def signature_of(function, rest=()):
    found = parameters(function)
    keys = {key for name, p in found.items() for key in (rest if p.kind == p.VAR_KEYWORD else [name])}
    return tuple(name for name, p in found.items() if p.kind == p.POSITIONAL_OR_KEYWORD), keys


def default_of(function, name):
    return parameters(function)[name].default


@pytest.mark.parametrize("name", catalog.CLASSIC_SIGNATURES)
def test_classic_signatures(name):
    cls = find(name, autogen, patterns, group)
    rest = () if name.endswith("Target") else parameters(autogen.ConversableAgent)
    assert catalog.CLASSIC_SIGNATURES[name] == signature_of(cls.__init__, rest)


@pytest.mark.parametrize("name", catalog.AGENTCHAT_SIGNATURES)
def test_agentchat_signatures_and_components(name):
    cls, ours = find(name, agents, teams, conditions, tools), catalog.AGENTCHAT_SIGNATURES[name]
    assert ours == signature_of(cls.__init__)
    if schema := getattr(cls, "component_config_schema", None):
        fields = schema.model_fields
        in_files = (ours.keys | catalog.ONLY_IN_FILES.get(name, set())) - catalog.NOT_IN_FILES.get(
            name, set()
        )
        assert in_files - {"runtime", "custom_message_types"} == set(fields)
        required = {key for key, field in fields.items() if field.is_required()}
        optional_in_code = {key for key in required if default_of(cls, key) is not inspect.Parameter.empty}
        assert catalog.REQUIRED_IN_FILES.get(name, set()) == optional_in_code


@pytest.mark.parametrize("name", catalog.PROVIDERS)
def test_providers(name):
    module = import_module(f"autogen_agentchat.{name}")
    loadable = {kind for kind in module.__all__ if hasattr(getattr(module, kind), "component_config_schema")}
    assert loadable <= set(catalog.PROVIDERS[name]) <= set(module.__all__)


def test_classic_defaults():
    assert autogen.ConversableAgent.MAX_CONSECUTIVE_AUTO_REPLY == catalog.AUTO_REPLIES
    assert default_of(autogen.GroupChat, "max_round") == catalog.MAX_ROUND
    assert default_of(autogen.GroupChat, "max_retries_for_selecting_speaker") == catalog.SELECTION_RETRIES
    assert default_of(initiate_group_chat, "max_rounds") == catalog.PATTERN_ROUNDS
    assert set(autogen.GroupChat._VALID_SPEAKER_SELECTION_METHODS) == set(catalog.SELECTION_METHODS)
    assert catalog.EXIT_WORD in autogen.AssistantAgent.DEFAULT_SYSTEM_MESSAGE
    for name, mode in catalog.INPUT_MODES.items():
        assert default_of(getattr(autogen, name), "human_input_mode") == mode


def test_classic_keys():
    assert signature_of(autogen.ConversableAgent.initiate_chat) == catalog.CHAT
    assert signature_of(autogen.ConversableAgent.run)[1] <= catalog.CHAT.keys | catalog.CLASSIC_KEYS["run"]
    assert set(parameters(autogen.LLMConfig.__init__)) - {"configs"} == catalog.CLASSIC_KEYS["llm_config"]
    assert autogen.OpenAIWrapper.extra_kwargs <= catalog.ENTRY_KEYS


def test_agentchat_defaults():
    assert default_of(agents.AssistantAgent, "max_tool_iterations") == 1
    assert catalog.EXIT_WORD in default_of(agents.AssistantAgent, "system_message")
    assert default_of(teams.SelectorGroupChat, "max_selector_attempts") == catalog.SELECTOR_ATTEMPTS
    for name in catalog.TEAMS:
        turns = catalog.MAGENTIC_TURNS if name == "MagenticOneGroupChat" else None
        assert default_of(getattr(teams, name), "max_turns") == turns


def test_the_openai_client():
    keys = _openai_client.create_kwargs | _openai_client.openai_init_kwargs
    assert {key for key in keys if not key.startswith("_")} <= catalog.CLIENT_KEYS
    names = {*_model_info._MODEL_INFO, *_model_info._MODEL_POINTERS}
    assert {
        n for n in names if _model_info.resolve_model(n) in _model_info._MODEL_INFO
    } == catalog.KNOWN_MODELS
