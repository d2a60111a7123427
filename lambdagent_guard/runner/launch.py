"""Starts the worker, and passes its envelopes on."""

import dataclasses
import json
import os
import shutil
import sys
import threading
import uuid
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib.util import find_spec
from subprocess import PIPE, Popen
from typing import Any

from lambdagent_lint import UsageError

from .envelopes import envelope
from .job import Job
from .pii import redact
from .recording import check_replaceable, read_recording

_LENT = [
    "lambdagent_guard",
    "lambdagent_lint",
    "attr",
    "attrs",
    "jinja2",
    "jmespath",
    "markupsafe",
    "jsonschema",
    "jsonschema_specifications",
    "pathspec",
    "pluggy",
    "referencing",
    "rpds",
    "typing_extensions",
    "yaml",
]
_DRAIN_SECONDS = 5  # a process that the step left behind may keep standard error open


def launch(job: Job, note: Callable[[str], None]) -> int:
    """Run the job, and give the exit code. The stream always ends with `complete` or `error`."""
    job.check()
    if job.record:
        check_replaceable(job.record)
    if job.replay:
        _adopt_recording(job, job.replay)
    run_id, environment = str(uuid.uuid4()), _environment(job)
    bootstrap = os.path.join(os.path.dirname(__file__), "bootstrap.py")
    command = [_interpreter(job, environment), bootstrap, json.dumps(_package_folders())]
    for text in job.notes:
        note(f"note: {text}")
    try:
        errors = PIPE if job.guardrails else None
        worker = Popen(command, stdin=PIPE, stdout=PIPE, stderr=errors, env=environment)
    except (OSError, ValueError) as error:
        raise UsageError(f"{command[0]} cannot be started: {error}") from None
    prints = threading.Thread(target=_relay_redacted, args=(worker.stderr or (),), daemon=True)
    prints.start()
    try:
        last = _relay_envelopes(worker, job, run_id)
        worker.wait()
    except KeyboardInterrupt:
        sys.stdout.write(envelope(job, run_id, "error", payload={"type": "KeyboardInterrupt", "message": ""}))
        raise
    finally:
        worker.kill()
        prints.join(_DRAIN_SECONDS)
    if last is None:
        died = {"type": "WorkerDied", "message": f"the step's process ended with status {worker.returncode}"}
        sys.stdout.write(envelope(job, run_id, "error", payload=died))
        last = {"action": "error", "payload": died}
    if last["action"] == "complete":
        return 0
    note(f"error: {last['payload']['type']}: {last['payload']['message']}")
    return 2 if last["payload"]["type"] == "UsageError" else 1


def _relay_envelopes(worker: Popen[bytes], job: Job, run_id: str) -> Any:
    """Hand over the job, and give the envelope that ends it, if one comes."""
    assert worker.stdin and worker.stdout
    order = json.dumps({"job": dataclasses.asdict(job), "run_id": run_id})
    with suppress(BrokenPipeError):
        worker.stdin.write(f"{order}\n".encode())
        worker.stdin.flush()
    for line in worker.stdout:
        if run_id.encode() in line and line.endswith(b"\n"):  # not from a wrapper script, nor cut short
            sys.stdout.write(line.decode())
            sys.stdout.flush()
            if (sent := json.loads(line))["action"] in ("complete", "error"):
                return sent
    return None


def _relay_redacted(lines: Iterable[bytes]) -> None:
    """Frameworks print whole conversations, and standard error ends up in logs."""
    for line in lines:
        sys.stderr.write(redact(line.decode(errors="replace")))


def _adopt_recording(job: Job, path: str) -> None:
    header, _ = read_recording(path)
    if header.get("adapter") != job.adapter:
        raise UsageError(
            f"{path} was recorded with the adapter `{header.get('adapter')}`, not `{job.adapter}`"
        )
    if job.state is None and not job.adapter_inputs:
        job.state, job.adapter_inputs = header.get("input"), header.get("adapter_inputs") or {}
    if header.get("redacted"):
        job.add_guardrail("redact_pii")
    job.notes.append("model calls are answered from the recording; tools and all other code run again")


def _environment(job: Job) -> dict[str, str]:
    environment = {**os.environ, **job.env}
    if job.venv:
        search = os.pathsep.join([_scripts(job.venv), environment.get("PATH", os.defpath)])
        environment |= {"VIRTUAL_ENV": job.venv, "PATH": search}
    return environment


def _scripts(venv: str) -> str:
    return os.path.join(venv, "Scripts" if os.name == "nt" else "bin")


def _interpreter(job: Job, environment: dict[str, str]) -> str:
    if not job.python and not job.venv:
        return sys.executable
    name = job.python or "python"
    found = shutil.which(name, path=_scripts(job.venv) if job.venv else environment.get("PATH"))
    if found is None:
        raise UsageError(f"there is no interpreter `{name}`" + (f" in {job.venv}" if job.venv else ""))
    return found


def _package_folders() -> dict[str, str]:
    folders = {}
    for spec in filter(None, map(find_spec, _LENT)):
        if spec.origin:
            folder = os.path.dirname(spec.origin)
            folders[spec.name] = os.path.dirname(folder) if spec.submodule_search_locations else folder
    return folders
