import json
import re

import pytest

from lambdagent_lint.cli import main

KEY = "sk-proj-" + "Zq7Lm2Xc9Vb4Nh6Tk1Rw8Ys3" * 2
HOSTILE = 'x"] --> y["<b>[/INST] `a` direction LR $$1$$ \x1b[2J\nclick'
CHAIN = {
    "agentId": "report",
    "type": "chain",
    "model": "gpt-4o",
    "steps": [
        {"name": "plan_it", "prompt": "Plan."},
        {
            "name": "search",
            "type": "react",
            "systemPrompt": "Search.",
            "react": {"maxSteps": 90},
            "mcp": {"localTools": ["web", "terminate"]},
        },
    ],
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(config, *words, code=0):
        (tmp_path / "agent.json").write_text(json.dumps(config, indent=1))
        assert main(words) == code
        return capsys.readouterr().out

    return run


def test_cost_as_json(run):
    [pipeline] = json.loads(run(CHAIN, "cost", "--format", "json"))["pipelines"]
    assert (pipeline["path"], pipeline["status"], pipeline["llm_calls_upper_bound"]) == (
        "agent.json",
        "bounded",
        91,
    )
    assert [stage["stage"] for stage in pipeline["breakdown"]] == ["plan_it", "search"]
    assert pipeline["bottleneck"] == "search"
    assert re.search(r"maxSteps: \d+` on agent `search` brings this to \$4\.", pipeline["recommendation"])


def test_cost_uses_the_configuration(run, tmp_path):
    settings = {
        "cost": {"prices": {"mine": {"input": 0, "output": 1000}}, "assumptions": {"reply_tokens": 100}}
    }
    (tmp_path / ".lambdagentrc").write_text(json.dumps(settings))
    table = run({**CHAIN, "model": "mine"}, "cost", "--cost-threshold", "1.05")
    assert re.search(r"Worst case +91 .* \$9\.10 ", table)
    assert "maxSteps: 9`" in table


def test_an_unknown_price_is_not_shown_as_nothing(run):
    table = run({**CHAIN, "model": "mine"}, "cost")
    assert re.search(r"Worst case +91 +[\d,]+ +unknown", table)
    assert "$0" not in table


@pytest.mark.parametrize("command", ["cost", "graph"])
def test_reading_nothing_is_no_pass(run, command):
    assert run({"name": "a package"}, command, code=2) == ""


def test_the_tree_has_bounds_costs_and_findings(run):
    assert re.search(r"agent search .*maxSteps 90 +≤ 90 calls, \$.*\n.*\n.*warn COST", run(CHAIN, "graph"))


def test_mermaid_links_steps_and_marks_findings(run):
    chart = run(CHAIN, "graph", "--format", "mermaid")
    plan, search = (re.search(rf'(n\d+)\["agent {name}<', chart)[1] for name in ("plan_it", "search"))
    assert f"{plan} --> {search}" in chart
    assert f"class {search} warn" in chart


def test_a_name_stays_inside_its_mermaid_label(run):
    chart = run({**CHAIN, "agentId": HOSTILE}, "graph", "--format", "mermaid")
    plain = run(CHAIN, "graph", "--format", "mermaid")
    assert re.sub(r'"[^"\n]*"', "", chart) == re.sub(r'"[^"\n]*"', "", plain)
    assert not re.search(r"<b>|`|direction LR|\$\$", chart)


@pytest.mark.parametrize("words", ["cost", "cost --format json", "graph", "graph --format mermaid"])
def test_no_secret_or_control_character_is_shown(run, words):
    config = {
        **CHAIN,
        "agentId": HOSTILE,
        "steps": [{"name": KEY, "prompt": KEY, "model": KEY}, *CHAIN["steps"]],
    }
    shown = run(config, *words.split())
    assert KEY[12:30].lower() not in shown.lower()
    assert "\x1b" not in shown
