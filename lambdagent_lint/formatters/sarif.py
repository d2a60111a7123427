"""SARIF 2.1.0, as GitHub code scanning wants it."""

import json
from collections import Counter
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from ..baseline import fingerprint
from ..findings import Finding, Level, Report, RuleInfo
from ..model import Span
from ..version import __version__
from .api import FormatOptions
from .escaping import printable
from .summary import fixes_of, repository_path, worst_first

if TYPE_CHECKING:
    from ..fixes import Fix

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {Level.ERROR: "error", Level.WARN: "warning", Level.INFO: "note"}
_SECURITY_SEVERITY = {"SECRET": "8.0", "EFFECT": "6.0"}  # these become security alerts
# GitHub's limits
_MOST_RESULTS, _MOST_RELATED, _LONGEST_DESCRIPTION, _LONGEST_NAME = 25_000, 100, 1024, 255
_MESSAGE_ESCAPES = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]", "\\": "\\\\"})


def render(report: Report, options: FormatOptions) -> str:
    return json.dumps(
        {"$schema": _SCHEMA, "version": "2.1.0", "runs": [_Run(report).data(options)]}, indent=2
    )


class _Run:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._indexes = {rule.id: index for index, rule in enumerate(report.rules)}
        self._seen: Counter[tuple[str, str]] = Counter()
        self._uri = cache(
            lambda path: quote(repository_path(report.workspace, path), errors="surrogateescape")
        )

    def data(self, options: FormatOptions) -> dict[str, Any]:
        report = self._report
        findings = report.shown(options.show_info)
        notices = [("error", failure) for failure in report.failures]
        notices += [("warning", f"{s.path} was skipped: {s.reason}") for s in report.skipped]
        if not report.files:
            notices.append(("warning", "no agent definition was found"))
        if (extra := len(findings) - _MOST_RESULTS) > 0:
            findings = worst_first(findings)[:_MOST_RESULTS]
            notices.append(("warning", f"{extra:,} more findings are left out"))
        driver = {"name": "lambdagent-lint", "version": __version__, "semanticVersion": __version__}
        notifications = [{"level": level, "message": {"text": _text(text)}} for level, text in notices]
        fixes = fixes_of(report, findings)
        return {
            "tool": {"driver": {**driver, "rules": [_rule(rule) for rule in report.rules]}},
            "invocations": [
                {"executionSuccessful": not report.failures, "toolExecutionNotifications": notifications}
            ],
            "columnKind": "unicodeCodePoints",
            "results": [self._result(finding, fixes.get(finding)) for finding in findings],
        }

    def _result(self, finding: Finding, fix: "Fix | None") -> dict[str, Any]:
        related = list(enumerate(finding.related[:_MOST_RELATED], 1))
        lines = [_text(finding.message), *([f"Help: {_text(finding.fix)}"] if finding.fix else [])]
        # GitHub shows a related location only if the message links to it.
        lines += [f"[{_text(label) or 'related'}]({number})" for number, (_, label) in related]
        identity = fingerprint(self._report, finding)
        self._seen[finding.path, identity] += 1
        return {
            "ruleId": finding.rule,
            "ruleIndex": self._indexes.get(finding.rule, -1),
            "level": _LEVELS[finding.level],
            "message": {"text": "\n".join(lines)},
            "locations": [self._location(finding.span)],
            "relatedLocations": [
                {"id": number, "message": {"text": _text(label) or "related"}, **self._location(span)}
                for number, (span, label) in related
            ],
            "partialFingerprints": {"lambdagent/v1": f"{identity}:{self._seen[finding.path, identity]}"},
            "properties": {"framework": finding.framework, "lambdaMeaning": finding.lambda_meaning},
            **({"fixes": [self._fix(fix)]} if fix else {}),
        }

    def _fix(self, fix: "Fix") -> dict[str, Any]:
        replacements = [
            {"deletedRegion": _region(span), "insertedContent": {"text": text}} for span, text in fix.edits
        ]
        return {
            "description": {"text": _text(fix.title)},
            "artifactChanges": [
                {"artifactLocation": {"uri": self._uri(fix.path)}, "replacements": replacements}
            ],
            "properties": {"safe": fix.safe},
        }

    def _location(self, span: Span) -> dict[str, Any]:
        return {
            "physicalLocation": {"artifactLocation": {"uri": self._uri(span.path)}, "region": _region(span)}
        }


def _region(span: Span) -> dict[str, Any]:
    return dict(zip(("startLine", "startColumn", "endLine", "endColumn"), span[1:], strict=True))


def _rule(rule: RuleInfo) -> dict[str, Any]:
    summary = " ".join(rule.summary.split())
    meaning = f"λA: {rule.lambda_meaning}" if rule.lambda_meaning else ""
    docs = "\n\n".join(filter(None, [summary, rule.explanation, meaning]))
    full = " ".join([summary, *rule.explanation.partition("\n\n")[0].split()])
    severity = _SECURITY_SEVERITY.get(rule.id)
    return {
        "id": rule.id,
        "name": rule.name[:_LONGEST_NAME],
        "shortDescription": {"text": summary[:_LONGEST_DESCRIPTION]},
        "fullDescription": {"text": full[:_LONGEST_DESCRIPTION]},
        "help": {"text": docs, "markdown": docs},
        "defaultConfiguration": {"level": _LEVELS[rule.level]},
        "properties": {"tags": ["security"], "security-severity": severity} if severity else {},
    }


def _text(text: str) -> str:
    return printable(text).translate(_MESSAGE_ESCAPES)
