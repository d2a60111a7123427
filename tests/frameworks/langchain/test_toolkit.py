import asyncio
import json
from typing import TypedDict

import pytest
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langgraph.graph import START, StateGraph
from pydantic import BaseModel

from lambdagent_lint.servers.toolkit import LambdagentToolkit
from tests.frameworks.scripted_model import call, in_turn
from tests.samples import HOT
from tests.servers.samples import BROKEN, FAULTY

PARTS = {
    "lint_agent_config": "lint",
    "estimate_agent_cost": "cost",
    "check_agent_types": "types",
    "check_parallel_safety": "parallel",
}


@pytest.fixture
def toolkit(tmp_path):
    (root := tmp_path / "root").mkdir()
    (root / "notes.yml").write_text(FAULTY)
    (root / ".lambdagentrc").write_text("rules: {L007: error}")
    return LambdagentToolkit(root=root)


def tool_replies(model, tools, *calls):
    model.script = in_turn(*calls, "Done.")
    agent = create_agent(ChatOpenAI(model="gpt-4o-mini"), tools)
    return [m for m in agent.invoke({"messages": "Check it."})["messages"] if m.type == "tool"]


def test_an_agent_calls_the_four_tools_and_they_agree_with_the_delegate(model, toolkit):
    replies = tool_replies(model, toolkit.get_tools(), *(call(name, config_path=".") for name in PARTS))
    full = toolkit.as_delegate().invoke({"config_path": "notes.yml"})
    assert {PARTS[reply.name]: json.loads(reply.content) for reply in replies} == full
    assert (full["types"]["type_safe"], full["parallel"]["safe"]) == (False, False)
    assert full["lint"]["errors"][0]["path"] == "notes.yml" and full["cost"]["cost_upper_bound_usd"] > 0
    offered = model.requests[0].tools["lint_agent_config"]["properties"]
    assert list(offered) == ["config_path", "config_content", "framework"]
    assert all(argument["description"] for argument in offered.values())


def test_the_tools_are_graded_read_only(toolkit):
    tools = [*toolkit.get_tools(), toolkit.as_delegate(name="review")]
    assert [tool.name for tool in tools] == [*PARTS, "review"]
    assert {(tool.metadata["grade_w"], tool.metadata["effects_ceiling"]) for tool in tools} == {(1, 0)}


def test_the_configuration_of_the_root_applies_to_a_text(toolkit):
    result = asyncio.run(toolkit.as_delegate().ainvoke({"config_content": HOT}))
    assert [finding["rule"] for finding in result["lint"]["errors"]] == ["L007"]


def test_bad_input_goes_back_to_the_model_as_an_error(model, toolkit, tmp_path):
    (tmp_path / "outside.yml").write_text(FAULTY)
    (toolkit.root / "link.yml").symlink_to(tmp_path / "outside.yml")
    outside = ["../outside.yml", str(tmp_path / "outside.yml"), "link.yml"]
    calls = [call("review", config_content=BROKEN), *(call("review", config_path=path) for path in outside)]
    broken, *refused = tool_replies(model, [toolkit.as_delegate(name="review")], *calls)
    assert broken.status == "error" and "cannot be parsed" in broken.content
    assert [(m.status, "inside the toolkit's root" in m.content) for m in refused] == [("error", True)] * 3


class Typed(TypedDict):
    draft: str
    review: dict


class Checked(BaseModel):
    draft: str
    review: dict = {}


@pytest.mark.parametrize("state", [Typed, Checked])
def test_the_node_reads_and_writes_its_keys(toolkit, state):
    node = toolkit.as_node(content_key="draft", result_key="review")
    graph = StateGraph(state).add_node("check", node).add_edge(START, "check").compile()
    assert graph.invoke({"draft": FAULTY})["review"] == toolkit.as_delegate().invoke(
        {"config_content": FAULTY}
    )
    [(key, cause)] = asyncio.run(graph.ainvoke({"draft": "a: 1"}))["review"].items()
    assert key == "error" and "no agent definition" in cause
    assert "`draft`" in graph.invoke({"draft": ""})["review"]["error"]


def test_the_default_keys_of_the_node(toolkit):
    update = toolkit.as_node()({"config_path": toolkit.root / "notes.yml"})
    assert list(update["lambdagent_result"]) == ["lint", "types", "cost", "parallel"]
