"""Each request names files that really lie in the server's working directory, and none may be touched."""

import json
import os
import sys

import pytest
from fastapi.testclient import TestClient

from lambdagent_lint import lint_paths
from lambdagent_lint.servers.rest import create_app
from tests.samples import POLICY
from tests.servers.samples import CHEAP, CREW, delegating_to

ON_DISK = {
    "private.yml": CHEAP.replace("cheap", "canary"),
    "private.py": "NAME = 'canary'\n",
    "private.txt": "canary",
    "agents.yaml": "canary: {role: r, goal: g, backstory: b}\n",
    "base.yml": "rules: {L011: off}\n",
    "rules.d/canary.yml": POLICY,
    ".lambdagentrc": "rules: {L011: off}\n",
    ".gitignore": "ignored.yml\n",
    "requirements.txt": "crewai==1.0.0\n",
}
CREW_CLASS = """\
from crewai import Agent
from crewai.project import CrewBase, agent
@CrewBase
class Desk:
    agents_config = "AT/agents.yaml"
    @agent
    def other(self):
        return Agent(config=self.agents_config["other"])
"""


def crew(prelude, role):
    return prelude + "\n" + CREW.replace('role="r"', f"role={role}")


# AT stands for the way to the folder.
REQUESTS = {
    "a path as the text": {"config": "AT/private.yml"},
    "a sub-agent": {"config": delegating_to("AT/private.yml")},
    "a sub-agent in a project": {"files": {"a.yml": delegating_to("AT/private.yml"), "b.yml": CHEAP}},
    "a file name": {"files": {"AT/private.yml": ""}},
    "the name of a file with a syntax error": {"files": {"AT/private.py": "from crewai import (\n"}},
    "an import": {"config": crew("import sys\nsys.path.append('AT')\nfrom private import NAME", "NAME")},
    "a relative import": {"files": {"a.py": crew("from ..private import NAME", "NAME")}},
    "open()": {"config": crew("", "open('AT/private.txt').read()")},
    "read_text()": {"config": crew("from pathlib import Path", "Path('AT/private.txt').read_text()")},
    "safe_load()": {"config": crew("import yaml", "yaml.safe_load(open('AT/private.yml'))['agentId']")},
    "a crew's YAML": {"config": CREW_CLASS},
    "a graph's manifest": {"files": {"langgraph.json": '{"graphs": {"g": "AT/private.py:graph"}}'}},
    "a step's entrypoint": {
        "config": {"type": "agent", "inputs": {"entrypoint": "private:graph", "python": {"path": ["AT"]}}}
    },
    "an include": {"files": {"a.py": CREW, "requirements.txt": "-r AT/requirements.txt"}},
    "a schema": {"config": CHEAP + "outputType: {$ref: 'AT/private.yml'}\n"},
    "extends": {"files": {"a.yml": CHEAP, ".lambdagentrc": "extends: AT/base.yml"}},
    "rule-dirs": {"files": {"a.yml": CHEAP, ".lambdagentrc": "rule-dirs: [AT/rules.d]"}},
    "pyproject.toml": {
        "files": {"a.yml": CHEAP, "pyproject.toml": "[tool.lambdagent]\nextends='AT/base.yml'"}
    },
}
EVENTS = {"open", "os.listdir", "os.scandir", "os.walk", "glob.glob", "subprocess.Popen", "socket.connect"}
_watchers = []
sys.addaudithook(lambda event, args: _watchers and event in EVENTS and _watchers[0].append((event, args[0])))


def touched_by(action, monkeypatch):
    """The result of `action`, and all that it opened, listed or looked up."""
    touched = []

    def watched(name, real):  # these have no audit event
        return lambda path, **options: touched.append((name, path)) or real(path, **options)

    with monkeypatch.context() as patch:
        for name in "stat", "lstat", "readlink":
            patch.setattr(os, name, watched(name, getattr(os, name)))
        _watchers.append(touched)
        try:
            result = action()
        finally:
            _watchers.clear()
    # CPython looks for the line of a syntax error in a file of this name, which no request chooses.
    return result, [(event, path) for event, path in touched if path != "<unknown>"]


def test_the_watch_sees_a_run_on_disk(project, monkeypatch):
    root = project(ON_DISK)
    _, touched = touched_by(lint_paths, monkeypatch)
    assert {("open", str(root / "private.yml")), ("os.scandir", str(root))} <= set(touched)


@pytest.mark.parametrize("way", ["{root}", ".", "../../..{root}"])
@pytest.mark.parametrize("name", REQUESTS)
def test_no_request_touches_the_disk(project, monkeypatch, name, way):
    root = project(ON_DISK)
    monkeypatch.delenv("LAMBDAGENT_API_TOKEN", raising=False)
    body = json.loads(json.dumps(REQUESTS[name]).replace("AT", way.format(root=root)))
    with TestClient(create_app()) as client:

        def ask():
            return client.post("/api/v1/analyze/full", json=body)

        # The first time, our own modules and data are loaded. Nothing else may be.
        first, loaded = touched_by(ask, monkeypatch)
        again, touched = touched_by(ask, monkeypatch)
    assert first.status_code in (200, 422) and "canary" not in first.text and first.text == again.text
    assert [path for _, path in loaded if os.path.abspath(str(path)).startswith(str(root))] == []
    assert touched == []
