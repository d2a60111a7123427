"""A file of accepted findings, so that only new ones fail."""

import hashlib
import json
import os
import re
from collections import Counter
from typing import NamedTuple

from .errors import UsageError
from .findings import Finding, Report
from .sources.workspace import Workspace

VERSION = 1
_CONTEXT = 40  # characters before a finding that belong to its identity


class Entry(NamedTuple):
    path: str  # relative to the baseline, so that the working directory does not matter
    rule: str
    fingerprint: str


def fingerprint(report: Report, finding: Finding) -> str:
    """What stays when lines move, indentation changes or a message is reworded. Its input is masked."""
    span, line = finding.span, report.source_line(finding.path, finding.line)
    before = line[: span.column - 1].lstrip()[-_CONTEXT:]
    text = line[span.column - 1 : span.end_column - 1 if span.end_line == span.line else None]
    names = sorted(set(re.findall(r"`([^`]*)`", finding.message)))
    parts = [finding.rule, *re.sub(r"\s#.*", "", before + text).split(), *names]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:20]


class Baseline:
    def __init__(self, workspace: Workspace, path: str, *, must_exist: bool = True) -> None:
        self.name, self._path = path, workspace.absolute(path)
        self._home = Workspace(os.path.dirname(self._path))
        self._counts: Counter[Entry] = Counter()
        if file := workspace.file(path):
            if not file.source and file.error:
                raise UsageError(f"{path} is not read: {file.error.reason}")
            if file.text.strip() or must_exist:
                self._counts = self._parse(file.text)
        elif must_exist:
            raise UsageError(f"{path}: no such baseline; --write-baseline makes it")

    def apply(self, report: Report) -> int:
        """Move the accepted findings to `report.baselined`. Returns how many entries are no longer needed."""
        left, findings = self._counts.copy(), report.findings
        report.findings = []
        for finding in findings:
            entry = self._entry(report, finding)
            (report.baselined if left[entry] > 0 else report.findings).append(finding)
            left[entry] -= 1
        return sum(self._judged(report, +left).values())

    def write(self, report: Report, findings: list[Finding]) -> None:
        """Accept `findings`. The entries of files and rules that this run did not look at are kept."""
        self._counts -= self._judged(report, self._counts)
        self._counts += Counter(self._entry(report, finding) for finding in findings)
        entries = [{**entry._asdict(), "count": count} for entry, count in sorted(self._counts.items())]
        target = os.path.realpath(self._path)
        draft = f"{target}.{os.getpid()}.tmp"
        try:
            os.makedirs(os.path.dirname(target), exist_ok=True)
            with open(draft, "w", encoding="utf-8", newline="\n") as stream:
                stream.write(json.dumps({"version": VERSION, "findings": entries}, indent=2) + "\n")
            os.replace(draft, target)
        except OSError as error:
            raise UsageError(f"{self.name} cannot be written: {error.strerror}") from None
        finally:
            if os.path.exists(draft):
                os.remove(draft)

    def _entry(self, report: Report, finding: Finding) -> Entry:
        path = self._home.relative(report.workspace.absolute(finding.path))
        return Entry(path, finding.rule, fingerprint(report, finding))

    def _judged(self, report: Report, counts: Counter[Entry]) -> Counter[Entry]:
        """The entries about which this run knows the truth."""
        read = {self._home.relative(report.workspace.absolute(path)) for path in report.files}
        rules = {rule.id for rule in report.rules}
        return Counter(
            {
                entry: count
                for entry, count in counts.items()
                if (entry.path in read and entry.rule in rules) or not self._home.file(entry.path)
            }
        )

    def _parse(self, text: str) -> Counter[Entry]:
        counts: Counter[Entry] = Counter()
        try:
            data = json.loads(text)
            if isinstance(data["version"], int) and data["version"] > VERSION:
                raise UsageError(
                    f"{self.name} has version {data['version']}; upgrade lambdagent-lint to read it"
                )
            for item in data["findings"]:
                counts[Entry(*(str(item[key]) for key in Entry._fields))] += int(item["count"])
        except UsageError:
            raise
        except json.JSONDecodeError as error:
            raise UsageError(f"{self.name}:{error.lineno}: this is not a baseline: {error.msg}") from None
        except (LookupError, TypeError, ValueError, OverflowError, RecursionError):
            raise UsageError(f"{self.name} is not a baseline of lambdagent-lint") from None
        return +counts
