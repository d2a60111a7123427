"""What the editor shows: hovers, lenses and the status line."""

from collections.abc import Iterator, Sequence

from ...analysis.cost import Grade
from ...analysis.cost.figures import counted, dollars, percent
from ...findings import Finding, Level, Report
from ...formatters.escaping import markdown_message, markdown_text, printable
from .session import Review


def finding_hover(finding: Finding, report: Report) -> str:
    """The rule's reason. The editor shows the diagnostic beside it."""
    rule = next((rule for rule in report.rules if rule.id == finding.rule), None)
    if not rule:
        return ""
    paragraphs = [f"**{markdown_text(rule.id)}** {markdown_text(rule.name)}"]
    # What follows the reason is examples, which `lambdagent explain` has room for.
    reason = (rule.summary, rule.explanation.partition("\n\n")[0])
    paragraphs += [markdown_message(" ".join(paragraph.split())) for paragraph in reason if paragraph]
    paragraphs += [f"λA meaning: {markdown_message(rule.lambda_meaning)}"] if rule.lambda_meaning else []
    return "\n\n".join(paragraphs)


def cost_hover(grade: Grade, report: Report) -> str:
    heading, *notes = (
        markdown_message(report.mask(sentence))
        for sentence in (f"{grade.term.title}: {cost_line(grade)}", *grade.reasons, *grade.assumptions)
    )
    return "\n".join([heading, "", *(f"- {note}" for note in notes)])


def cost_line(grade: Grade) -> str:
    figures = [f"Worst case: {_cost(grade)}"]
    figures += [counted(grade.calls, "model call")] if grade.calls is not None else []
    figures += [counted(grade.tokens, "token")] if grade.tokens is not None else []
    return " | ".join(figures)


def status(review: Review, path: str, group: set[str]) -> tuple[str, str]:
    """One line about a file and its partners, and the details. Both are empty if they define no agent."""
    report = review.report
    own = set(map(report.workspace.relative, group))
    troubles = [*report.failures, *(f"{s.path}: {s.reason}" for s in report.skipped if s.path in own)]
    if not (files := [file for file in report.files if file in own]):
        return "λA: not checked" if troubles else "", "\n".join(map(printable, troubles))
    levels = [finding.level for finding in report.findings if finding.path in own]
    parts = [f"{counted(levels.count(Level.ERROR), 'error')}, {counted(levels.count(Level.WARN), 'warning')}"]
    parts += ["incomplete"] if report.failures else []
    grades = review.grades(path)
    parts += _figures(grades)
    details = [*troubles, f"In {', '.join(files)}", *(f"{g.term.title}: {cost_line(g)}" for g in grades)]
    return f"λA: {' | '.join(parts)}", "\n".join(printable(report.mask(line)) for line in details)


def _figures(grades: Sequence[Grade]) -> Iterator[str]:
    """Those of the costliest pipeline. One whose cost is unknown may be it."""
    if grades:
        worst = max(grades, key=lambda g: (g.status == "unbounded", g.cost is None, g.cost or 0))
        yield f"Est. cost: {_cost(worst)}"
        if worst.success is not None:
            yield f"Success: {percent(worst.success)}"


def _cost(grade: Grade) -> str:
    if grade.cost is None:
        return "unbounded" if grade.status == "unbounded" else "unknown"
    return f"{dollars(grade.cost)}/run"
