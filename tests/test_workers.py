"""A run in several processes that is stopped from outside."""

import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

# Each worker says who it is, waits for a byte, and gives a report that no pipe can hold.
SCRIPT = """
import os, signal, sys
from lambdagent_lint import cli, linter, Report

def lint_part(self, workspace, *_):
    os.write(1, b"%d\\n" % os.getpid())
    os.read(0, 1)
    return Report(workspace, evaluated={"x" * 1_000_000})

signal.signal(signal.SIGINT, signal.default_int_handler)
os.cpu_count = lambda: 2
linter.worth_forking = lambda *_: True
linter.Linter._lint_part = lint_part
sys.exit(cli.lint_main([]))
"""


@pytest.mark.parametrize(
    ("stop", "code", "said"),
    [
        (lambda parent, worker: os.killpg(parent, signal.SIGINT), 130, ""),
        (lambda parent, worker: os.kill(parent, signal.SIGINT), 130, ""),
        (lambda parent, worker: os.kill(parent, signal.SIGKILL), -signal.SIGKILL, ""),
        (lambda parent, worker: os.kill(worker, signal.SIGKILL), 2, "error: a worker process ended early"),
    ],
    ids=["Ctrl-C", "the parent interrupted", "the parent killed", "a worker killed"],
)
def test_no_worker_is_left_behind(project, stop, code, said):
    project({"a.py": "import crewai"})
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-c", SCRIPT], start_new_session=True, text=True, **pipes
    ) as process:
        stop(process.pid, int(process.stdout.readline()))
        try:
            _, err = process.communicate(timeout=60)  # it ends once every process has let go of the pipes
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            raise
    assert process.returncode == code and err.startswith(said) and bool(err) == bool(said)
