"""Lints the parts of a project one after another, or in several processes."""

import gc
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from .extractors.selection import Selection
from .findings import Report
from .sources.workspace import Workspace

_LARGE = 1_000_000  # characters of Python code
_inherited: list[Callable[[int], Report]] = []  # how a forked worker gets at what its parent has read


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


def run_parts(
    parts: Sequence[Selection],
    lint: Callable[[Selection], Report],
    jobs: int,
    started: Callable[[Selection], None],
) -> Iterator[Report]:
    large = len(parts) > 1 and sum(len(file.text) for part in parts for file in part.code) > _LARGE

    def run(index: int) -> Report:
        report = lint(parts[index])
        if large:
            for file in parts[index].targets:
                file.release()
            gc.collect(0)
        return report

    if jobs < 2 or not large or sys.platform != "linux":
        for index, part in enumerate(parts):
            started(part)
            yield run(index)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    _inherited[:] = [run]
    pool = ProcessPoolExecutor(min(jobs, len(parts)), get_context("fork"), _start_worker)
    try:
        reports = pool.map(_run_inherited, range(len(parts)))
        for part in parts:
            started(part)
            yield next(reports)
    finally:
        pool.shutdown(cancel_futures=True)
        _inherited.clear()


def _start_worker() -> None:
    gc.freeze()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it with no traceback


def _run_inherited(index: int) -> Report:
    report = _inherited[0](index)
    report.workspace = Workspace(disk=False)  # the parent has the files
    return report
