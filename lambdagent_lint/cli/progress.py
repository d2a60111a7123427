"""A line on the terminal that shows a long run is alive."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ..formatters.escaping import printable
from ..sources.workspace import Workspace

_DELAY_SECONDS = 0.7  # a shorter run shows nothing, and does not pay for importing rich


@contextmanager
def progress_line(workspace: Workspace) -> Iterator[Callable[[str], None] | None]:
    """Gives the function to call with each file that is read; None if standard error is no terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    read: list[str] = []
    done = threading.Event()

    def show() -> None:
        # Workers are forked before the first file is reported, and must not inherit a half-done import.
        while not done.wait(_DELAY_SECONDS) and not read:
            pass
        if done.is_set():
            return
        from rich.console import Console
        from rich.text import Text

        console = Console(stderr=True)
        with console.status("", spinner="line") as status:
            while not done.wait(0.1):
                doing = workspace.relative(read[-1])
                line = Text(printable(f"reading {doing}"))
                line.truncate(console.width - 3, overflow="crop")
                status.update(line)

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield read.append
    finally:
        done.set()
        thread.join()
