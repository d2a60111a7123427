"""A pipeline's cost as a table, from its JSON."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from ...analysis.cost.figures import counted, dollars, duration, number, percent
from ...formatters.escaping import printable

_TOTALS = ("llm_calls_upper_bound", "tokens_upper_bound", "cost_upper_bound_usd", "success_probability")
_STYLES: tuple[Callable[[float], str], ...] = (number, number, dollars, percent)


def cost_table(pipeline: Mapping[str, Any]) -> Iterator[RenderableType]:
    status, stages = pipeline["status"], pipeline["breakdown"]
    place = printable(f"  {pipeline['framework']}, {pipeline['path']}:{pipeline['line']}")
    yield Text.assemble((printable(pipeline["name"]), "bold"), (place, "dim"))

    def cells(figures: list[float | None], missing: str) -> list[str]:
        blanks = (missing, missing, missing, "-")
        return [b if x is None else style(x) for x, style, b in zip(figures, _STYLES, blanks, strict=True)]

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("Stage", overflow="fold")
    for heading in ("Calls", "Tokens", "Cost", "Success (est.)", "Share" if len(stages) > 1 else ""):
        table.add_column(heading, justify="right", no_wrap=True)
    for stage in stages if len(stages) > 1 else ():
        figures = [stage[key] for key in ("llm_calls", "tokens", "cost", "probability")]
        share = "not taken" if stage["share"] is None else f"{stage['share']:.0%}"
        missing = "unbounded" if status == "unbounded" and stage["share"] else "unknown"
        table.add_row(Text(printable(stage["stage"])), *cells(figures, missing), share)
    table.add_row("Worst case", *cells([pipeline[key] for key in _TOTALS], status), "", style="bold")
    yield table

    lines = [(status.capitalize(), reason) for reason in pipeline["reasons"]]
    if (known := pipeline["known"]) and known["llm_calls"]:
        parts = [counted(known["llm_calls"], "call"), counted(known["tokens"] or 0, "token")]
        parts = parts if pipeline["llm_calls_upper_bound"] is None else []
        parts += [dollars(known["cost_usd"])] if known["cost_usd"] else []
        lines += [("Known part", ", ".join(parts))] if parts else []
    if seconds := pipeline["latency_upper_bound_sec"]:
        lines.append(("Time", f"up to {duration(seconds)}"))
    if len(stages) > 1 and pipeline["bottleneck"]:
        lines.append(("Bottleneck", pipeline["bottleneck"]))
    lines.append(("Advice", pipeline["recommendation"]))
    lines += [("" if i else "Assumed", sentence) for i, sentence in enumerate(pipeline["assumptions"])]
    notes = Table.grid(padding=(0, 2))
    notes.add_column(style="dim", no_wrap=True)
    notes.add_column(overflow="fold")
    for label, text in lines:
        notes.add_row(label, Text(printable(text)))
    yield from ("", notes, "")
