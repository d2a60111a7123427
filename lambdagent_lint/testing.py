"""The rule tester. A case is real framework input, and it runs through the real extractors.

name of the case:
  crew.py: |                  # any key with a dot in it is a file
    Agent(..., max_iter=«0»)  # «…» marks each expected span; with no mark, no finding is expected
  level: error                # optional: the level of every finding
  message: max_iter           # optional: text that a finding's message or fix has to hold
  options: {max: 30}          # optional: the rule's options
  fixed: max_iter=25          # optional: text that the fixes bring about; null if there must be no fix
  safe: false                 # optional: whether the fixes are safe

Whatever a case says, it fails if a fix leaves a file that does not parse.
"""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from .config import Config, RuleSetting
from .findings import Finding, Report
from .fixes import apply_edits, fixes_for
from .fixes.applying import apply_fixes
from .linter import Linter
from .model import Span
from .plugins import Registry, default_registry
from .sources.files import File
from .sources.text import Source
from .sources.workspace import Workspace

__all__ = ["Case", "load_cases"]

_SETTINGS = {"level", "message", "options", "fixed", "safe"}


@dataclass(frozen=True)
class Case:
    rule: str
    name: str
    data: Mapping[str, Any]

    def __str__(self) -> str:
        return f"{self.rule}: {self.name}"

    def check(self, plugins: Iterable[object] = ()) -> Report:
        """Raise AssertionError unless the rule fires on exactly the marked spans."""
        stray = [key for key in self.data if "." not in key and key not in _SETTINGS]
        _require(not stray, f"{self} has the unknown key {stray}")
        unmarked = {name: _unmark(name, text) for name, text in self.data.items() if "." in name}
        registry = Registry(plugins) if plugins else default_registry()
        _require(self.rule in registry.rules, f"there is no rule {self.rule}")
        config = Config(rules={self.rule: RuleSetting(options=self.data.get("options", {}))})
        texts, linter = {name: text for name, (text, _) in unmarked.items()}, Linter(config, registry)
        report = linter.lint(Workspace(texts=texts, disk=False), ["."])
        _require(not report.failures, "; ".join(report.failures))
        if self.rule != "PARSE":
            _require(bool(report.files), "no agent definition was found, so the case shows nothing")
            _require(all(f.rule != "PARSE" for f in report.findings), "the case does not parse")
        findings = [f for f in report.findings if f.rule == self.rule]
        expected = sorted(span for _, spans in unmarked.values() for span in spans)
        shown = [f"{tuple(f.span)} {f.level} {f.message}" for f in findings]
        _require(
            sorted({f.span for f in findings}) == expected,
            f"expected {list(map(tuple, expected))}, got {shown}",
        )
        if level := self.data.get("level"):
            _require(
                all(f.level == level.upper() for f in findings), f"expected the level {level}, got {shown}"
            )
        if words := self.data.get("message"):
            _require(
                any(words in f"{f.message}\n{f.fix}" for f in findings), f"expected {words!r}, got {shown}"
            )
        self._check_fixes(report, findings)
        if self.data.get("fixed") is not None:
            self._check_fixed(linter, texts)
        return report

    def _check_fixes(self, report: Report, findings: list[Finding]) -> None:
        fixes = list(fixes_for(report, findings).values())
        for fix in fixes:
            file = report.workspace.file(fix.path)
            assert file and file.source
            text = apply_edits(file.source, fix.edits)
            _require(not File(fix.path, text).failure(), f"after the fix, {fix.path} does not parse:\n{text}")
        if "fixed" in self.data:
            wanted = self.data["fixed"] is not None
            _require(bool(fixes) == wanted, f"expected {'a' if wanted else 'no'} fix, got {fixes}")
        if "safe" in self.data:
            safe = self.data["safe"]
            _require({fix.safe for fix in fixes} == {safe}, f"expected safe: {safe}, got {fixes}")

    def _check_fixed(self, linter: Linter, texts: Mapping[str, str]) -> None:
        lint = partial(linter.lint, Workspace(texts=texts, disk=False), ["."])
        fixed = apply_fixes(lint(), lint, lambda finding, _: finding.rule == self.rule)
        _require(not fixed.refused, f"the fix does not hold: {[reason for _, reason in fixed.refused]}")
        wanted = str(self.data["fixed"])
        _require(
            any(text.count(wanted) > texts[path].count(wanted) for path, text in fixed.texts.items()),
            f"expected the fixes to bring about {wanted!r}, got {fixed.texts}",
        )


def load_cases(*paths: str | os.PathLike[str]) -> list[Case]:
    """The cases in YAML files, or in all of them under a folder. A file is named after its rule."""
    files = [file for p in map(Path, paths) for file in (sorted(p.rglob("*.yml")) if p.is_dir() else [p])]
    return [
        Case(file.stem, name, data)
        for file in files
        for name, data in yaml.safe_load(file.read_text(encoding="utf-8")).items()
    ]


def _require(holds: bool, message: str) -> None:
    if not holds:
        raise AssertionError(message)


def _unmark(name: str, marked: str) -> tuple[str, list[Span]]:
    source = Source(name, marked.replace("«", "").replace("»", ""))
    spans, starts, offset = [], [], 0
    for character in marked:
        if character == "«":
            starts.append(offset)
        elif character == "»":
            spans.append(source.span(starts.pop(), offset))
        else:
            offset += 1
    return source.text, spans
