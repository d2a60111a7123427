"""Writes a fixed text over its file, or shows the difference."""

import difflib
import os
import re
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress

from ..sources.text import Source

_LINES = re.compile(r"[^\n]*\n|[^\n]+")


class NotSaved(Exception):
    """The file is as it was. The message says why."""


def save(original: Source, text: str) -> None:
    """Replace a file in one step. Its encoding, byte order mark, mode and owner, and links to it, stay."""
    target = os.path.realpath(original.path)
    try:
        status, old = os.stat(target), _read(target)
        if not status.st_mode & 0o222 or not os.access(target, os.W_OK):
            raise NotSaved("it is read-only")
        data = _encoded(text, original, old)
        descriptor, draft = tempfile.mkstemp(dir=os.path.dirname(target), prefix=".lambdagent-")
        try:
            with open(descriptor, "wb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(descriptor)
            with suppress(OSError, AttributeError):  # only root gives a file away, and Windows has no owners
                os.chown(draft, status.st_uid, status.st_gid)
            os.chmod(draft, stat.S_IMODE(status.st_mode))
            if _read(target) != old:
                raise NotSaved("it changed while it was being linted")
            os.replace(draft, target)
        finally:
            with suppress(FileNotFoundError):
                os.remove(draft)
    except OSError as error:
        raise NotSaved(f"it cannot be written: {error.strerror}") from None
    except UnicodeError:
        raise NotSaved(f"its encoding, {original.encoding}, cannot hold the fix") from None


def _read(path: str) -> bytes:
    with open(path, "rb") as stream:
        return stream.read()


def _encoded(text: str, original: Source, on_disk: bytes) -> bytes:
    """`text`, in the form that turns the original text into the bytes on disk."""
    codec = original.encoding
    marked = [("\ufeff", f"{codec}-{order}") for order in ("le", "be") if codec in ("utf-16", "utf-32")]
    for mark, encoding in marked or [("", codec)]:
        if (mark + original.text).encode(encoding) == on_disk:
            return (mark + text).encode(encoding)
    raise NotSaved("it changed while it was being linted")


def diff(path: str, original: Source, text: str, shown: Callable[[str], str]) -> Iterator[str]:
    """The lines of a unified diff. `shown` is given the text of each, to make it fit to print."""
    mark = "\ufeff" if original.encoding == "utf-8-sig" else ""
    old, new = (_LINES.findall(mark + version) for version in (original.text, text))
    path += "\t" * (" " in path)  # or `patch` ends the name at the space
    for line in difflib.unified_diff(old, new, f"a/{path}", f"b/{path}"):
        content = line.removesuffix("\n").removesuffix("\r")
        yield shown(content) + line[len(content) :]
        if not line.endswith("\n"):
            yield "\n\\ No newline at end of file\n"
