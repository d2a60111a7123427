"""Our recorded keys and defaults, and the verdicts of the rule cases, against the installed ADK."""

import json
from pathlib import Path

import pytest
from google.adk import agents, tools, workflow
from google.adk.agents.invocation_context import LlmCallsLimitExceededError
from google.adk.flows.llm_flows.prompt._instructions_utils import _TEMPLATE_VAR_PATTERN
from google.adk.models.registry import _llm_registry_dict
from google.genai.types import GenerateContentConfig

from lambdagent_lint.extractors.adk import catalog
from lambdagent_lint.testing import load_cases
from tests.frameworks.scripted_model import _example, call, never_stops

pytestmark = pytest.mark.filterwarnings("ignore")

# These need another release, a server, a shell, a package that does not exist, or a client's state.
NOT_RUN = ("a tool that cannot be read", "with no session in the source, a client may supply it")
CASES = [
    case
    for case in load_cases(Path(__file__).parents[2] / "rules" / "adk")
    if case.rule not in ("EFFECT", "L026")
    and "requirements.txt" not in case.data
    and case.name not in NOT_RUN
]
REFUSALS = (
    ValueError,
    KeyError,
    AttributeError,
    FileNotFoundError,
    RecursionError,
    LlmCallsLimitExceededError,
)
SILENT = ("a loop of no passes",)  # an error because it goes nowhere


@pytest.mark.parametrize("name", catalog.KEYS)
def test_keys(name):
    cls = workflow.Workflow if name == "Workflow" else getattr(agents, name)
    assert set(catalog.KEYS[name]) == set(cls.model_fields)
    if name not in ("Workflow", "BaseAgent"):
        assert set(catalog.FILE_KEYS[name]) == set(cls.config_type.model_fields)


def test_settings():
    assert set(catalog.RUN_CONFIG_KEYS) == set(agents.RunConfig.model_fields)
    assert set(catalog.GENERATION_KEYS) == set(GenerateContentConfig.model_fields)
    not_tools = {"AuthToolArguments", "SearchResultMode", "ModelConsultContextConfig", "ToolContext"}
    assert set(catalog.FILE_TOOLS) == set(tools.__all__) - not_tools


def test_defaults():
    assert agents.RunConfig().max_llm_calls == catalog.MAX_LLM_CALLS
    assert [*catalog.DEFAULT_MODELS.values()][-1] == agents.LlmAgent.DEFAULT_MODEL
    assert workflow.DEFAULT_ROUTE == catalog.DEFAULT_ROUTE


def test_every_registered_model_pattern_is_accepted():
    for pattern in _llm_registry_dict:
        name = pattern.replace("(?!gemma3)", "").replace("\\d+", "3").replace(".*", "x").replace(".+", "x")
        assert catalog.MODEL_NAME.fullmatch(name.replace("\\", "")), pattern


def test_placeholder_pattern():
    text = '{a} {{b}} ${c} \\{d} {"e": {f}} { g } {}'
    ours = [*catalog.PLACEHOLDERS.values()][-1]
    assert ours.findall(text) == _TEMPLATE_VAR_PATTERN.findall(text)


def willing(request):
    """Use a tool once, then answer."""
    used = request.messages[-1]["role"] == "tool"
    if "transfer_to_agent" in request.tools and request.number == 1:
        return call("transfer_to_agent", **_example(request.tools["transfer_to_agent"], 1))
    unused = request.tools and not used and "transfer_to_agent" not in request.tools
    if unused or request.body.get("tool_choice") == "required":
        return never_stops(request)
    schema = request.body.get("response_format", {}).get("json_schema", {}).get("schema")
    return json.dumps(_example(schema, 1)) if schema else "Done."


@pytest.mark.parametrize("case", CASES, ids=str)
def test_errors_raise_and_the_rest_runs(case, model, execute):
    model.script = willing
    files = {name: text.replace("«", "").replace("»", "") for name, text in case.data.items() if "." in name}
    if case.data.get("level") != "error" or case.name in SILENT:
        execute(files)
        return
    with pytest.raises(REFUSALS):
        execute(files)
