"""Our recorded keys and defaults, and the verdicts of the rule cases, against the installed SDK."""

import dataclasses
import inspect
import json
from pathlib import Path

import agents
import pytest
from agents.models.default_models import get_default_model
from agents.realtime import RealtimeAgent
from agents.sandbox import SandboxAgent
from pydantic import PydanticUserError

from lambdagent_lint.extractors.openai_agents import catalog
from lambdagent_lint.testing import load_cases
from tests.frameworks.scripted_model import _example, call, never_stops

# Left out: what needs another release, a server, the Responses API or a shell.
CASES = [
    case
    for case in load_cases(Path(__file__).parents[2] / "rules" / "openai_agents")
    if case.rule not in ("EFFECT", "L026") and not {"requirements.txt", "agents.py"} & set(case.data)
]


def fields(cls):
    return tuple(f.name for f in dataclasses.fields(cls) if f.init and not f.name.startswith("_"))


@pytest.mark.parametrize("cls", [agents.Agent, SandboxAgent, RealtimeAgent])
def test_agent_keys_in_order(cls):
    assert catalog.AGENT_KEYS[cls.__name__] == fields(cls)


def test_settings():
    assert fields(agents.ModelSettings) == catalog.MODEL_SETTINGS
    assert fields(agents.RunConfig) == catalog.RUN_CONFIG_KEYS
    assert all(hasattr(agents, name) for name in catalog.HOSTED_TOOLS + catalog.LOCAL_TOOLS)


@pytest.mark.parametrize("name", catalog.RUNS)
def test_runs(name):
    parameters = inspect.signature(getattr(agents.Runner, name.partition(".")[2])).parameters
    assert set(parameters) == set(catalog.RUN_KEYS)
    assert parameters["max_turns"].default == catalog.MAX_TURNS


def test_default_model():
    assert get_default_model() == [*catalog.DEFAULT_MODELS.values()][-1]


def willing(request):
    """Answer as soon as the request allows it, and hand off once where that is on offer."""
    choice = request.body.get("tool_choice")
    if isinstance(choice, dict) and (name := choice["function"]["name"]) in request.tools:
        return call(name, **_example(request.tools[name], 1))
    if choice == "required":
        return never_stops(request)
    schema = request.body.get("response_format", {}).get("json_schema", {}).get("schema")
    return json.dumps(example(schema, schema)) if schema else "Done."


def example(schema, whole):
    if "$ref" in schema:
        return example(whole["$defs"][schema["$ref"].rpartition("/")[2]], whole)
    if schema.get("type") == "object":
        return {name: example(part, whole) for name, part in schema.get("properties", {}).items()}
    return _example(schema, 1)


def hands_off(request):
    return never_stops(request) if any("transfer" in name for name in request.tools) else willing(request)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_errors_raise_and_the_rest_runs(case, model, execute):
    model.script = hands_off if "behind a handoff" in case.name else willing
    source = case.data["main.py"].replace("«", "").replace("»", "")
    if case.data.get("level") != "error":
        execute(source)
        assert model.calls
    else:
        with pytest.raises((agents.AgentsException, TypeError, AttributeError, PydanticUserError)):
            execute(source)
