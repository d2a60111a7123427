"""What the `guard_*` functions give back."""

import functools
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import aclosing
from typing import Any, ClassVar

from . import adapters
from .errors import Spend
from .intercept import scoped, scoped_async
from .options import Options
from .runs import Run, Signal


class Guard:
    """Starts the runs of one guarded object."""

    def __init__(self, options: Options, signal: Signal) -> None:
        self.options = options
        self._signal = signal
        self._latest: Run | None = None

    @property
    def spend(self) -> Spend:
        return self._latest.spend if self._latest else Spend()

    def start(self) -> Run:
        adapters.install_imported()
        run = self._latest = Run(self.options, self._signal)
        return run


class Guarded:
    """Stands in for an object, and makes each call of one of its `ENTRY_POINTS` a guarded run."""

    ENTRY_POINTS: ClassVar[frozenset[str]]
    _guarded: Any
    _lambdagent_guard: Guard

    def __init__(self, target: Any, guard: Guard) -> None:
        vars(self).update(_guarded=target, _lambdagent_guard=guard)

    def __getattr__(self, name: str) -> Any:
        if name == "_guarded" or name.startswith("__deepcopy"):  # a copy must not come out unguarded
            raise AttributeError(name)
        attribute = getattr(self._guarded, name)
        if name in self.ENTRY_POINTS:
            return self._entry_point(attribute)
        if inspect.isroutine(attribute) and not inspect.iscoroutinefunction(attribute):
            return functools.wraps(attribute)(lambda *a, **k: self._derived(attribute(*a, **k)))
        return attribute

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._guarded, name, value)

    def __repr__(self) -> str:
        return f"guarded {self._guarded!r}"

    def _derived(self, result: Any) -> Any:
        """A copy or a variant of a guarded object is guarded too."""
        return type(self)(result, self._lambdagent_guard) if self._is_variant(result) else result

    def _is_variant(self, result: Any) -> bool:
        return isinstance(result, type(self._guarded))

    def _entry_point(self, method: Callable[..., Any]) -> Callable[..., Any]:
        def start(*args: Any, **kwargs: Any) -> Any:
            run = self._lambdagent_guard.start()
            with run.scope():
                result = method(*args, **kwargs)
            return self._follow(run, result)

        async def start_later(*args: Any, **kwargs: Any) -> Any:
            return await start(*args, **kwargs)

        return functools.wraps(method)(start_later if inspect.iscoroutinefunction(method) else start)

    def _follow(self, run: Run, result: Any) -> Any:
        """Keep the run going for as long as `result` has work left to do."""
        if inspect.iscoroutine(result):
            return self._awaited(run, result)
        if isinstance(result, list) and result and _is_stream(result[0]):
            return [self._follow(run, stream) for stream in result]
        if inspect.isgenerator(result):
            return _streamed(run, result)
        if inspect.isasyncgen(result):
            return _streamed_async(run, result)
        parts = vars(result) if _is_stream(result) else {}
        lazy = [name for name, part in parts.items() if inspect.isgenerator(part) or inspect.isasyncgen(part)]
        parts.update({name: self._follow(run, parts[name]) for name in lazy})
        if not lazy:
            run.finish()
        return result

    async def _awaited(self, run: Run, pending: Awaitable[Any]) -> Any:
        with run.scope():
            result = await pending
        return self._follow(run, result)


def unwrapped(target: Any) -> Any:
    while isinstance(target, Guarded):
        target = target._guarded
    return target


def _is_stream(result: Any) -> bool:
    """Whether it is a framework's stream object, which does its work in the generators that it holds."""
    return "Stream" in type(result).__name__ and hasattr(result, "__dict__")


def _streamed(run: Run, items: Iterator[Any]) -> Iterator[Any]:
    yield from scoped(items, run.scope)
    run.finish()


async def _streamed_async(run: Run, items: AsyncIterator[Any]) -> AsyncIterator[Any]:
    async with aclosing(scoped_async(items, run.scope)) as stream:
        async for item in stream:
            yield item
    run.finish()
