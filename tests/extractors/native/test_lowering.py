import copy
from pathlib import Path

import pytest
import yaml

from lambdagent_lint import lint_config, lint_files, lint_paths
from lambdagent_lint.model import STR, Team, walk
from lambdagent_lint.model.printing import to_native

EXAMPLES = Path(__file__).parents[3] / "examples"
LOOP = "type: react\nmodel: gpt-4o\nsystemPrompt: Go.\n"


def test_a_step_inherits_each_model_setting_that_it_does_not_set():
    [chain] = lint_config("""
        type: chain
        model: {provider: openai, name: gpt-4o, maxTokens: 100, temperature: 1}
        steps:
          - {prompt: Go., model: {temperature: 0.5}}
          - {prompt: Go., model: claude-sonnet-4-5}
    """).terms
    models = [step.model for step in chain.steps]
    assert [(m.provider.value, m.name.value, m.max_tokens.value, m.temperature.value) for m in models] == [
        ("openai", "gpt-4o", 100, 0.5),
        (None, "claude-sonnet-4-5", 100, 1),
    ]


def test_settings_reach_the_model():
    [agent] = lint_config(
        LOOP + "runtime: {costBudget: 2, maxSteps: 900}\nsuccessRate: 0.5\ninputType: string\nreads: [a]\n"
    ).terms
    assert (agent.cost_budget.value, agent.success_rate.value, agent.input_type.value) == (2, 0.5, STR)
    assert [(b.limit.value, b.limit.is_default) for b in agent.bounds] == [(10, True)]
    assert [access.key for access in agent.reads] == ["a"]


@pytest.mark.parametrize(
    ("merge", "calls", "kind"), [("tuple", 0, "tuple"), ("concat", 0, "text"), ("custom", 1, "text")]
)
def test_only_a_custom_merge_calls_the_model(merge, calls, kind):
    agents = [{"prompt": "A."}, {"prompt": "B."}]
    [term] = lint_config(
        {"type": "parallel", "model": "o3", "parallel": {"agents": agents, "merge": merge}}
    ).terms
    assert ([agent.model.name.value for agent in term.overhead], term.merge) == (["o3"] * calls, kind)


def test_a_whole_number_may_have_a_point():
    report = lint_config(LOOP + "react: {maxSteps: 12.0}\nmcp: {localTools: [search, terminate]}")
    assert (report.errors, repr(report.terms[0].bounds[0].limit.value)) == ([], "12")


def test_multiagent_makes_a_conversation():
    [team] = lint_config("type: parallel\nparallel: {agents: [{}, {}]}\nmultiagent: {maxRounds: 4}\n").terms
    assert isinstance(team, Team)
    assert (len(team.members), team.order, team.bounds[0].limit.value) == (2, "round_robin", 4)


def test_a_sub_agent_file_is_part_of_its_parent_only():
    report = lint_files({
        "a/helper.yml": LOOP,
        "main.yml": LOOP + "subAgents:\n  search-agent: {config: a/helper.yml}\n"
        "  b: {config: ./a/helper.yml, tool: ask}",
    })  # fmt: skip
    [pipeline] = report.pipelines
    first, second = pipeline.term.tools
    assert (pipeline.term.name, first.name, second.name) == ("main", "call_search", "ask")
    assert first.runs is second.runs


def test_files_in_a_circle_are_one_pipeline():
    report = lint_files(
        {f"{a}.yml": LOOP + f"subAgents: {{next: {{config: {b}.yml}}}}" for a, b in ("ab", "bc", "ca")}
    )
    [pipeline] = report.pipelines
    assert [term.name for term in walk(pipeline.term)] == ["a", "b", "c"]
    assert [f.rule for f in report.findings].count("VALUE") == 1


def test_a_missing_file_is_not_free():
    [agent] = lint_config(LOOP + "subAgents: {helper: {config: gone.yml}}").terms
    assert agent.tools[0].runs.opaque


def test_a_definition_that_nothing_uses_is_linted_and_is_no_pipeline():
    report = lint_config(LOOP + "definitions: {spare: {description: No prompt.}}")
    assert len(report.pipelines) == 1
    assert "agent `spare` has no `systemPrompt`" in [finding.message for finding in report.errors]


@pytest.mark.parametrize(
    "text",
    [
        "type: simple\nname: service",
        "type: parallel\nsteps: [build, test]",
        "type: graph\nnodes: [a]\nedges: []",
        "agentId: 7\nhost: db1\nlastSeen: today",
        "- type: react\n  model: x",
        "model: resnet50\nsystem: linux\nmax_steps: 5000",
        "model: gpt-4o\nmessages: []\ntools: []",
        "model: {type: object}\ninstructions: {type: string}",
    ],
)
def test_an_unrelated_file_is_passed_over(text):
    report = lint_files({"a.yml": text})
    assert (report.files, report.findings, report.failures) == ({}, [], [])


def test_a_generic_agent_lacks_nothing():
    report = lint_files({"a.yml": "llm: {model: gpt-4o, max_tokens: 9}\ntools: [{name: search}]\nextra: 1\n"})
    [agent] = report.terms
    assert (report.files, report.findings) == ({"a.yml": "generic"}, [])
    assert (agent.model.max_tokens.value, agent.tools[0].name) == (9, "search")
    assert agent.bounds[0].limit.is_unknown


def test_the_examples():
    assert lint_paths(EXAMPLES / "sound/native-support").shown(False) == []
    broken = lint_paths(EXAMPLES / "broken/native-release-notes")
    assert {"L004a", "L010", "T-COMPOSE", "PAR", "KEY"} <= {finding.rule for finding in broken.findings}


def places(data, path=()):
    for key, value in (
        data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    ):
        yield (*path, key)
        yield from places(value, (*path, key))


@pytest.mark.parametrize("wrong", [None, "text", -1, True, [], [None, [1]], {}, {1: {}}], ids=repr)
def test_no_wrong_value_crashes_it(wrong):
    sound = yaml.safe_load((EXAMPLES / "sound/native-support/agent-config.yml").read_text("utf-8"))
    for *parents, last in places(sound):
        inner = data = copy.deepcopy(sound)
        for key in parents:
            inner = inner[key]
        inner[last] = wrong
        report = lint_config(data)
        assert not report.failures, (*parents, last)
        assert all(map(to_native, report.terms))
