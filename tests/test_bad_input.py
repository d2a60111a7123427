import ast
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from lambdagent_lint import ConfigError, lint_files, lint_paths
from lambdagent_lint.sources import json_reader, limits, yaml_reader
from lambdagent_lint.sources.python import control, machine
from tests.notebooks import notebook
from tests.samples import HOT, SOUND, found

ROOT = Path(__file__).parent.parent
LINT = [sys.executable, "-m", "lambdagent_lint", "lint"]
CODE = "from crewai import Agent\nAgent(role='r', goal='g', backstory='b', max_iter=0)\n"
AS_JSON = '{"type": "simple", "systemPrompt": "Help.", "model": "m", "x": %s}'
DEEP = "[" * 101 + "]" * 101
BOMB = "k0: &k0 [x]\n" + "".join(f"k{n + 1}: &k{n + 1} [{f'*k{n}, ' * 9}]\n" for n in range(9))
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and a shell")


def limits_in_source():
    # These modules state the limits of a framework, not ours.
    theirs = ("catalog.py", "known.py", "conventions.py", "builder.py")
    for path in (ROOT / "lambdagent_lint").rglob("*.py"):
        for node in ast.parse(path.read_text("utf-8")).body if path.name not in theirs else ():
            if isinstance(node, ast.Assign):
                names, values = (getattr(side, "elts", [side]) for side in (node.targets[0], node.value))
                for name, value in zip(names, values, strict=False):
                    if re.match(r"_?(MAX|MOST)_", ast.unparse(name)) and isinstance(value, ast.Constant):
                        yield f"{value.value:,}", name.id


def test_the_manual_states_every_limit():
    rows = re.findall(r"\| ([\d,]+) \| `(\w+)` \|$", (ROOT / "docs/limits.md").read_text("utf-8"), re.M)
    assert set(rows) == set(limits_in_source())


PAST_A_LIMIT = {
    "size": ("a.yml", lambda: SOUND + "#" * limits.MAX_FILE_BYTES, "10,000,000 bytes"),
    "size, defined at the end": ("a.yml", lambda: "#" * 13_000_000 + "\n" + SOUND, "10,000,000 bytes"),
    "size in UTF-16": ("a.yml", lambda: (SOUND + "#" * 6_000_000).encode("utf-16"), "10,000,000 bytes"),
    "size of Python": ("a.py", lambda: CODE + "#" * limits.MAX_PYTHON_BYTES, "2,000,000 bytes"),
    "code of a notebook": ("a.ipynb", lambda: notebook(CODE, "#" * 2_000_000), "2,000,000 characters"),
    "lines of Python": ("a.py", lambda: CODE + "a\n" * limits.MAX_PYTHON_ITEMS, "300,000 lines"),
    "cells": ("a.ipynb", lambda: notebook(CODE, *["1"] * limits.MAX_CELLS), "2,000 code cells"),
    "nesting": ("a.json", lambda: AS_JSON % DEEP, "100 levels"),
    "nesting past libyaml's": ("a.yml", lambda: SOUND + "x: " + "[" * 5_000, "100 levels"),
    "aliases": ("a.yml", lambda: SOUND + BOMB, "500,000 values once its aliases are expanded"),
    "repeated keys": ("a.yml", lambda: SOUND + "x: 1\n" * limits.MAX_KEYS, "20,000 keys"),
    "expression": ("a.py", lambda: CODE + "a" + " + a" * 50_000, "Python's own"),
    "agents in agents": (
        "a.py",
        lambda: (
            "from google.adk.agents import LoopAgent as L\na = L(name='a')\n"
            + "a = L(name='a', sub_agents=[a])\n" * 2_000
        ),
        "Python's own",
    ),
}


