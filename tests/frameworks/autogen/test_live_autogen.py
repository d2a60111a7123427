import json

import pytest

from lambdagent_lint import compute_grade, lint_config, lint_paths
from lambdagent_lint.extractors import UnsupportedFrameworkError, extract_config
from tests.frameworks.autogen.shapes import AGENTCHAT, CLASSIC, GROUPS, TEAMS, group, load, team

SHAPES = GROUPS | TEAMS


def live(source, folder):
    config = extract_config(load(source, folder)["target"])
    assert "k3y" not in json.dumps(config)
    report = lint_config(config)
    assert not report.failures
    return report


def faults(report):
    return {finding.rule for finding in report.findings if finding.level != "INFO"}


@pytest.mark.parametrize("name", SHAPES)
def test_object_and_source_agree(name, model, tmp_path):
    report = live(SHAPES[name], tmp_path)
    static = lint_paths([tmp_path])
    ours, theirs = (compute_grade(r.pipelines[0].term) for r in (report, static))
    assert ours.calls == theirs.calls
    assert ours.cost == pytest.approx(theirs.cost, rel=0.2)
    assert faults(report) == faults(static)


def test_an_endless_team(model, tmp_path):
    assert "L021" in faults(live(team('RoundRobinGroupChat([bot("a"), bot("b")])'), tmp_path))


@pytest.mark.parametrize(("settings", "cause"), [("", "default"), ("max_round=12", "written")])
def test_a_default_is_told_from_a_written_bound(settings, cause, model, tmp_path):
    [pipeline] = live(group(settings), tmp_path).pipelines
    assert compute_grade(pipeline.term).excess(token_budget=20_000) == cause


def test_a_classic_agent_with_nested_chats(model, tmp_path):
    source = f"""{CLASSIC}
config["config_list"][0]["api_key"] = "k3y-of-the-test"
target = bot("writer")
review = {{"recipient": bot("critic"), "sender": proxy(), "max_turns": 4}}
target.register_nested_chats([review], lambda sender: True)
"""
    assert compute_grade(live(source, tmp_path).pipelines[0].term).calls == 4


def test_code_on_the_host(model, tmp_path):
    source = f"""{AGENTCHAT}
from autogen_agentchat.agents import CodeExecutorAgent
from autogen_ext.code_executors.local import LocalCommandLineCodeExecutor
target = CodeExecutorAgent("runner", LocalCommandLineCodeExecutor())
"""
    with pytest.warns(UserWarning, match="approval|may execute"):
        assert "EFFECT" in faults(live(source, tmp_path))


def test_a_client_is_no_agent(model, tmp_path):
    with pytest.raises(UnsupportedFrameworkError, match="GroupChatManager"):
        extract_config(load(AGENTCHAT, tmp_path)["client"])
