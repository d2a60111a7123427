"""Wraps a framework's methods where it offers no hook. With no active run, a wrapper only passes through.

A watcher is a generator that takes the run and the method's arguments. Its `yield` runs the method and
gives its result (of a stream, the last item), and what it returns is the result. It may return without
yielding, to answer in the method's place.
"""

import functools
import inspect
from collections.abc import AsyncIterator, Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, aclosing, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

from .calls import Reply, Request
from .options import GRADES
from .runs import Run, active, current_run
from .tools import ToolUse

Watching = Generator["Sending | None", Any, Any]
Watcher = Callable[..., Watching]
Method = Callable[..., Any]
Scope = Callable[[], AbstractContextManager[Any]]
_END = object()


@dataclass
class Sending:
    """The model call that the current code is a part of."""

    run: Run
    client: object
    messages: object
    usage: tuple[int, int] | None = None  # for a framework whose replies do not carry it


sending: ContextVar[Sending | None] = ContextVar("lambdagent_guard_sending", default=None)


def patch(owner: Any, name: str, wrap: Callable[[Method], Method]) -> None:
    """Replace a method, once."""
    original = getattr(owner, name)
    if not getattr(original, "_lambdagent_guard", False):
        wrapper = functools.wraps(original)(wrap(original))
        wrapper._lambdagent_guard = True  # type: ignore[attr-defined]
        setattr(owner, name, wrapper)


def intercept(owner: Any, name: str, watcher: Watcher) -> None:
    patch(owner, name, lambda original: _watched(original, watcher, stream=name.endswith("_stream")))


def intercept_subclasses(base: Any, watcher: Watcher, *names: str) -> None:
    """Intercept methods in every subclass, also in those that are imported later."""

    def cover(cls: Any) -> None:
        for name in names:
            method = inspect.getattr_static(cls, name)
            if inspect.isfunction(method) and method is not inspect.getattr_static(base, name):
                intercept(cls, name, watcher)
        for subclass in cls.__subclasses__():
            cover(subclass)

    own = vars(base).get("__init_subclass__")

    def on_subclass(cls: Any, /, **keywords: Any) -> None:
        (own.__get__(None, cls) if own else super(base, cls).__init_subclass__)(**keywords)
        cover(cls)

    base.__init_subclass__ = classmethod(on_subclass)
    for subclass in base.__subclasses__():
        cover(subclass)


def watch_model(
    sent: Sending,
    request: Request,
    read: Callable[[Any], Reply],
    restore: Callable[[Any], Any],
    lane: Any = None,
) -> Watching:
    """The life of one model call. `read` describes the framework's reply; `restore` rebuilds a dumped one."""
    outer = sending.get()
    if outer and outer.run is sent.run and (outer.client is sent.client or outer.messages is sent.messages):
        return (yield outer)  # a client that hands the call on to its base class or to another client
    call = sent.run.begin_call(request, lane)
    try:
        result = restore(call.replayed()) if call.recorded else (yield sent)
    except BaseException as error:
        call.fail(error)
        raise
    call.finish(read(result))
    return result


def watch_tool(run: Run, use: ToolUse, read: Callable[[Any], object] = str) -> Watching:
    run.begin_tool(use)
    try:
        result = yield None
    except Exception as error:
        run.end_tool(use, repr(error))
        raise
    run.end_tool(use, read(result))
    return result


def watch_code(run: Run, *_: Any, **__: Any) -> Watching:
    """Running code that a model wrote is a tool of the highest grade."""
    run.begin_tool(ToolUse("code_execution", None, metadata={"grade_w": max(GRADES)}))
    return (yield None)


class _Watch:
    def __init__(self, watching: Watching) -> None:
        self._watching = watching
        self.result: Any = None
        self.answered = False
        try:
            self._sent = next(watching)
        except StopIteration as stop:
            self.result, self.answered = stop.value, True

    def scope(self) -> AbstractContextManager[None]:
        return _holding(sending, self._sent)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            self._watching.throw(error) if error else self._watching.send(self.result)
        except StopIteration as stop:
            self.result = stop.value


def _watched(original: Method, watcher: Watcher, *, stream: bool) -> Method:
    def plain(*args: Any, **kwargs: Any) -> Any:
        if (run := current_run()) is None:
            return original(*args, **kwargs)
        if stream:
            return streamed(run, args, kwargs)
        if not (watch := _Watch(watcher(run, *args, **kwargs))).answered:
            with watch, watch.scope():
                watch.result = original(*args, **kwargs)
        return watch.result

    async def awaited(*args: Any, **kwargs: Any) -> Any:
        if (run := current_run()) is None:
            return await original(*args, **kwargs)
        if not (watch := _Watch(watcher(run, *args, **kwargs))).answered:
            with watch, watch.scope():
                watch.result = await original(*args, **kwargs)
        return watch.result

    async def streamed(run: Run, args: Any, kwargs: Any) -> AsyncIterator[Any]:
        if (watch := _Watch(watcher(run, *args, **kwargs))).answered:
            yield watch.result
            return
        with watch:
            async with aclosing(scoped_async(original(*args, **kwargs), watch.scope)) as items:
                async for item in items:
                    watch.result = item
                    yield item

    return awaited if inspect.iscoroutinefunction(original) else plain


@contextmanager
def _holding(variable: ContextVar[Any], value: object) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def scoped(items: Iterator[Any], scope: Scope) -> Iterator[Any]:
    """Compute each item inside `scope`, and leave the reader's own code outside it."""
    try:
        while True:
            with scope():
                item = next(items, _END)
            if item is _END:
                return
            yield item
    finally:
        with scope(), suppress(AttributeError):
            items.close()  # type: ignore[attr-defined]


async def scoped_async(items: AsyncIterator[Any], scope: Scope) -> Any:
    try:
        while True:
            with scope():
                item = await anext(items, _END)
            if item is _END:
                return
            yield item
    finally:
        with scope(), suppress(AttributeError):
            await items.aclose()  # type: ignore[attr-defined]


def follow_thread_pools() -> None:
    """Work that a run hands to a thread pool stays in the run. Classic AutoGen makes its async calls so."""

    def wrap(submit: Method) -> Method:
        def wrapper(pool: Any, work: Method, /, *args: Any, **kwargs: Any) -> Any:
            if run := active.get():
                return submit(pool, _run_within, run, work, args, kwargs)
            return submit(pool, work, *args, **kwargs)

        return wrapper

    patch(ThreadPoolExecutor, "submit", wrap)


def _run_within(run: Run, work: Method, args: Any, kwargs: Any) -> Any:
    with _holding(active, run):
        return work(*args, **kwargs)
