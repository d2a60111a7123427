"""One guarded run. The adapters report every model call and tool call to the run that is active."""

import threading
import warnings
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, ClassVar, NoReturn, Protocol

from .budget import Hold, Ledger
from .calls import Message, Reply, Request
from .errors import GuardError, GuardWarning, InfiniteLoopDetected, Spend
from .options import Options
from .progress import BLANKS, REPEATS, WINDOW, Repeats
from .tools import ToolUse, check_tool

Signal = Callable[[Exception], BaseException]  # what to raise inside a framework, so that it gives up
active: ContextVar["Run | None"] = ContextVar("lambdagent_guard_run", default=None)


class Halt(BaseException):
    """Passes through the retries and fallbacks that catch `Exception`. The caller never sees it."""


class Tape(Protocol):
    """A recording that is being written or replayed. Its methods may raise `GuardError`."""

    def answer(self, request: Request) -> "Reply | Exception | None": ...

    def keep(self, request: Request, outcome: Reply | Exception) -> None: ...


class Run:
    everywhere: ClassVar["Run | None"] = None  # a run that owns the whole process, threads and all

    def __init__(self, options: Options, signal: Signal, tape: Tape | None = None) -> None:
        outer = current_run()
        self.options = options
        self.chain: list[Run] = [self, *(outer.chain if outer else ())]  # a run obeys those around it too
        self.tape: Tape | None = tape or (outer.tape if outer else None)
        self.error: Exception | None = None
        self.kept: dict[type, Any] = {}  # what an adapter needs for as long as the run lasts
        self._signal = signal
        self._ledger = Ledger(options)
        self._repeats = Repeats()
        self._blanks: Counter[Hashable] = Counter()
        self.lock: threading.RLock = outer.lock if outer else threading.RLock()

    @property
    def spend(self) -> Spend:
        return self._ledger.spend

    @contextmanager
    def scope(self) -> Iterator[None]:
        """Be the active run. Whatever a framework makes of a stop, the caller gets the error behind it."""
        token = active.set(self)
        try:
            yield
        except (Exception, Halt, BaseExceptionGroup):
            self._raise_error()
            raise
        finally:
            active.reset(token)

    def finish(self) -> None:
        """Raise the error that the framework may have swallowed."""
        self._raise_error()
        if self._ledger.overdrawn:
            warnings.warn(f"the last reply took the run over its budget: {self.spend}", GuardWarning, 2)

    def _raise_error(self) -> None:
        for run in self.chain:
            if run.error:
                if isinstance(run.error, GuardError):
                    run.error.spend = run.spend
                raise run.error from None

    def trip(self, error: Exception) -> None:
        """Refuse everything from now on. The first reason stands."""
        self.error = self.error or error

    def stop(self, error: Exception) -> NoReturn:
        self.trip(error)
        raise self._signal(error)

    def check(self) -> None:
        for run in self.chain:
            if run.error:
                raise self._signal(run.error)

    @contextmanager
    def _tripping(self, kind: type[Exception] = GuardError) -> Iterator[None]:
        try:
            yield
        except kind as error:
            self.trip(error)

    def begin_call(self, request: Request, lane: Hashable = None) -> "Call":
        """Admit a model call that is about to be sent, or stop the run."""
        call = Call(self, request, lane)
        with self.lock:
            self.check()
            for run in self.chain:
                with run._tripping():
                    call.holds.append((run, run._ledger.reserve(request)))
            if self.tape and len(call.holds) == len(self.chain):
                with self.chain[-1]._tripping():
                    call.recorded = self.tape.answer(request)
            if any(run.error for run in self.chain):
                call.release()
            self.check()
        return call

    def _answered(self, call: "Call", hold: Hold, reply: Reply) -> None:
        request, options = call.request, self.options
        self._ledger.settle(hold, reply)
        if options.cost_alert and self.spend.cost is None:
            warnings.warn("cost_alert is silent, because a model of this run has no price", GuardWarning, 2)
        elif options.cost_alert and self.spend.cost is not None:
            with self._tripping(Exception):  # an alert that raises stops the run
                options.cost_alert(self.spend.cost)
        self._blanks[call.lane] = self._blanks[call.lane] + 1 if reply.message.is_blank else 0
        self.saw_blanks(self._blanks[call.lane])
        # History only grows, so the input that counts is the instructions and the latest exchange.
        state = (request.model, request.messages[:1], request.messages[-2:], reply.message)
        self._step(("model", call.lane), state, f"`{request.model}` gave the same reply to the same input")

    def saw_blanks(self, in_a_row: int) -> None:
        if self.options.empty_message_detection and in_a_row >= BLANKS:
            self.trip(InfiniteLoopDetected(f"{in_a_row} messages in a row were blank"))

    def _step(self, lane: Hashable, state: object, what: str) -> None:
        if self.options.loop_detection and self._repeats.count(lane, state) >= REPEATS:
            self.trip(InfiniteLoopDetected(f"{what} {REPEATS} times in the last {WINDOW} steps"))

    def begin_tool(self, use: ToolUse) -> None:
        """Admit a tool that is about to run, or stop the run."""
        for run in self.chain:
            with run._tripping():
                check_tool(use, run.options)
        self.check()

    def end_tool(self, use: ToolUse, result: object) -> None:
        state = (use.name, _ordered(use.arguments), str(result))
        with self.lock:
            for run in self.chain:
                run._step(("tool", use.lane), state, f"`{use.name}` gave the same result for the same input")


@dataclass(eq=False)
class Call:
    """A model call in flight."""

    run: Run
    request: Request
    lane: Hashable
    holds: list[tuple[Run, Hold]] = field(default_factory=list)
    recorded: Reply | Exception | None = None  # in a replay, what to give back instead of calling

    def finish(self, reply: Reply) -> None:
        reply = self.recorded if isinstance(self.recorded, Reply) else reply
        with self.run.lock:
            self._keep(reply)
            for run, hold in self.holds:
                run._answered(self, hold, reply)

    def fail(self, error: BaseException) -> None:
        """A call that fails is free. One that is cancelled or left half read has had its input billed."""
        with self.run.lock:
            if isinstance(error, Exception):
                self._keep(error)
                self.release()
                return
            for run, hold in self.holds:
                run._ledger.settle(hold, Reply(Message("assistant", ""), None, dict))

    def release(self) -> None:
        for run, hold in self.holds:
            run._ledger.release(hold)

    def replayed(self) -> Any:
        """The framework's own reply, as `Reply.dump` gave it when it was recorded."""
        if isinstance(self.recorded, Exception):
            raise self.recorded
        return self.recorded and self.recorded.dump()

    def _keep(self, outcome: Reply | Exception) -> None:
        if self.run.tape:
            with self.run.chain[-1]._tripping():
                self.run.tape.keep(self.request, outcome)


def current_run() -> Run | None:
    return active.get() or Run.everywhere


def _ordered(arguments: Any) -> str:
    """Text, because values such as arrays cannot be compared with `==`."""
    return str(sorted(map(str, arguments.items())) if isinstance(arguments, dict) else arguments)
