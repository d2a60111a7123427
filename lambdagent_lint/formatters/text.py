"""The report for people: each finding with its source, its next step and its rule."""

from collections.abc import Callable, Iterator

from ..findings import Finding, Level, Report
from ..model import Span
from .api import FormatOptions
from .escaping import printable
from .summary import fixes_of, summary

Paint = Callable[[str, str], str]
LEVEL_STYLES = {Level.ERROR: "bold red", Level.WARN: "bold yellow", Level.INFO: "bold cyan"}
_EXCERPT_LENGTH = 110
_MOST_RELATED = 6


def painter(color: bool) -> Paint:
    """A function of a text and a rich style. The text is never read as markup."""
    if not color:
        return lambda text, style: text
    from rich.style import Style

    return lambda text, style: Style.parse(style).render(text)


def render(report: Report, options: FormatOptions) -> str:
    paint = painter(options.color)
    blocks = ["\n".join(_finding(report, finding, paint)) for finding in report.shown(options.show_info)]
    if not report.files:  # standard error says so, and why
        return ""
    if report.skipped:
        blocks.append("\n".join(printable(f"{_path(s.path)}: skipped: {s.reason}") for s in report.skipped))
    color = "red" if report.errors or report.failures else "yellow" if report.warnings else "green"
    closing = paint(summary(report, options.show_info), f"bold {color}")
    return "\n\n".join([*blocks, closing]) + "\n" + _fixable(report, options)


def _fixable(report: Report, options: FormatOptions) -> str:
    fixes = fixes_of(report, report.shown(options.show_info)).values()
    safe = sum(fix.safe for fix in fixes)
    parts = [f"{safe:,} fixable with --fix"] if safe else []
    if unsafe := len(fixes) - safe:
        parts.append(f"{unsafe:,} {'more' if safe else 'fixable'} with --fix --unsafe-fixes")
    return ", ".join(parts) + "\n" if parts else ""


def _finding(report: Report, finding: Finding, paint: Paint) -> Iterator[str]:
    style, related = LEVEL_STYLES[finding.level], finding.related[:_MOST_RELATED]
    label = paint(printable(f"{finding.level.lower()} {finding.rule}"), style)
    yield f"{paint(_place(finding.span) + ':', 'bold')} {label} {printable(finding.message)}"
    marks = [(finding.span, "^", "", style), *((span, "-", text, "blue") for span, text in related)]
    width = max(len(str(span.line)) for span, *_ in marks)
    path, above = finding.path, None
    for span, sign, text, color in marks:
        if span.path != path:
            path, above = span.path, None
            yield paint(f"  {'':>{width}} > {_place(span)}", "dim")
        line, indent, length = _excerpt(report.source_line(span.path, span.line), span)
        if (span.line, line) != above:
            yield f"{paint(f'  {span.line:>{width}} |', 'dim')} {line}".rstrip()
        above = (span.line, line)
        underline = paint(f"{sign * length} {printable(text)}".rstrip(), color)
        yield f"{paint('  ' + ' ' * width + ' |', 'dim')} {' ' * indent}{underline}"
    if more := len(finding.related) - len(related):
        yield paint(f"  and {more:,} more like these", "dim")
    if finding.fix:
        yield f"  {paint('help:', 'green')} {printable(finding.fix)}"
    meaning = f" (λA: {finding.lambda_meaning})" if finding.lambda_meaning else ""
    yield paint(printable(f"  rule: {finding.name}{meaning}"), "dim")


def _place(span: Span) -> str:
    return printable(f"{_path(span.path)}:{span.line}:{span.column}")


def _path(path: str) -> str:
    """At the start of a line, GitHub Actions takes `::` for a command."""
    return f"./{path}" if path.lstrip().startswith("::") else path


def _excerpt(line: str, span: Span) -> tuple[str, int, int]:
    """The part of a line that is shown, and the terminal cells before and under the span."""
    start = span.column - 1
    end = span.end_column - 1 if span.end_line == span.line else len(line.rstrip())
    first = 0 if min(end, start + 30) <= _EXCERPT_LENGTH else max(0, start - 40)
    last = first + _EXCERPT_LENGTH
    end = max(start, min(end, last))
    before, marked, after = (
        printable(piece.replace("\t", "    "))
        for piece in (line[first:start], line[start:end], line[end:last])
    )
    before, after = "..." * (first > 0) + before, after + "..." * (len(line.rstrip()) > last)
    return before + marked + after, cells(before), max(1, cells(marked))


def cells(text: str) -> int:
    """How wide a text is on a terminal."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
