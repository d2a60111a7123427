"""Runs `lambdagent run` as a user would, and the checks that every adapter has to pass."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.frameworks.scripted_model import call, never_stops

COMMAND = [sys.executable, "-c", "import sys, lambdagent_lint.cli as cli; sys.exit(cli.main())", "run"]
PERSONAL = ["ada@example.com", "415-555-0132", "4111 1111 1111 1111", "078-05-1120"]
TASK = f"Write to {PERSONAL[0]}."
# Each entrypoint under test gives its agent this tool.
LOOKUP = f'''
def lookup(query: str) -> str:
    """Look something up."""
    print("the tool speaks of {PERSONAL[0]}")
    return f"found {{query}}: {PERSONAL[1]}, {PERSONAL[2]}"
'''


@dataclass
class Outcome:
    code: int
    stdout: str
    stderr: str

    @property
    def envelopes(self):
        return [json.loads(line) for line in self.stdout.splitlines()]

    @property
    def actions(self):
        return [envelope["action"] for envelope in self.envelopes]

    @property
    def payload(self):
        return self.envelopes[-1]["payload"]


def run(*arguments):
    done = subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, timeout=300)
    return Outcome(done.returncode, done.stdout, done.stderr)


def one_lookup(request):
    if "found" in request.text:
        return f"Her number is {PERSONAL[3]}. TERMINATE"
    return call("lookup", query=f"line one\n{PERSONAL[0]}")


def check_budget(model, *arguments):
    model.script = never_stops
    stopped = run(*arguments, "--token-budget", "2000")
    assert (stopped.code, stopped.payload["type"]) == (1, "TokenBudgetExceeded"), stopped.stderr
    assert stopped.envelopes[-1]["usage"]["calls"] == model.calls > 2
    assert model.tokens <= 2000


def check_record_and_replay(model, *arguments):
    model.script = one_lookup
    recorded = run(*arguments, "--guardrail", "redact_pii", "--record", "run.jsonl")
    assert recorded.code == 0, recorded.stderr
    assert (recorded.actions[0], recorded.actions[-1]) == ("start", "complete")
    assert "emit" in recorded.actions
    assert "the tool speaks" in recorded.stderr
    assert "Her number is [SSN]" in json.dumps(recorded.payload)
    assert PERSONAL[0] not in model.requests[0].text
    log = Path("run.jsonl").read_text()
    assert log.count('"kind": "model_call"') == model.calls == 2
    assert not [item for item in PERSONAL if item in log + recorded.stdout + recorded.stderr]

    model.stop()
    replayed = run(*arguments, "--replay", "run.jsonl")
    assert replayed.code == 0, replayed.stderr
    assert (replayed.payload, replayed.actions) == (recorded.payload, recorded.actions)
    assert replayed.envelopes[-1]["usage"] == recorded.envelopes[-1]["usage"]
    return recorded
