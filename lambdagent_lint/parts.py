"""Lints the parts of a project one after another, or in several processes."""

import gc
import signal
import sys
from collections.abc import Callable, Iterator, Sequence

from .extractors.selection import Selection
from .findings import Report
from .sources.workspace import Workspace

_WORTH_FORKING = 1_000_000  # characters of Python code
_inherited: list[Callable[[int], Report]] = []  # how a forked worker gets at what its parent has read


def run_parts(
    parts: Sequence[Selection],
    lint: Callable[[Selection], Report],
    jobs: int,
    started: Callable[[Selection], None],
) -> Iterator[Report]:
    def run(index: int) -> Report:
        # Syntax trees are many small objects that stay alive, which the collector would scan over and over.
        collecting = gc.isenabled()
        gc.disable()
        try:
            return lint(parts[index])
        finally:
            if size > _WORTH_FORKING:
                for file in parts[index].targets:
                    file.release()
                gc.collect()
            if collecting:
                gc.enable()

    size = sum(len(file.text) for part in parts for file in part.code) if len(parts) > 1 else 0
    if jobs < 2 or size <= _WORTH_FORKING or sys.platform != "linux":
        for index, part in enumerate(parts):
            started(part)
            yield run(index)
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    _inherited[:] = [run]
    gc.freeze()
    pool = ProcessPoolExecutor(min(jobs, len(parts)), get_context("fork"), _start_worker)
    try:
        reports = pool.map(_run_inherited, range(len(parts)))
        for part in parts:
            started(part)
            yield next(reports)
    finally:
        pool.shutdown(cancel_futures=True)
        _inherited.clear()
        gc.unfreeze()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it with no traceback


def _run_inherited(index: int) -> Report:
    report = _inherited[0](index)
    report.workspace = Workspace(disk=False)  # the parent has the files
    return report
