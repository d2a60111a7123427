import json
import os
import signal
import subprocess
import sys

import pytest

from lambdagent_lint import __version__, cli
from lambdagent_lint.cli import common, progress
from lambdagent_lint.sources.workspace import Workspace
from tests.samples import HOT

LINT = [sys.executable, "-m", "lambdagent_lint", "lint"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and terminals")


def test_help_and_version(command):
    code, out, _ = command("--help")
    assert code == 0 and all(name in out for name in cli.COMMANDS)
    assert command("--version")[1] == command("lint", "--version")[1] == f"lambdagent-lint {__version__}\n"
    assert command()[0] == command("lnit")[0] == 2


def test_a_crash_of_ours_exits_2(command, monkeypatch):
    monkeypatch.setattr(common, "open_inputs", lambda args: 1 / 0)
    code, _, err = command("lint")
    assert code == 2 and "ZeroDivisionError" in err and "a bug in lambdagent-lint" in err


def test_a_missing_extra_gives_the_install_command(capsys):
    assert common.missing_extra("mcp") == 2
    assert '-m pip install "lambdagent-lint[mcp]"' in capsys.readouterr().err


def test_a_sound_configuration_loads_no_heavy_library(project):
    project({"a.yml": HOT, ".lambdagentrc": "rules: {L007: [warn, {max: 1}]}"})
    code = "import sys, lambdagent_lint.cli as c; c.lint_main([]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert "yaml" in loaded and not {"rich", "jsonschema", "jmespath", "jinja2"} & set(loaded)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_output_survives_a_narrow_encoding(project, encoding):
    project({"研究.yml": HOT})
    environment = {**os.environ, "PYTHONIOENCODING": encoding}
    text, data = (
        subprocess.run([*LINT, "-f", f], env=environment, capture_output=True) for f in ("text", "json")
    )
    assert text.returncode == 0 and b"warn L007" in text.stdout
    assert json.loads(data.stdout)["files"][0]["path"] == "研究.yml"


@posix_only
def test_a_closed_pipe_ends_quietly(project):
    project({"a.yml": HOT})
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(LINT, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@posix_only
def test_ctrl_c_ends_quietly(project):
    def restore():  # a test run in the background has SIGINT ignored
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = dict.fromkeys(["stdin", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*LINT, "-"], preexec_fn=restore, **pipes) as process:
        process.stdin.write(b"#" * 1_000_000)  # more than a pipe holds, so this returns once it is reading
        process.send_signal(signal.SIGINT)
        _, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (130, b"")


@posix_only
def test_a_long_run_shows_progress_on_a_terminal(monkeypatch):
    import select

    screen, terminal = os.openpty()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "_DELAY_SECONDS", 0)
    workspace, shown = Workspace(), b""
    with open(terminal, "w") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stream)
        with progress.progress_line(workspace) as step:
            step(workspace.absolute("[red]crew.py"))
            while b"crew.py" not in shown and select.select([screen], [], [], 30)[0]:
                shown += os.read(screen, 4096)
    os.close(screen)
    assert b"reading [red]crew.py" in shown


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("lnit", "did you mean `lambdagent lint`?"),
        ("a.yml", "did you mean `lambdagent lint a.yml`?"),
        ("lint explain", "did you mean `lambdagent explain`?"),
        ("lint --formt json", "did you mean `--format`?"),
        ("lint --fail-on warning", "did you mean `warn`?"),
        ("lint --framework CrewAI", "only CrewAI was looked for"),
        ("lint crew.txt", "for Python, its name has to end in .py"),
        ("lint ", "a path is empty"),
        ("lint --baseline b.json --output b.json", "would overwrite b.json"),
        ("rules missing", "no such file or folder"),
    ],
)
def test_a_slip_gets_a_short_answer(project, command, words, said):
    project({"a.yml": HOT, "crew.txt": "import crewai", "b.json": '{"version": 1, "findings": []}'})
    code, _, err = command(*words.split(" "))
    assert code == 2 and said in err and err.count("\n") <= 2
