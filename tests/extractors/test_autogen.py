"""Pipelines and their call bounds. tests/frameworks/autogen compares such bounds with real runs."""

import json
from pathlib import Path

import pytest

from lambdagent_lint import compute_grade, lint_paths
from tests.frameworks.autogen.shapes import CHATS, CLASSIC, GROUPS, TEAMS, team

EXAMPLES = Path(__file__).parents[2] / "examples"
SHAPES = CHATS | GROUPS | TEAMS


def calls(folder, **files):
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text)
    report = lint_paths([folder])
    assert not report.failures
    return [compute_grade(pipeline.term).calls for pipeline in report.pipelines]


def component(provider, **config):
    return {"provider": provider, "config": config}


@pytest.mark.parametrize(
    ("name", "bound"),
    [
        ("sender's limit 3", 4),
        ("recipient's limit", 8),
        ("auto of 8", 28),
        ("group, three times", 6),
        ("nested", 7),
        ("queue", 6),
        ("selector", 16),
        ("selector of two", 7),
        ("team in a team", 8),
        ("fan-out", 4),
        ("cycle in its own group", 9),
    ],
)
def test_bounds(name, bound, tmp_path):
    assert calls(tmp_path, main_py=SHAPES[name]) == [bound]


def test_a_trigger_function_is_followed(tmp_path):
    source = f"""{CLASSIC}
user, lead, critic = proxy(), bot("lead"), bot("critic")
lead.register_nested_chats([{{"recipient": critic, "max_turns": 2}}], lambda sender: sender not in [critic])
user.initiate_chat(lead, message="Begin.", max_turns=2)
"""
    assert calls(tmp_path, main_py=source) == [6]


def test_a_chat_in_a_loop_is_one_pipeline(tmp_path):
    source = (
        f'{CLASSIC}\nfor text in ("a", "b"):\n    proxy().initiate_chat(bot("b"), message=text, max_turns=2)'
    )
    assert calls(tmp_path, main_py=source) == [2]


def test_an_unread_participant_is_not_free(tmp_path):
    source = team('RoundRobinGroupChat([bot("a"), make()], max_turns=4)', "from elsewhere import make")
    assert calls(tmp_path, main_py=source) == [None]


def test_an_agent_of_the_users_own_class(tmp_path):
    own = """
from autogen_agentchat.agents import BaseChatAgent
class Judge(BaseChatAgent):
    async def on_messages(self, messages, cancellation_token):
        await client.create(messages)
        await client.create(messages)
"""
    source = team('RoundRobinGroupChat([bot("a"), Judge("judge", "Judges.")], max_turns=4)', own)
    assert calls(tmp_path, main_py=source) == [6]


def test_a_team_file_that_code_loads_is_one_pipeline(tmp_path):
    model = component("autogen_ext.models.openai.OpenAIChatCompletionClient", model="gpt-4o-mini")
    agent = component("autogen_agentchat.agents.AssistantAgent", name="a", model_client=model)
    stop = component("autogen_agentchat.conditions.MaxMessageTermination", max_messages=5)
    whole = component("autogen_agentchat.teams.Swarm", participants=[agent], termination_condition=stop)
    source = """
import json
from autogen_agentchat.teams import Swarm
Swarm.load_component(json.load(open("team.json"))).run()
"""
    assert calls(tmp_path, team_json=json.dumps(whole)) == [4]
    assert calls(tmp_path, main_py=source) == [5]  # with no task, every message is a turn


@pytest.mark.parametrize(
    ("example", "rules"),
    [("sound/autogen-release-review", []), ("broken/autogen-support-desk", ["L002", "REF", "VALUE"])],
)
def test_examples(example, rules):
    findings = lint_paths([EXAMPLES / example]).findings
    assert sorted(f.rule for f in findings if f.level != "INFO" and f.rule != "MODEL") == rules
