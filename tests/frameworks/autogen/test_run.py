import json
from pathlib import Path

import pytest

from tests.frameworks.running import LOOKUP, TASK, check_budget, check_record_and_replay, run

AGENTCHAT = f"""
from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.conditions import TextMentionTermination
from autogen_agentchat.teams import RoundRobinGroupChat
from autogen_ext.models.openai import OpenAIChatCompletionClient
{LOOKUP}
USAGE = {{"include_usage": True}}

async def build():
    client = OpenAIChatCompletionClient(model="gpt-4o", max_tokens=50, stream_options=USAGE)
    scout = AssistantAgent("scout", client, tools=[lookup], model_client_stream=True)
    return RoundRobinGroupChat([scout], termination_condition=TextMentionTermination("TERMINATE"))
"""
CLASSIC = f"""
from autogen import AssistantAgent, GroupChat, GroupChatManager, UserProxyAgent, register_function
{LOOKUP}
CONFIG = {{"model": "gpt-4o", "max_tokens": 50}}

def build():
    ends = lambda message: "TERMINATE" in (message["content"] or "")
    user = UserProxyAgent("user", ends, human_input_mode="NEVER", code_execution_config=False)
    scout = AssistantAgent("scout", "Help.", llm_config=CONFIG)
    register_function(lookup, caller=scout, executor=user, description="Look something up.")
    return user, scout

def group():
    members = [AssistantAgent(name, "Help.", llm_config=CONFIG) for name in ("writer", "critic")]
    return GroupChatManager(GroupChat(members, max_round=3, speaker_selection_method="round_robin"))
"""
OPTIONS = ("--adapter", "autogen", "--input", json.dumps({"task": TASK}))
BOTH_APIS = pytest.mark.parametrize("entrypoint", ["teams:build", "chats:build"])


@pytest.fixture(autouse=True)
def project(model):
    Path("teams.py").write_text(AGENTCHAT)
    Path("chats.py").write_text(CLASSIC)


@BOTH_APIS
def test_a_run_is_stopped_by_its_budget(model, entrypoint):
    check_budget(model, entrypoint, *OPTIONS)


@BOTH_APIS
def test_records_no_personal_data_and_replays(model, entrypoint):
    check_record_and_replay(model, entrypoint, *OPTIONS)


def test_a_manager_alone_is_given_the_task(model):
    model.script = lambda request: f"Reply {request.number}"
    done = run("chats:group", *OPTIONS)
    assert [message["name"] for message in done.payload["messages"]] == ["user", "writer", "critic"]
    assert done.payload["summary"] == "Reply 2"
