"""The standard streams, which may be closed or full. This module is light, so Ctrl-C is caught early."""

import io
import os
import sys
from typing import TextIO

from ..errors import UsageError


def prepare() -> None:
    """Python leaves a stream as None when the shell has closed it."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def write_out(text: str) -> None:
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        abandon(sys.stdout)
        raise UsageError(f"standard output cannot be written: {error.strerror}") from None


def note(text: str) -> None:
    """Everything but the report goes to standard error. If that fails, the exit code still has to hold."""
    from ..formatters.escaping import printable

    try:
        print(*map(printable, text.split("\n")), sep="\n", file=sys.stderr, flush=True)
    except OSError:
        abandon(sys.stderr)


def abandon(stream: TextIO) -> None:
    """Without this, the flush at exit fails again and changes the exit code."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
