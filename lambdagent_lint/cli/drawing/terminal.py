"""Rich's objects as text."""

import io
import shutil
from collections.abc import Iterable

from rich.console import Console, RenderableType


def render(blocks: Iterable[RenderableType], color: bool, width: int | None = None) -> str:
    width = width or max(80, shutil.get_terminal_size((110, 24)).columns)
    page = io.StringIO()
    console = Console(
        file=page,
        width=width,
        force_terminal=color,
        color_system="standard" if color else None,
        markup=False,
        emoji=False,
        highlight=False,
    )
    for block in blocks:
        console.print(block)
    return "\n".join(line.rstrip() for line in page.getvalue().split("\n")).strip("\n")
