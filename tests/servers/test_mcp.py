import asyncio
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from lambdagent_lint.servers.mcp import create_server
from tests.samples import HOT, KEY
from tests.servers.samples import BROKEN, CHEAP, CREW, FAULTY, UNBOUNDED, delegating_to

FIELDS = {
    "lint_agent_config": {"framework", "errors", "warnings", "summary"},
    "estimate_agent_cost": {
        *("tokens_upper_bound", "latency_upper_bound_sec", "cost_upper_bound_usd"),
        *("success_probability", "breakdown", "recommendation", "pipelines"),
    },
    "check_agent_types": {"type_safe", "errors"},
    "check_parallel_safety": {"safe", "conflicts"},
}


def call(tool, **arguments):
    async def session():
        async with Client(create_server()) as client:
            return await client.call_tool(tool, arguments)

    return asyncio.run(session())


def levels(**arguments):
    result = call("lint_agent_config", **arguments).structured_content
    return [(f["path"], f["rule"], f["level"]) for f in result["errors"] + result["warnings"]]


@pytest.mark.asyncio
@pytest.mark.parametrize(
    ("words", "options"), [(["lambdagent-mcp-server"], {}), (["lambdagent", "mcp"], {"mode": "legacy"})]
)
async def test_the_real_command(project, words, options):
    root = project({"agents/notes.yml": FAULTY})
    server = StdioServerParameters(
        command=str(Path(sys.executable).with_name(words[0])), args=words[1:], cwd=root
    )
    async with Client(server, **options) as client:
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == list(FIELDS)
        for tool in tools:
            assert tool.annotations.read_only_hint and not tool.annotations.open_world_hint
            assert {"config_path", "config_content"} <= set(tool.input_schema["properties"])
            assert FIELDS[tool.name] <= set(tool.output_schema["properties"])
        results = await asyncio.gather(*(client.call_tool(name, {"config_path": "."}) for name in FIELDS))
        lint, cost, types, parallel = (result.structured_content for result in results)
        assert [(f["rule"], f["path"], f["line"]) for f in lint["errors"]] == [
            ("T-COMPOSE", "agents/notes.yml", 8)
        ]
        assert cost["cost_upper_bound_usd"] > 0
        assert (types["type_safe"], parallel["safe"]) == (False, False)
        missing = await client.call_tool("check_agent_types", {"config_path": "gone.yml"})
        assert missing.is_error and "gone.yml: no such file" in missing.content[0].text


def test_the_configuration_of_the_project_applies(project):
    root = project({"a.yml": HOT, ".lambdagentrc": "include: [a.yml]\nrules: {L007: error}"})
    assert levels(config_path="a.yml") == levels(config_path=str(root)) == [("a.yml", "L007", "ERROR")]
    assert levels(config_content=HOT) == [("config", "L007", "ERROR")]


def test_a_path_in_another_project_has_the_configuration_of_that_one(project, monkeypatch):
    root = project(
        {"far/a.yml": HOT, "far/.lambdagentrc": "rules: {L007: error}", "near/.lambdagentrc": "{}"}
    )
    monkeypatch.chdir(root / "near")
    assert levels(config_path=str(root / "far")) == [("../far/a.yml", "L007", "ERROR")]


def test_a_text_stands_in_for_a_file_among_its_partners(project):
    root = project({"a.yml": CHEAP, "b.yml": FAULTY})
    result = call("check_agent_types", config_path="a.yml", config_content=delegating_to("b.yml"))
    assert [error["path"] for error in result.structured_content["errors"]] == ["b.yml"]
    assert (root / "a.yml").read_text() == CHEAP


def test_python_and_json_as_content(project):
    assert levels(config_content=CREW, config_path="") == [("config.py", "L020", "WARN")]
    json = '{"type": "simple", "systemPrompt": "Help.", "model": {"name": "m", "temperature": 1.9}}'
    assert levels(config_content=json) == [("config", "L007", "WARN")]


def test_an_unbounded_cost_says_so(project):
    result = call("estimate_agent_cost", config_content=UNBOUNDED).structured_content
    assert (result["status"], result["cost_upper_bound_usd"]) == ("unbounded", None)


@pytest.mark.parametrize("tool", FIELDS)
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "give `config_path`"),
        ({"config_path": "notes.yml"}, "no agent definition"),
        ({"config_path": "a\0b"}, "no such file"),
        ({"config_path": "bad"}, "there is no rule `***"),
        ({"config_path": ".", "config_content": CHEAP}, "is a folder"),
        ({"config_content": BROKEN}, "cannot be parsed"),
        ({"config_content": "agent.yml"}, "no agent definition"),
        ({"config_content": CHEAP, "framework": "crew"}, "unknown framework `crew`"),
    ],
)
def test_bad_input_is_a_tool_error_with_the_cause(project, tool, arguments, cause):
    project({"notes.yml": "a: 1", "agent.yml": CHEAP, "bad/.lambdagentrc": f"rules: {{{KEY}: off}}"})
    result = call(tool, **arguments)
    assert result.is_error and result.structured_content is None
    assert cause in result.content[0].text
