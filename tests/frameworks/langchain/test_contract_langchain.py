"""What we record of LangChain, against the installed release."""

import inspect

import openai
import pytest
from langchain.agents import create_agent, middleware
from langchain.chat_models import base as chat_models
from langchain_classic import agents, chains
from langchain_classic.agents.types import AGENT_TO_CLASS
from langchain_classic.chains.loading import type_to_loader_dict
from langchain_core.prompts import PromptTemplate
from langchain_core.runnables import Runnable
from langchain_core.tools import Tool
from langchain_openai import AzureChatOpenAI, ChatOpenAI, OpenAI

from lambdagent_lint import lint_files
from lambdagent_lint.extractors.langchain import known
from lambdagent_lint.extractors.langchain.middleware import LIMIT_KEYS
from lambdagent_lint.extractors.langchain.names import SETTINGS
from lambdagent_lint.sources.versions import Release

pytestmark = pytest.mark.filterwarnings("ignore")


def fields(cls):
    return {key for name, field in cls.model_fields.items() for key in (name, field.alias) if key}


def parameters(function):
    return set(inspect.signature(function).parameters)


def test_keys():
    assert fields(agents.AgentExecutor) | {"stream_runnable"} == known.EXECUTOR_KEYS
    assert fields(chains.LLMChain) == known.LLM_CHAIN_KEYS
    assert fields(chains.SequentialChain) == known.SEQUENTIAL_KEYS
    assert parameters(agents.initialize_agent) - {"kwargs"} <= known.INITIALIZE_KEYS
    assert parameters(create_agent) == known.CREATE_AGENT_KEYS
    for name, keys in LIMIT_KEYS.items():
        assert parameters(getattr(middleware, name)) == set(keys)


@pytest.mark.parametrize("cls", [ChatOpenAI, AzureChatOpenAI])
def test_model_keys(cls):
    client = openai.OpenAI()
    request = parameters(client.chat.completions.create) | parameters(client.responses.create)
    assert fields(cls) | request <= known.MODEL_KEYS[cls.__name__]


def test_defaults():
    assert agents.AgentExecutor.model_fields["max_iterations"].default == known.MAX_ITERATIONS.value
    assert create_agent(ChatOpenAI()).config["recursion_limit"] == Release().pick(known.AGENT_LIMITS).value
    assert {cls.__name__: cls().model_name for cls in (ChatOpenAI, OpenAI)} == known.DEFAULT_MODELS
    assert inspect.signature(Runnable.with_retry).parameters["stop_after_attempt"].default == 3
    assert middleware.ModelRetryMiddleware().max_retries == 2


def test_methods_that_give_a_runnable_back():
    assert {name for name in dir(Runnable) if name.startswith("with_")} <= SETTINGS


def test_providers():
    assert set(chat_models._BUILTIN_PROVIDERS) == known.INIT_PROVIDERS
    constants = chat_models._attempt_infer_model_provider.__code__.co_consts[1:]
    words = {word for one in constants for word in (one if isinstance(one, tuple) else [one])}
    starts = {w for w in words if isinstance(w, str) and chat_models._attempt_infer_model_provider(w)}
    assert set(known.INFERRED) <= starts
    assert all(start.startswith(known.INFERRED) for start in starts)


def test_saved_types():
    assert set(type_to_loader_dict) == known.CHAIN_TYPES
    real = {kind.value: (kind.name, cls.__name__) for kind, cls in AGENT_TO_CLASS.items()}
    assert real == {name: (kind.member, kind.cls) for name, kind in known.AGENT_TYPES.items()}


def test_middleware_hooks():
    base = middleware.AgentMiddleware
    shipped = [getattr(middleware, name) for name in middleware.__all__]
    hooks = {
        cls.__name__: tuple(hook for hook in known.HOOKS if getattr(cls, hook) is not getattr(base, hook))
        for cls in shipped
        if inspect.isclass(cls) and issubclass(cls, base)
    }
    assert hooks == known.MIDDLEWARE_HOOKS


def test_middleware_tools():
    for name, tools in known.MIDDLEWARE_TOOLS.items():
        made = getattr(middleware, name)(**({"root_path": "."} if "File" in name else {}))
        assert tuple(tool.name for tool in made.tools) == tools


@pytest.mark.parametrize("name", known.RECIPES)
def test_a_recipe_demands_what_it_fills(name):
    def build(variables):
        prompt = PromptTemplate.from_template(" ".join(f"{{{variable}}}" for variable in variables))
        return getattr(agents, name)(
            ChatOpenAI(), [Tool("Intermediate Answer", lambda text: text, "Look it up.")], prompt
        )

    recipe = known.RECIPES[name]
    scratchpad = build(recipe.fills).first.invoke({"intermediate_steps": []})["agent_scratchpad"]
    assert isinstance(scratchpad, str) == recipe.scratchpad_is_text
    for left_out in recipe.fills:
        with pytest.raises(ValueError, match=r"(?i)prompt"):
            build(set(recipe.fills) - {left_out})


@pytest.mark.parametrize(
    "settings",
    [{"model": "gpt-5"}, {"model": "gpt-5-chat-latest"}, {"model": "gpt-5.1", "reasoning_effort": "none"}],
    ids=str,
)
def test_a_temperature_is_kept_where_the_client_keeps_it(settings):
    source = (
        f"from langchain_openai import ChatOpenAI\nChatOpenAI(temperature=0.5, **{settings}).invoke('Hi')"
    )
    [pipeline] = lint_files({"app.py": source}).pipelines
    assert pipeline.term.model.temperature.value == ChatOpenAI(temperature=0.5, **settings).temperature
