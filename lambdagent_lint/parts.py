"""Lints the parts of a project one after another, or each in a process of its own."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from .extractors.selection import Selection
from .extractors.splitting import weight
from .findings import Report
from .sources.workspace import Workspace

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

Lint = Callable[[Selection], Report]
_LARGE = 1_000_000  # characters of Python code


@contextmanager
def collector_paused() -> Iterator[None]:
    """Syntax trees are many small objects that stay alive, which the collector would scan over and over."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def worth_forking(parts: Sequence[Selection], jobs: int) -> bool:
    return jobs > 1 and sys.platform == "linux" and _is_large(parts)


def _is_large(parts: Sequence[Selection]) -> bool:
    return len(parts) > 1 and sum(len(file.text) for part in parts for file in part.code) > _LARGE


def in_turn(parts: Sequence[Selection], lint: Lint, started: Callable[[Selection], None]) -> Iterator[Report]:
    large = _is_large(parts)
    for part in parts:
        started(part)
        yield lint(part)
        if large:
            for file in part.code:
                file.release()
            gc.collect(0)


def forked(
    parts: Sequence[Selection], lint: Lint, started: Callable[[Selection], None], jobs: int
) -> list[Report]:
    """A process ends with its part, which frees its syntax trees at no cost."""
    from multiprocessing import get_context
    from multiprocessing.connection import wait

    context = get_context("fork")
    waiting = sorted(range(len(parts)), key=lambda index: weight(parts[index]))
    running: dict[object, tuple[int, Connection, BaseProcess]] = {}
    reports: dict[int, Report] = {}
    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                index = waiting.pop()
                receiver, sender = context.Pipe(duplex=False)
                work = (lint, parts[index], sender, [receiver, *(r for _, r, _ in running.values())])
                process = context.Process(target=_work, args=work, daemon=True)
                process.start()
                sender.close()
                running[receiver] = (index, receiver, process)
                started(parts[index])
            for ready in wait([receiver for _, receiver, _ in running.values()]):
                index, receiver, worker = running.pop(ready)
                with receiver:
                    reports[index] = _result(receiver, worker)
    finally:
        for _, _, worker in running.values():
            worker.kill()
    return [reports[index] for index in sorted(reports)]


def _result(receiver: "Connection", worker: "BaseProcess") -> Report:
    try:
        result = receiver.recv()
    except (EOFError, OSError):
        worker.join()
        failure = f"a worker process ended early (status {worker.exitcode}), so some files were not linted"
        return Report(Workspace(disk=False), failures=[failure])
    if isinstance(result, Report):
        return result
    raise result


def _work(lint: Lint, part: Selection, sender: "Connection", inherited: "list[Connection]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends it
    # If the parent is killed, sending has to end this process, and not wait for a reader forever.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    for receiver in inherited:
        receiver.close()
    try:
        report = lint(part)
        report.workspace = Workspace(disk=False)  # the parent has the files
        sys.setrecursionlimit(20_000)  # pickling takes several frames for each level of a term
        sender.send(report)
    except Exception as error:
        sender.send(error)
    os._exit(0)
