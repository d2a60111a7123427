"""`lambdagent lint --fix` and `--diff`"""

import argparse
import os
from collections.abc import Callable

from ..findings import Finding, Level, Report
from ..fixes import Fix
from ..fixes.applying import Fixed, apply_fixes
from ..fixes.saving import NotSaved, diff, save
from ..formatters.escaping import printable
from ..formatters.summary import counted
from .common import Inputs, note


def fix(args: argparse.Namespace, inputs: Inputs, lint: Callable[[], Report], show_info: bool) -> Report:
    """Fix the files, and give the report of what is left."""
    fixed = _in_memory(args, inputs, lint(), lint, show_info)
    saved: dict[str, str] = {}
    failures = []
    for path, text in fixed.texts.items():
        original = fixed.originals[path]
        try:
            if saved.get(real := os.path.realpath(original.path)) != text:  # a link to a file that is done
                save(original, text)
            saved[real] = text
        except NotSaved as error:
            failures.append(f"{path} is not fixed: {error}")
            inputs.workspace.forget(path)
    report = lint() if failures else fixed.report
    report.failures += failures
    if count := len(fixed.mended) if not failures else len(saved):
        what = "" if failures else f"{counted(count, 'finding')} in "
        note(f"fixed {what}{counted(len(saved), 'file')}")
    return report


def preview(
    args: argparse.Namespace, inputs: Inputs, lint: Callable[[], Report], show_info: bool
) -> tuple[Report, str]:
    """The report of the files as they are, and the diff that `--fix` would apply."""
    report = lint()
    fixed = _in_memory(args, inputs, report, lint, show_info)

    def shown(line: str) -> str:
        return "\t".join(map(printable, report.mask(line).split("\t")))

    texts = sorted(fixed.texts.items())
    lines = [line for path, text in texts for line in diff(path, fixed.originals[path], text, shown)]
    note(f"would fix {counted(len(fixed.mended), 'finding')} in {counted(len(texts), 'file')}")
    return report, "".join(lines)


def _in_memory(
    args: argparse.Namespace, inputs: Inputs, report: Report, lint: Callable[[], Report], show_info: bool
) -> Fixed:
    held_back: dict[tuple[str, str, str], None] = {}

    def wanted(finding: Finding, fix: Fix) -> bool:
        if (finding.level is Level.INFO and not show_info) or not inputs.covers(fix.path):
            return False
        if not fix.safe and not args.unsafe_fixes:
            held_back[finding.rule, finding.path, finding.message] = None
        return fix.safe or args.unsafe_fixes

    fixed = apply_fixes(report, lint, wanted)
    for finding, reason in fixed.refused:
        note(printable(f"{finding.path}:{finding.line}: the fix of {finding.rule} is left out: {reason}"))
    if held_back and args.diff:
        note(f"--unsafe-fixes would add fixes for {counted(len(held_back), 'finding')}")
    return fixed
