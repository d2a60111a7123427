"""Runs the steps of action.yml as a runner does. Only the step that provides Python is stood in for."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from tests.samples import COLD, HOT, KEY, LEAKY, NO_MODEL
from tests.servers.github_stand_in import BOT, NUMBER, REPOSITORY, TOKEN, GitHub
from tests.servers.samples import CHEAP, FAULTY

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
PERSON = {"login": "someone", "type": "User"}


@pytest.fixture
def github():
    with GitHub() as server:
        yield server
        server.shutdown()


@pytest.fixture
def action(project, github, tmp_path_factory):
    def run(inputs=None, *, event=None, install=False):
        temp = tmp_path_factory.mktemp("runner")
        (temp / "event").write_text(json.dumps(event or {"pull_request": {"number": NUMBER}}))
        context = {
            "github.token": TOKEN,
            "github.action_path": str(ROOT),
            "steps.python.outputs.python-path": sys.executable,
            "steps.install.outputs.python": sys.executable,
        }

        def expanded(text):
            return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: context.get(match[1], ""), text)

        assert set(inputs or ()) <= set(ACTION["inputs"])
        values = {name: expanded(spec["default"]) for name, spec in ACTION["inputs"].items()} | (inputs or {})
        context |= {f"inputs.{name}": value for name, value in values.items()}
        for step in (s for s in ACTION["runs"]["steps"] if "run" in s and (install or s["id"] != "install")):
            assert "${{" not in step["run"]
            (output := temp / f"output-{step['id']}").touch()
            env = {
                **os.environ,
                "no_proxy": f"127.0.0.1,{os.environ.get('no_proxy', '')}",
                "RUNNER_OS": "Linux",
                "RUNNER_TEMP": str(temp),
                "GITHUB_API_URL": github.url,
                "GITHUB_REPOSITORY": REPOSITORY,
                "GITHUB_EVENT_PATH": str(temp / "event"),
                "GITHUB_STEP_SUMMARY": str(temp / "summary"),
                "GITHUB_OUTPUT": str(output),
                **{name: expanded(value) for name, value in step["env"].items()},
            }
            bash = ["bash", "--noprofile", "--norc", "-e", "-o", "pipefail", "-c", step["run"]]
            done = subprocess.run(bash, env=env, capture_output=True, encoding="utf-8")
            assert "Traceback" not in done.stderr and (step["id"] == "lint" or not done.returncode), (
                done.stderr
            )
            lines = (line.partition("=") for line in output.read_text().splitlines())
            context |= {f"steps.{step['id']}.outputs.{name}": value for name, _, value in lines}
        return SimpleNamespace(
            code=done.returncode,
            log=done.stdout,
            rules=re.findall(r"^::\w+ file=.*?title=(\S+)", done.stdout, re.MULTILINE),
            summary=(temp / "summary").read_text(encoding="utf-8"),
            outputs={name: expanded(spec["value"]) for name, spec in ACTION["outputs"].items()},
        )

    return run


@pytest.mark.parametrize("install", [False, pytest.param(True, marks=pytest.mark.installs)])
def test_findings_are_published_four_ways_and_then_fail_the_step(project, action, github, install):
    shadows = dict.fromkeys(["yaml.py", "venv.py", "pip.py", "lambdagent_lint.py"], "raise SystemExit(9)")
    project({"agents/notes.yml": FAULTY, **shadows})
    run = action(install=install)
    assert run.code == 1
    assert "::error file=agents/notes.yml,line=8," in run.log and run.rules[:2] == ["T-COMPOSE", "PAR"]
    assert "1 error, 1 warning" in run.summary
    assert (run.outputs["errors"], run.outputs["warnings"]) == ("1", "1")
    [sarif] = json.loads(Path(run.outputs["sarif-file"]).read_text())["runs"]
    assert [result["ruleId"] for result in sarif["results"]] == ["T-COMPOSE", "PAR"]
    assert [comment["body"] for comment in github.comments] == [f"<!-- lambdagent-lint: -->\n{run.summary}"]


@pytest.mark.parametrize("user", [BOT, {"login": "robot-account", "type": "User"}])
def test_our_own_comment_is_found_on_a_later_page_and_updated(project, action, github, user):
    github.user = user
    for _ in range(230):
        github.add("<!-- lambdagent-lint: -->\na copy of an old report", PERSON)
    github.add("> <!-- lambdagent-lint: -->\nanother tool quotes us", user)
    github.add("its author has left", None)
    others = [dict(comment) for comment in github.comments]
    for text in FAULTY, CHEAP, CHEAP:
        project({"a.yml": text})
        run = action()
    assert run.code == 0 and github.comments[:-1] == others and "No problems" in github.comments[-1]["body"]
    assert [method for method in github.requests if method != "GET"] == ["POST", "PATCH"]


def test_each_key_has_its_own_comment(project, action, github):
    project({"a.yml": CHEAP})
    for key in "a --> b", "", "a --> b":
        action({"comment-key": key})
    assert [comment["body"].count("-->") for comment in github.comments] == [1, 1]


@pytest.mark.parametrize(
    ("status", "text", "level", "code"),
    [(403, CHEAP, "notice", 0), (403, FAULTY, "notice", 1), (502, CHEAP, "warning", 0)],
)
def test_a_refused_comment_does_not_change_the_result(project, action, github, status, text, level, code):
    project({"a.yml": text})
    github.refuses_writes = status
    run = action()
    assert run.code == code and run.summary and run.outputs["sarif-file"]
    assert f"::{level} title=lambdagent-lint::the comment was not written (HTTP Error {status}" in run.log


def test_the_token_does_not_follow_a_link_to_another_server(project, action, github):
    project({"a.yml": CHEAP})
    for _ in range(101):
        github.add("hello", PERSON)
    with GitHub() as other:
        github.next_pages_at = other.url
        run = action()
        other.shutdown()
    assert run.code == 0 and "another server" in run.log and other.requests == []


@pytest.mark.parametrize(
    ("inputs", "event"), [({"comment": "false"}, None), ({"github-token": ""}, None), ({}, {"ref": "main"})]
)
def test_no_comment(project, action, github, inputs, event):
    project({"a.yml": CHEAP})
    assert action(inputs, event=event).code == 0 and github.requests == []


def test_a_huge_report_fits_the_comment_and_the_summary(project, action, github):
    project({f"客服/{'🙂' * 30}{number}.yml": NO_MODEL for number in range(700)})
    run = action()
    assert "no room here" in github.comments[0]["body"] and len(run.summary.encode()) < 2**20
    assert len(json.loads(Path(run.outputs["sarif-file"]).read_text())["runs"][0]["results"]) == 700


@pytest.mark.parametrize(
    ("inputs", "rules", "code"),
    [
        ({"paths": "notes.yml", "type-check": "false"}, ["PAR"], 0),
        ({"paths": "notes.yml", "parallel-check": "False", "fail-on": "never"}, ["T-COMPOSE"], 0),
        ({"paths": "my agents", "fail-on": "warn"}, ["L007"], 1),
        ({"paths": "cold.yml", "fail-on": "info", "config": "ci/quiet.yml"}, ["L014"], 1),
        ({"paths": "**/hot.yml\ncheap.yml, cold.yml\n", "frameworks": "dify, native"}, ["L007"], 0),
        ({"paths": "cheap.yml", "cost-threshold": "0.0001"}, ["COST"], 0),
        ({"paths": "my agents", "config": "ci/quiet.yml"}, [], 0),
    ],
)
def test_inputs(project, action, inputs, rules, code):
    files = {"notes.yml": FAULTY, "my agents/hot.yml": HOT, "cold.yml": COLD, "cheap.yml": CHEAP}
    project({**files, "ci/quiet.yml": "rules: {L007: off}"})
    run = action(inputs)
    assert (run.rules, run.code) == (rules, code)


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"paths": "agents/*.yml"}, "agents/*.yml: no such file"),
        ({"paths": "$(touch${IFS}made)"}, "no such file"),
        ({"frameworks": "dify", "fail-on": "never"}, "no agent definition was found"),
        ({"fail-on": "high\n::warning::x"}, "the input `fail-on`"),
        ({"cost-threshold": "nan"}, "the input `cost-threshold`"),
        ({"type-check": "no"}, "the input `type-check`"),
        ({"config": "gone.yml"}, "no such configuration file"),
    ],
)
def test_a_run_that_checked_nothing_fails_and_replaces_the_old_comment(
    project, action, github, inputs, cause
):
    root = project({"a.yml": CHEAP})
    github.add("<!-- lambdagent-lint: -->\nNo problems", BOT)
    run = action(inputs)
    assert (run.code, run.outputs["sarif-file"]) == (2, "")
    [annotation] = re.findall("^::.*", run.log, re.MULTILINE)
    assert annotation.startswith("::error") and cause in annotation
    assert "No problems" not in github.comments[0]["body"] and not (root / "made").exists()


def test_no_credential_is_published(project, action, github):
    project({"a.yml": LEAKY})
    run = action()
    assert run.rules == ["SECRET"]
    assert KEY not in run.log + github.comments[0]["body"] + Path(run.outputs["sarif-file"]).read_text()
