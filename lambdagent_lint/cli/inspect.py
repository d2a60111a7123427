"""`lambdagent inspect`: the normalized model, in the native format."""

import argparse
import json
import re
from collections.abc import Callable
from typing import Any

import yaml

from ..findings import Report
from ..formatters.escaping import printable
from ..model.printing import to_native
from .common import add_input_arguments, lint_inputs, note, run_status, write_output

JSON_VERSION = 1


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("-f", "--format", choices=("yaml", "json"), default="yaml", help="default: yaml")


def run(args: argparse.Namespace) -> int:
    report, _ = lint_inputs(args)
    entries = _masked(_entries(report), report.mask)
    if args.format == "json":
        text = json.dumps({"version": JSON_VERSION, "pipelines": entries}, indent=2, ensure_ascii=False)
    else:
        text = "---\n".join(f"# {printable(e['path'])}:{e['line']}\n{_yaml(e['config'])}" for e in entries)
    write_output(args, re.sub(r"[^\n -~]", _escaped, text))
    unparsed = [finding for finding in report.findings if finding.rule == "PARSE"]
    for finding in unparsed:
        note(f"error: {printable(finding.path)}:{finding.line}: {printable(finding.message)}")
    return run_status(args, report) or (2 if unparsed else 0)


def _entries(report: Report) -> list[dict[str, Any]]:
    return [
        {
            "name": term.name,
            "path": report.workspace.relative(term.span.path),
            "line": term.span.line,
            "framework": term.framework,
            "config": to_native(term),
        }
        for term in report.terms
    ]


def _masked(data: Any, mask: Callable[[str], str]) -> Any:
    if isinstance(data, dict):
        return {mask(key): _masked(value, mask) for key, value in data.items()}
    if isinstance(data, list):
        return [_masked(item, mask) for item in data]
    return mask(data) if isinstance(data, str) else data


def _escaped(character: re.Match[str]) -> str:
    """What a terminal would obey is escaped, in the way that JSON and YAML's double quotes share."""
    return character[0] if printable(character[0]) == character[0] else f"\\u{ord(character[0]):04x}"


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        line = text.replace("\n", "")
        style = '"' if printable(line) != line else "|" if line != text else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)

    def represent_items(self, items: list[Any]) -> yaml.SequenceNode:
        flat = not any(isinstance(item, dict | list) for item in items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flat)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(list, _Dumper.represent_items)


def _yaml(config: dict[str, Any]) -> str:
    return yaml.dump(config, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=110)
