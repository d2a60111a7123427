"""Workflow commands, which GitHub Actions shows as annotations. It keeps only the first few."""

from ..findings import Finding, Level, Report
from .api import FormatOptions
from .escaping import printable
from .summary import repository_path, summary, worst_first

_COMMANDS = {Level.ERROR: "error", Level.WARN: "warning", Level.INFO: "notice"}


def render(report: Report, options: FormatOptions) -> str:
    lines = [_command("error", [failure], title="lambdagent-lint") for failure in report.failures]
    lines += [_annotation(report, finding) for finding in worst_first(report.shown(options.show_info))]
    lines += [
        _command("notice", [f"skipped: {s.reason}"], file=repository_path(report.workspace, s.path))
        for s in report.skipped
    ]
    return "\n".join([*lines, summary(report, options.show_info)]) + "\n"


def _annotation(report: Report, finding: Finding) -> str:
    span = finding.span
    columns = {"col": span.column, "endColumn": span.end_column} if span.line == span.end_line else {}
    return _command(
        _COMMANDS[finding.level],
        [finding.message, *([f"help: {finding.fix}"] if finding.fix else [])],
        file=repository_path(report.workspace, span.path),
        line=span.line,
        endLine=span.end_line,
        **columns,
        title=f"{finding.rule} {finding.name}",
    )


def _command(name: str, lines: list[str], **properties: object) -> str:
    listed = (
        f"{key}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in properties.items()
    )
    return f"::{name} {','.join(listed)}::{'%0A'.join(map(_escaped, map(printable, lines)))}"


def _escaped(text: str) -> str:
    return printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