@pytest.mark.parametrize(("name", "make", "limit"), PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_a_definition_past_a_limit_is_named_and_fails_the_run(project, command, name, make, limit):
    project({name: make(), "other.yml": HOT})
    code, out, err = command("lint", "--fail-on", "never")
    assert code == 2 and "warn L007" in out
    assert err.startswith(f"error: {name} was not read in full") and limit in err


@pytest.mark.parametrize(("name", "text"), [("a.yml", SOUND + "x: %s"), ("a.json", AS_JSON)])
def test_values_are_counted(monkeypatch, name, text):
    for reader in (json_reader, yaml_reader):
        monkeypatch.setattr(reader, "MAX_VALUES", 100)
    assert not lint_files({name: text % ([1] * 80)}).failures
    assert "limit of 100 values" in lint_files({name: text % ([1] * 100)}).failures[0]


def test_a_file_with_many_long_loops_is_read_with_them_rolled_up(monkeypatch):
    monkeypatch.setattr(control, "MAX_FILE_LOOP_STEPS", 10)
    function = "def f{}():\n    for _ in range(20):\n        Agent(role='r', goal='g', backstory='b')\n"
    report = lint_files({"a.py": CODE + "".join(map(function.format, range(3)))})
    assert not report.failures and len(report.terms) == 1 + 20 + 1 + 1


DEFINITIONS = {
    "agent.yml": "model: m\ninstructions: Help.\n",
    "agents.yaml": "a:\n  role: r\n  goal: g\n  backstory: b\n",
    "app.yml": (ROOT / "examples/sound/dify-review-digest/app.yml").read_text("utf-8"),
    "root_agent.yaml": "name: a\nmodel: gemini-2.5-flash\ninstruction: Help.\n",
    "helper.yaml": "agent_class: LlmAgent\nname: a\nmodel: gemini-2.5-flash\ninstruction: Help.\n",
    "chain.yaml": "_type: llm_chain\nllm: {_type: openai}\nprompt: {template: Help.}\n",
    "team.yaml": "provider: autogen_agentchat.agents.AssistantAgent\ncomponent_type: agent\nconfig: {}\n",
    "langgraph.json": '{"graphs": {}, "dependencies": ["."]}',
    "step.json": (ROOT / "examples/sound/fleetforge-brief/step.json").read_text("utf-8"),
}


@pytest.mark.parametrize(("name", "text"), DEFINITIONS.items(), ids=DEFINITIONS)
def test_every_format_is_known_past_a_limit(name, text):
    assert name in lint_files({name: text}).files
    deep = f'{text.rstrip()[:-1]}, "x": {DEEP}}}' if name.endswith(".json") else f"{text}\nx: {DEEP}"
    assert lint_files({name: deep, "other.yml": SOUND}).failures == [
        f"{name} was not read in full: it passes the limit of 100 levels of nesting"
    ]


def test_other_files_are_silent_however_bad(project, command):
    noise = bytes(range(256)) * 9
    bad = {"deep.json": '{"model": ' + DEEP, "bomb.yml": BOMB, "big.py": "#" * 3_000_000, "empty.ipynb": ""}
    project({"a.yml": SOUND, **bad, **{f"noise.{end}": noise for end in ("py", "yml", "json", "ipynb")}})
    assert command("lint") == (0, "No problems in 1 file\n", "")


def test_a_file_that_ran_out_of_steps_gets_no_more(monkeypatch):
    monkeypatch.setattr(machine, "MAX_PYTHON_STEPS", 500)
    functions = "".join(f"def f{n}():\n for _ in range(999): Agent(role='r')\n" for n in range(50))
    report = lint_files({"a.py": CODE + functions})
    assert report.failures == ["a.py was not read in full: evaluating it passes the limit of 500 steps"]
    assert len({term.span.line for term in report.terms}) == 2


HARMLESS = {
    "huge values": "a = 'a' * 10**12; b = [0] * 10**12; c = 9**9**9; d = f'{1:9999999999}'",
    "doubled values": "a = 'a'; b = [1]\n" + "a += a; b = [*b, *b]\n" * 60,
    "shared lists": "a = [1]\n" + "a = [a, a]\n" * 60 + "Agent(tools=a)",
    "a list in itself": "a = []; a.append(a); Agent(tools=a)",
    "a huge bound": f"Agent(role='r', goal='g', backstory='b', tools=[t], max_iter=0x{'f' * 5_000})",
    "diamonds": "A = B = Agent\n" + "class C(A, B): pass\nclass B(A, B): pass\nA = C\n" * 60 + "A()",
    "an endless loop": "while True: pass",
}


@pytest.mark.parametrize("code", HARMLESS.values(), ids=HARMLESS)
def test_python_that_would_not_end_is_still_read(code):
    report = lint_files({"a.py": CODE + code})
    assert not report.failures and [f.line for f in report if f.rule == "L003"] == [2]


def test_modules_may_import_each_other():
    files = {
        "a.py": "from b import *\nfrom b import n\n" + CODE,
        "b.py": "from a import *\nfrom a import n\n",
    }
    assert found(lint_files(files)) == ["a.py L003 ERROR"]


@pytest.mark.parametrize("name", ["a.yml", "a.json"])
def test_a_number_that_overflows_is_unknown(project, command, name):
    agent = {"type": "react", "model": "gpt-4o", "systemPrompt": "Help.", "react": {"maxSteps": 10**400}}
    project({name: json.dumps(agent)})
    assert command("graph")[0] == 0
    assert json.loads(command("cost", "-f", "json")[1])["pipelines"][0]["cost_upper_bound_usd"] is None


@pytest.mark.parametrize(
    "cell",
    [
        {},
        {"cell_type": "code"},
        {"cell_type": "code", "source": [None, 1, ["x"]]},
        {"cell_type": "code", "source": "x = '\ud800'  # lambdagent: ignore[L010]"},
        {"cell_type": "code", "source": "\0\r\x0c", "outputs": [[0]] * 600_000},
    ],
    ids=range(5),
)
def test_an_odd_cell_spares_the_others(cell):
    report = lint_files({"a.ipynb": notebook(cell, CODE)})
    assert not report.failures and [f.rule for f in report.errors] == ["L003"]


def test_odd_settings_beside_a_definition_do_no_harm(project):
    pattern = "*a" * 30 + "*b"
    odd = {".gitignore": f"{pattern}\n[z-a]\n!\nb.yml\n", "requirements.txt": "crewai>=" + "1" * 5_000}
    project({"a" * 200 + ".py": CODE, "b.yml": HOT, **odd})
    assert [f.rule for f in lint_paths(".").shown(False)] == ["L003"]
    with pytest.raises(ConfigError, match="limit of 8 wildcards"):
        lint_paths(".", config={"exclude": [pattern]})


@posix_only
def test_what_is_no_file_is_passed_over_unless_it_is_named(project, command):
    project({"a.yml": SOUND})
    os.mkfifo("pipe.yml")
    links = {"loop.yml": "loop.yml", "gone.py": "nothing", "device.json": os.devnull, "here": "."}
    for name, target in links.items():
        os.symlink(target, name)
    assert command("lint") == (0, "No problems in 1 file\n", "")
    for name in ("pipe.yml", "loop.yml", "gone.py", "device.json"):
        code, _, err = command("lint", name)
        assert code == 2 and err.startswith(f"error: {name} was not read") and err.count("\n") == 1


def test_what_we_may_not_read_is_reported(project, monkeypatch):
    def guarded(real):  # permissions do not bind root
        def attempt(path, *rest, **more):
            if "locked" in os.path.basename(str(path)):
                raise PermissionError(13, "Permission denied")
            return real(path, *rest, **more)

        return attempt

    project({"a.yml": SOUND, "locked.yml": SOUND, "locked/b.yml": SOUND})
    monkeypatch.setattr(os, "scandir", guarded(os.scandir))
    monkeypatch.setattr("builtins.open", guarded(open))
    report = lint_paths(".")
    assert [skipped.path for skipped in report.skipped] == ["locked", "locked.yml"]
    assert report.failures == ["locked.yml was not read in full: it cannot be read: Permission denied"]
    assert not lint_paths(".", config={"exclude": ["locked/", "locked.yml"]}).skipped


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("form", ["text", "json", "sarif", "markdown", "github"])
def test_a_file_name_stays_a_name(project, form):
    project({os.fsdecode(b"::stop a\n::stop \x1b[2J\xff.yml"): "agentId: '##[stop]'\n" + HOT})
    done = subprocess.run([*LINT, "-f", form], capture_output=True, encoding="utf-8", timeout=60)
    assert (done.returncode, done.stderr) == (0, "") and "L007" in done.stdout
    assert not re.search(r"^\s*::stop|\x1b", done.stdout, re.M)
    assert form == "json" or "##[" not in done.stdout


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize(
    ("rest", "code", "said"),
    [
        ("-o /dev/full", 2, "error: /dev/full cannot be written: No space left on device\n"),
        (">/dev/full", 2, "error: standard output cannot be written: No space left on device\n"),
        ("missing.yml 2>/dev/full", 2, ""),
        ("<&- >&- 2>&-", 0, ""),
        ("- </dev/zero", 2, "stdin:1: it cannot be parsed: it passes the limit of 10,000,000 bytes\n"),
    ],
)
def test_a_full_closed_or_endless_stream(project, rest, code, said):
    project({"a.yml": SOUND})
    done = subprocess.run(
        ["sh", "-c", f'"$@" {rest}', "sh", *LINT], capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, "".join(done.stderr.splitlines(True)[:1])) == (code, said)
