import json
from pathlib import Path

import pytest

from lambdagent_guard.runner.job import job_of
from lambdagent_lint.cli import main


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("agents.py").write_text("open('ran', 'w')")
    yield
    assert not Path("ran").exists()


def step(inputs=(), **keys):
    return {"type": "agent", "inputs": {"entrypoint": "agents:build", **dict(inputs)}, **keys}


@pytest.mark.parametrize(
    ("spec", "named"),
    [
        (
            step(policy={"guardrails": ["redact_pii", "block_injection"]}),
            "`block_injection` is not implemented",
        ),
        (step(policy={"packs": [{"name": "tool_acl"}]}), "`tool_acl` is not implemented"),
        (step(policy={"packs": [{"name": "pii_redaction", "options": {"mode": 1}}]}), "options.mode` is not"),
        (step(policy={"slo": {"tier": "gold"}}), "`policy.slo` is not implemented"),
        (step(policy={"budget": {"token": 5}}), "`policy.budget.token` is not implemented"),
        (step(policy={"budget": {"cost": "5"}}), "`policy.budget.cost` must be a number"),
        (step(policy={"guardrails": "redact_pii"}), "`policy.guardrails` must be a list"),
        (step(guardrails=["redact_pii"]), "no key `guardrails`"),
        (step({"budget": {"tokens": 5}}), "`inputs.budget` would not be enforced"),
        ({"policy": {"budget": {}}, "steps": [step()]}, "a `policy` around the step"),
        (step({"adapter": "langchain"}), "no adapter `langchain`"),
        (step({"entrypoint": "agents.py"}), "not of the form module:callable"),
        (step({"state": {}, "initial_state": {}}), "give only one"),
        (step({"env": {"A.B": 1}}), "`inputs.env.A.B` must be a string"),
        (step({"python": {"venv": "absent"}}), "no interpreter"),
        ([step(id="a"), step(id="b")], "--step: a, b"),
        ({"type": "llm"}, "there is no step"),
    ],
)
def test_a_step_that_cannot_be_honoured_is_refused_by_name(spec, named, capsys):
    Path("step.json").write_text(json.dumps(spec), encoding="utf-8-sig")
    assert main(["run", "step.json"]) == 2
    out, err = capsys.readouterr()
    assert named in err
    assert not out


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["absent.json"], "cannot be read"),
        (["agents:build", "--input", "{"], "--input is not valid JSON"),
        (["agents:build", "--input", '{"a": 1, "a": 2}'], "`a` is repeated"),
        (["agents:build", "--guardrail", "block_injection"], "`block_injection` is not implemented"),
        (["agents:build", "--cost-budget", "nan"], "must be a number"),
        (["agents:build", "--record", "agents.py"], "was not replaced"),
        (["agents:build", "--replay", "agents.py"], "is not a recording"),
    ],
)
def test_bad_arguments(arguments, named, capsys):
    assert main(["run", *arguments]) == 2
    assert named in capsys.readouterr().err


def test_budgets_fall_back_and_the_tightest_holds():
    estimates, hint = {"token_estimate": 1, "cost_estimate": 2}, {"cost_hint": {"tokens": 3}}
    assert job_of(step(estimates, execution=hint), ".").guard == {"token_budget": 3, "cost_budget": 2}
    policy = {"budget": {"tokens": 9}, "packs": [{"name": "budget_caps", "options": {"max_tokens": 7}}]}
    job = job_of({"dag": {"steps": [step(id="a"), step(id="b", policy=policy, execution=hint)]}}, ".", "b")
    job.limit("token_budget", 8, "--token-budget")
    assert job.guard == {"token_budget": 7}


def test_personal_data_in_the_input_is_denied_before_any_code_runs(capsys):
    assert main(["run", "agents:build", "--input", '"ada@example.com"', "--guardrail", "deny_on_pii"]) == 1
    start, error = map(json.loads, capsys.readouterr().out.splitlines())
    assert (start["action"], error["payload"]["type"]) == ("start", "PersonalDataFound")
    assert start.keys() >= {"adapter", "version", "action", "run_id", "timestamp"}


def test_the_help_says_that_it_runs_code(capsys):
    with pytest.raises(SystemExit):
        main(["run", "--help"])
    assert "runs your code" in " ".join(capsys.readouterr().out.split())
