"""What the formatters share: the closing sentence, and the paths that GitHub wants."""

import os
from collections.abc import Sized
from typing import TYPE_CHECKING

from ..findings import Finding, Report
from ..sources.discovery import repository_root
from ..sources.workspace import Workspace

if TYPE_CHECKING:
    from ..fixes import Fix


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def summary(report: Report, show_info: bool) -> str:
    """ "1 error, 2 warnings in 3 files (1 suppressed)". A run that is not whole never reads as a pass."""
    if not report.files:
        return "No agent definition was found"
    tallies = [(report.errors, "error"), (report.warnings, "warning")]
    tallies += [(report.infos, "info")] if show_info else []
    found = ", ".join(counted(len(findings), noun) for findings, noun in tallies if findings)
    asides: dict[str, Sized] = {
        "suppressed": report.suppressed,
        "in the baseline": report.baselined,
        "skipped": report.skipped,
        "info hidden; use --show-info": [] if show_info else report.infos,
    }
    aside = ", ".join(f"{len(items):,} {words}" for words, items in asides.items() if items)
    nothing = "No new problems" if report.baselined else "No problems"
    sentence = f"{found or nothing} in {counted(len(report.files), 'file')}" + (
        f" ({aside})" if aside else ""
    )
    return (
        f"Incomplete run, with {counted(len(report.failures), 'failure')}. {sentence}"
        if report.failures
        else sentence
    )


def fixes_of(report: Report, findings: list[Finding]) -> "dict[Finding, Fix]":
    if not any(finding.change for finding in findings):
        return {}
    from ..fixes import fixes_for

    return fixes_for(report, findings)


def worst_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: -finding.level.rank)


def repository_path(workspace: Workspace, path: str) -> str:
    """A path from the root of its repository, else from the working directory, with links resolved."""
    if not workspace.disk:
        return path
    real, base = os.path.realpath(workspace.absolute(path)), os.path.realpath(workspace.base)
    root = repository_root(workspace, base)
    if not root or not real.startswith(os.path.join(root, "")):
        root = repository_root(workspace, os.path.dirname(real)) or base
    return Workspace(root).relative(real)
