"""Findings and costs as the protocol's diagnostics, hovers, lenses and code actions."""

from typing import NamedTuple

from lsprotocol import types as lsp

from ...analysis.cost import Grade
from ...findings import Finding, Level
from ...fixes import fixes_for, suppression_for
from ...formatters.escaping import printable
from . import wording
from .places import Places
from .session import Review

ACTION_OPTIONS = lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix])
_SEVERITIES = {
    Level.ERROR: lsp.DiagnosticSeverity.Error,
    Level.WARN: lsp.DiagnosticSeverity.Warning,
    Level.INFO: lsp.DiagnosticSeverity.Information,
}


class View(NamedTuple):
    """An open file, with the findings that are shown in it."""

    path: str
    review: Review
    findings: list[Finding]
    places: Places


def diagnostic(finding: Finding, places: Places) -> lsp.Diagnostic:
    related = [
        lsp.DiagnosticRelatedInformation(places.location(span), printable(label))
        for span, label in finding.related
    ]
    return lsp.Diagnostic(
        range=places.range(finding.span),
        message=printable(finding.message) + (f"\nhelp: {printable(finding.fix)}" if finding.fix else ""),
        severity=_SEVERITIES[finding.level],
        code=finding.rule,
        source="lambdagent",
        related_information=related or None,
    )


def hover(view: View, params: lsp.HoverParams) -> lsp.Hover | None:
    report, at = view.review.report, params.position
    ranges = ((finding, view.places.range(finding.span)) for finding in view.findings)
    texts = [wording.finding_hover(f, report) for f, range in ranges if range.start <= at <= range.end]
    texts += [wording.cost_hover(g, report) for g in _starting_here(view) if g.term.span.line - 1 == at.line]
    text = "\n\n---\n\n".join(dict.fromkeys(filter(None, texts)))
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.Markdown, text)) if text else None


def lenses(view: View, _: lsp.CodeLensParams) -> list[lsp.CodeLens]:
    starts = [(view.places.range(g.term.span).start, wording.cost_line(g)) for g in _starting_here(view)]
    return [lsp.CodeLens(lsp.Range(start, start), lsp.Command(title, "")) for start, title in starts]


def actions(view: View, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    """Fixes before suppressions. Only one that cannot change a working project is preferred."""
    report, asked = view.review.report, params.range
    if params.context.only and not {"", lsp.CodeActionKind.QuickFix} & set(params.context.only):
        return []
    # Whole lines count, since a cursor is seldom on the span itself.
    here = [f for f in view.findings if f.line - 1 <= asked.end.line and asked.start.line < f.span.end_line]
    if not here or view.review.mistake_in:
        return []
    offers = [(fix, finding, fix.safe) for finding, fix in fixes_for(report, here).items()]
    offers += [(fix, finding, False) for finding in here if (fix := suppression_for(report, finding))]
    found: dict[object, lsp.CodeAction] = {}
    for fix, finding, preferred in offers:
        edits = [lsp.TextEdit(view.places.range(edit.span), edit.text) for edit in fix.edits]
        action = lsp.CodeAction(
            title=printable(report.mask(fix.title)),
            kind=lsp.CodeActionKind.QuickFix,
            diagnostics=[diagnostic(finding, view.places)],
            is_preferred=preferred,
            edit=lsp.WorkspaceEdit(changes={view.places.uri(fix.path): edits}),
        )
        found.setdefault(fix.edits, action)
    return list(found.values())


def _starting_here(view: View) -> list[Grade]:
    return [grade for grade in view.review.grades(view.path) if grade.term.span.path == view.path]
