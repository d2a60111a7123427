"""The JSON report. Its names are a public contract."""

import json
from typing import Any

from ..findings import Finding, Report
from .api import FormatOptions


def render(report: Report, options: FormatOptions) -> str:
    return json.dumps(report_data(report, show_info=options.show_info), indent=2)


def report_data(report: Report, *, show_info: bool = False) -> dict[str, Any]:
    return {
        "version": 1,
        "files": [{"path": path, "framework": framework} for path, framework in report.files.items()],
        "skipped": [{"path": skipped.path, "reason": skipped.reason} for skipped in report.skipped],
        "failures": report.failures,
        "findings": [finding_data(finding) for finding in report.shown(show_info)],
        "summary": {
            "errors": len(report.errors),
            "warnings": len(report.warnings),
            "infos": len(report.infos),
        },
        "silenced": {"suppressed": len(report.suppressed), "baselined": len(report.baselined)},
    }


def finding_data(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "name": finding.name,
        "level": finding.level.value,
        "message": finding.message,
        "lambda_meaning": finding.lambda_meaning,
        "fix": finding.fix,
        "framework": finding.framework,
        **finding.span._asdict(),
        "related": [{"message": label, **span._asdict()} for span, label in finding.related],
    }
