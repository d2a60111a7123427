"""The process that runs the user's code. It reads a job from standard input, and writes envelopes."""

import asyncio
import dataclasses
import functools
import inspect
import json
import os
import sys
import threading
import traceback
import warnings
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TextIO

from lambdagent_lint import UsageError

from .. import adapters
from ..errors import GuardError, GuardWarning
from ..guarded import unwrapped
from ..options import Options
from ..preflight import preflight
from ..runs import Run
from .drivers import DRIVERS, Driver
from .envelopes import envelope, plain
from .job import Job
from .pii import Screen
from .recording import Player, Recorder


def main() -> int:
    # Moved at the level of descriptors, so that C code and child processes cannot write to the stream either.
    orders, stream = os.dup(0), os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    with open(orders, "rb", closefd=False) as lines:
        order = json.loads(lines.readline())
    threading.Thread(target=_end_with_parent, args=(orders,), daemon=True).start()
    return Worker(Job(**order["job"]), order["run_id"], stream).work()


def _end_with_parent(orders: int) -> None:
    """A run whose command was killed must not go on spending."""
    os.read(orders, 1)
    os._exit(1)


class Worker:
    def __init__(self, job: Job, run_id: str, stream: TextIO) -> None:
        self.run_id = run_id
        self._job = job
        self._stream = stream
        self._screen = Screen(job.guardrails)
        self._lock = threading.RLock()
        self._checkpoints = 0
        self._tape: Recorder | Player | None = None
        self._run = Run(Options(**job.guard), lambda error: error)

    def work(self) -> int:
        """0 if the run completed, 2 if the job could not be run as given, and otherwise 1."""
        job = self._job
        start = {"entrypoint": job.entrypoint, "namespace": job.namespace, "replay": bool(job.replay)}
        self._send("start", payload=self._screen.hide(start))
        try:
            result = self._screen(plain(self._execute()), "the result")
            if self._tape:
                self._tape.reached("result", result)
        except BaseException as error:
            self._report(error)
            return 2 if isinstance(error, UsageError) else 1
        self._send(
            "complete", payload=result if isinstance(result, dict) else {"result": result}, **self._usage()
        )
        return 0

    def _execute(self) -> Any:
        job, driver = self._job, DRIVERS[self._job.adapter]
        job.state, job.adapter_inputs = self._screen([job.state, job.adapter_inputs], "the input")
        if extra := sorted(job.adapter_inputs.keys() - set(driver.inputs)):
            raise UsageError(
                f"`adapter_inputs.{extra[0]}` is not read; {job.adapter} takes {', '.join(driver.inputs)}"
            )
        sys.path[:0] = job.path
        installed = self._install(driver)
        if job.record or job.replay:
            self._tape = (
                Recorder(job.record, job, self._screen)
                if job.record
                else Player(str(job.replay), self._screen)
            )
        # From here on, so that calls which the user's module makes on import are guarded too.
        run = self._run = Run.everywhere = Run(self._run.options, installed.signal, self._tape)
        if self._tape:
            self._tape.open()
        with run.scope():
            target = self._build(driver)
            result = driver.drive(target, job, self)
        run.finish()
        return result

    def _install(self, driver: Driver) -> Any:
        present = [name for name, package in adapters.PACKAGES.items() if find_spec(package)]
        own = [adapters.load(name) for name in driver.adapters if name in present]
        if not own:
            package = adapters.PACKAGES[driver.adapters[0]]
            raise UsageError(
                f"the adapter `{self._job.adapter}` needs `{package}`, which {sys.executable} lacks"
            )
        if self._job.replay and "langchain" in present:
            adapters.load("langchain").install_replay()
        return own[0]

    def _build(self, driver: Driver) -> Any:
        target = _resolve(self._job.entrypoint)
        adapters.install_imported()
        if inspect.isroutine(target) or isinstance(target, type | functools.partial):
            target = target()
        if inspect.iscoroutine(target):
            target = asyncio.run(target)
        target = driver.prepare(target)
        adapters.install_imported()
        is_pair = isinstance(target, tuple) and len(target) == 2 and "classic" in driver.adapters
        for part in target if is_pair else [target]:
            if not adapters.adapter_for(unwrapped(part), *driver.adapters):
                raise UsageError(
                    f"`{self._job.entrypoint}` gave a {type(part).__name__}; "
                    f"the adapter `{self._job.adapter}` runs {driver.expects}"
                )
        preflight(unwrapped(target[1] if is_pair else target), self._run.options)
        return target

    def emit(self, data: Any) -> None:
        self._publish("emit", data)

    def checkpoint(self, state: Any) -> None:
        self._publish("checkpoint", state)

    def _publish(self, action: str, data: Any) -> None:
        self._warn_near_budget()
        try:
            data = self._screen(plain(data), "a checkpoint" if action == "checkpoint" else "an event")
            if action == "emit":
                self._send(action, payload=data if isinstance(data, dict) else {"data": data})
                return
            if self._tape:
                with self._run.lock:
                    self._tape.reached(action, data)
        except GuardError as error:
            self._run.stop(error)
        place = self._screen.hide({"namespace": self._job.namespace, "step": self._checkpoints})
        self._send(action, checkpoint={**place, "state": data})
        self._checkpoints += 1

    def _warn_near_budget(self) -> None:
        ratio, budget = self._job.warn_ratio, self._run.options.token_budget
        if ratio is not None and budget and self._run.spend.tokens >= ratio * budget:
            self._job.warn_ratio = None
            warnings.warn(f"the run has used {ratio:.0%} of its {budget:,} tokens", GuardWarning, 1)

    def _report(self, error: BaseException) -> None:
        if isinstance(error, GuardError):
            error.spend = self._run.spend
        elif not isinstance(error, UsageError | KeyboardInterrupt):
            traceback.print_exception(error)
        self._run.trip(GuardError("the run has ended"))  # for threads that are still at work
        details = {"type": type(error).__name__, "message": str(error)}
        details |= {"breakdown": plain(stages)} if (stages := getattr(error, "breakdown", None)) else {}
        details = self._screen.hide(details)
        self._send("error", payload=details, **self._usage())
        if self._tape:
            with self._run.lock, suppress(GuardError):
                self._tape.failed(details)

    def _usage(self) -> dict[str, Any]:
        return {"usage": dataclasses.asdict(self._run.spend)}

    def _send(self, action: str, **parts: Any) -> None:
        with self._lock:
            if not self._stream.closed:
                self._stream.write(envelope(self._job, self.run_id, action, **parts))
                self._stream.flush()
                if action in ("complete", "error"):
                    self._stream.close()


def _resolve(entrypoint: str) -> Any:
    module_name, _, name = entrypoint.partition(":")
    try:
        module = import_module(module_name)
    except ModuleNotFoundError as error:
        if not f"{module_name}.".startswith(f"{error.name}."):
            raise
        raise UsageError(f"there is no module `{module_name}` on the import path") from None
    try:
        return functools.reduce(getattr, name.split("."), module)
    except AttributeError:
        raise UsageError(f"the module `{module_name}` has no `{name}`") from None
