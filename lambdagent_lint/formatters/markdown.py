"""A report that fits a pull-request comment."""

from collections import defaultdict
from collections.abc import Iterable

from ..analysis.cost.summary import total_cost
from ..findings import Finding, Report
from .api import FormatOptions
from .escaping import markdown_code, markdown_message, markdown_text
from .summary import counted, summary, worst_first

# A comment holds 65,536 characters. Each part has its share, and says what it left out.
_FINDINGS_LENGTH, _LIST_LENGTH, _LONGEST_MESSAGE = 48_000, 4_000, 600
_TABLE_HEAD = "| Line | Level | Rule | Message | λA meaning |\n|--:|---|---|---|---|"


def render(report: Report, options: FormatOptions) -> str:
    findings = report.shown(options.show_info)
    blocks = ["## lambdagent-lint", f"**{summary(report, options.show_info)}**"]
    if total := total_cost(report.pipelines, options.cost):
        blocks.append(f"Worst-case cost of one run of every pipeline: {markdown_text(total)}")
    blocks += _section("Failures", [markdown_message(_cut(failure)) for failure in report.failures])
    blocks += _tables(report, findings)
    skipped = [f"{markdown_code(s.path)}: {markdown_message(_cut(s.reason))}" for s in report.skipped]
    blocks += _section("Skipped", skipped)
    unclean = {finding.path for finding in findings} | {s.path for s in report.skipped}
    if clean := [_file(report, path) for path in report.files if path not in unclean]:
        title = counted(len(clean), "clean file")
        blocks.append(f"<details><summary>{title}</summary>\n\n{_list(clean)}\n\n</details>")
    return "\n\n".join(blocks) + "\n"


def _tables(report: Report, findings: list[Finding]) -> list[str]:
    """A table for each file. Where there is no room for all the findings, the worst are kept."""
    rows: dict[str, list[tuple[int, str]]] = defaultdict(list)
    room, left_out = _FINDINGS_LENGTH, len(findings)
    for finding in worst_first(findings):
        row = _row(finding)
        room -= len(row) + (
            1 if finding.path in rows else len(_file(report, finding.path) + _TABLE_HEAD) + 10
        )
        if room < 0:
            break
        rows[finding.path].append((finding.line, row))
        left_out -= 1
    tables = [
        "\n".join([f"### {_file(report, path)}\n", _TABLE_HEAD, *(row for _, row in sorted(rows[path]))])
        for path in rows
    ]
    return tables + [f"There is no room here for {counted(left_out, 'more finding')}."] * bool(left_out)


def _row(finding: Finding) -> str:
    message = markdown_message(_cut(finding.message))
    if finding.fix:
        message += f"<br>Help: {markdown_message(_cut(finding.fix))}"
    rule = f"{markdown_text(finding.rule)} {markdown_code(finding.name)}"
    return (
        f"| {finding.line} | {finding.level} | {rule} | {message} | {markdown_text(finding.lambda_meaning)} |"
    )


def _file(report: Report, path: str) -> str:
    return f"{markdown_code(path)} ({markdown_text(report.files.get(path, 'unknown'))})"


def _section(title: str, items: list[str]) -> list[str]:
    return [f"### {title}", _list(items)] if items else []


def _list(items: Iterable[str]) -> str:
    lines, room, left_out = [], _LIST_LENGTH, 0
    for item in items:
        room -= len(item) + 3
        if room < 0:
            left_out += 1
        else:
            lines.append(f"- {item}")
    return "\n".join(lines + [f"- and {left_out:,} more"] * bool(left_out))


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_MESSAGE else f"{text[:_LONGEST_MESSAGE]}…"
