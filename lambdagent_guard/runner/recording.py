"""The log of a run: a header, then one JSON line a step, each written as soon as it has happened."""

import json
import os
import reprlib
from collections import defaultdict, deque
from itertools import takewhile
from typing import Any

from lambdagent_lint import UsageError

from ..calls import Message, Reply, Request
from ..errors import GuardError
from .envelopes import plain
from .job import Job
from .pii import Screen

FORMAT, VERSION = "lambdagent-recording", 1
_NEEDED = {"model_call": "request", "checkpoint": "state", "result": "result", "error": "type"}
_MISSING = object()


class ReplayDiverged(GuardError):
    """The run is not the one that was recorded."""


class RecordedFailure(Exception):
    """Stands for the error of a model call that failed when it was recorded."""


def read_recording(path: str) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """The header and the steps. A last line that a kill cut short is left out."""
    try:
        with open(path, "rb") as file:
            lines = file.read().split(b"\n")
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}") from None
    header, *steps = map(_parse, lines)
    if header.get("format") != FORMAT:
        raise UsageError(f"{path} is not a recording")
    if header.get("version") != VERSION:
        raise UsageError(f"{path} has version {header.get('version')}; this release reads version {VERSION}")
    if steps and not steps[-1]:
        steps.pop()
    for number, step in enumerate(steps, 2):
        if not _is_whole(step):
            raise UsageError(f"{path}:{number}: this line is damaged")
    return header, steps


def _is_whole(step: dict[str, Any]) -> bool:
    answered = step.get("kind") == "model_call" and "failure" not in step
    more = ("reply", "usage", "cached", "raw") if answered else ()
    return step.keys() >= {_NEEDED.get(str(step.get("kind"))), *more}


def check_replaceable(path: str) -> None:
    if os.path.isfile(path) and os.path.getsize(path):
        try:
            read_recording(path)
        except UsageError as error:
            raise UsageError(f"{error}, so it was not replaced") from None


def _parse(line: bytes) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except ValueError:
        return {}
    return value if isinstance(value, dict) else {}


def _described(request: Request) -> Any:
    messages = [
        {key: part for key, part in message._asdict().items() if part} for message in request.messages
    ]
    return plain({"model": request.model, "messages": messages, "tools": request.tools})


class Recorder:
    def __init__(self, path: str, job: Job, screen: Screen) -> None:
        self._path = path
        self._screen = screen
        self._file: Any = None
        self._header = {
            "format": FORMAT,
            "version": VERSION,
            "entrypoint": job.entrypoint,
            "adapter": job.adapter,
            "redacted": "redact_pii" in job.guardrails,
            "input": job.state,
            "adapter_inputs": job.adapter_inputs,
        }

    def _write(self, line: dict[str, Any]) -> None:
        text = json.dumps(self._screen(plain(line), f"a {line.get('kind', 'header')} to be recorded"))
        try:
            if self._file is None:
                os.makedirs(os.path.dirname(self._path), exist_ok=True)
                descriptor = os.open(self._path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
                self._file = os.fdopen(descriptor, "wb")
            self._file.write(f"{text}\n".encode())
            self._file.flush()
        except OSError as error:
            raise GuardError(f"{self._path} cannot be written: {error.strerror}") from None

    def open(self) -> None:
        self._write(self._header)

    def answer(self, request: Request) -> None:
        return None

    def keep(self, request: Request, outcome: Reply | Exception) -> None:
        step = {"kind": "model_call", "request": _described(request)}
        if isinstance(outcome, Exception):
            self._write({**step, "failure": f"{type(outcome).__name__}: {outcome}"})
            return
        try:
            raw = outcome.dump()
        except AttributeError:
            raise GuardError(
                f"the replies of `{request.model}` are of a kind that cannot be recorded"
            ) from None
        message = outcome.message._asdict()
        self._write({**step, "reply": message, "usage": outcome.usage, "cached": outcome.cached, "raw": raw})

    def reached(self, kind: str, data: Any) -> None:
        self._write({"kind": kind, _NEEDED[kind]: data})

    def failed(self, error: dict[str, Any]) -> None:
        if self._file is not None:
            self._write({"kind": "error", **error})


class Player:
    """Answers each request with the first unused reply to an equal one, so parallel calls may swap."""

    def __init__(self, path: str, screen: Screen) -> None:
        self._screen = screen
        _, steps = read_recording(path)
        self._end = (
            f"it was stopped by {steps.pop()['type']}" if steps and steps[-1]["kind"] == "error" else ""
        )
        self._length = len(steps)
        self._unused = dict(enumerate(steps, 1))
        self._by_request: dict[str, deque[int]] = defaultdict(deque)
        for number, step in self._unused.items():
            if step["kind"] == "model_call":
                self._by_request[json.dumps(step["request"], sort_keys=True)].append(number)

    def open(self) -> None:
        pass

    def answer(self, request: Request) -> Reply | Exception:
        described = self._screen.hide(_described(request))
        if not (numbers := self._by_request.get(json.dumps(described, sort_keys=True))):
            raise self._divergence("model_call", described)
        step = self._unused.pop(numbers.popleft())
        if "failure" in step:
            return RecordedFailure(step["failure"])
        usage = step["usage"] and tuple(step["usage"])
        return Reply(Message(**step["reply"]), usage, lambda: step["raw"], step["cached"])

    def keep(self, request: Request, outcome: Reply | Exception) -> None:
        pass

    def reached(self, kind: str, data: Any) -> None:
        # A graph may start its next calls before a checkpoint is read, but a result comes after everything.
        waiting = (n for n, step in self._unused.items() if kind == "result" or step["kind"] != "model_call")
        number = next(waiting, None)
        if number is None or self._unused[number] != {"kind": kind, _NEEDED[kind]: data}:
            raise self._divergence(kind, data)
        del self._unused[number]

    def failed(self, error: dict[str, Any]) -> None:
        pass

    def _divergence(self, kind: str, data: Any) -> ReplayDiverged:
        number, step = next(iter(self._unused.items()), (self._length + 1, None))
        start, now = f"the replay diverges at step {number}", kind.replace("_", " ")
        if step is None:
            ending = self._end or "it was cut short"
            return ReplayDiverged(f"{start}: the run has a {now}, but the recording has ended ({ending})")
        if step["kind"] != kind:
            return ReplayDiverged(
                f"{start}: the run has a {now}, and the recording a {step['kind'].replace('_', ' ')}"
            )
        return ReplayDiverged(f"{start}, a {now}: {_difference(step[_NEEDED[kind]], data, _NEEDED[kind])}")


def _difference(then: Any, now: Any, path: str) -> str:
    if isinstance(then, list) and isinstance(now, list):
        then, now = dict(enumerate(then)), dict(enumerate(now))
    if isinstance(then, dict) and isinstance(now, dict):
        for key in {**then, **now}:
            if (old := then.get(key, _MISSING)) != (new := now.get(key, _MISSING)):
                return _difference(old, new, f"{path}[{key}]" if isinstance(key, int) else f"{path}.{key}")
    if isinstance(then, str) and isinstance(now, str):
        same = sum(1 for _ in takewhile(bool, map(str.__eq__, then, now)))
        start = max(0, same - 30)
        then, now = (("…" if start else "") + text[start : start + 90] for text in (then, now))
        return f"`{path}` was {then!r} and is now {now!r}"
    then, now = ("absent" if value is _MISSING else reprlib.repr(value) for value in (then, now))
    return f"`{path}` was {then} and is now {now}"
