"""`lambdagent rules`"""

import argparse
import json
from typing import Any

from ..config import Config
from ..errors import UsageError
from ..formatters.escaping import printable
from ..formatters.text import cells
from ..linter import Linter
from ..rules import Rule
from ..sources.workspace import Workspace
from .common import add_config_argument, report_failures, write_output

_COLUMNS = ("id", "name", "level", "origin", "summary")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", nargs="?", default=".", metavar="PATH", help="the levels for this file or folder"
    )
    add_config_argument(parser)
    parser.add_argument("-f", "--format", default="text", choices=["text", "json"], help="default: text")


def run(args: argparse.Namespace) -> int:
    workspace, linter = Workspace(), Linter(args.config)
    path = workspace.absolute(args.path)
    if not workspace.is_file(path) and not workspace.is_folder(path):
        raise UsageError(f"{args.path}: no such file or folder")
    config = linter.configs(workspace).of(path)
    origins = {rule: linter.registry.origins[rule.id] for rule in linter.registry.rules.values()}
    origins |= {rule: workspace.relative(folder) for rule, folder in config.own_rules.items()}
    place = path + "/" if workspace.is_folder(path) else path
    rows = [_row(rule, origin, config, place) for rule, origin in origins.items()]
    if args.format == "json":
        write_output(args, json.dumps({"version": 1, "rules": rows}, indent=2, default=list))
    else:
        write_output(args, _table(rows))
    return report_failures(linter.registry.failures)


def _row(rule: Rule, origin: str, config: Config, path: str) -> dict[str, Any]:
    return {
        "id": rule.id,
        "name": rule.name,
        "level": (config.level(rule, path) or "off").lower(),
        "default_level": rule.severity.lower(),
        "origin": origin,
        "summary": " ".join(rule.info.summary.split()),
        "lambda_meaning": rule.meaning,
        "options": {**rule.options, **config.setting(rule, path).options},
    }


def _table(rows: list[dict[str, Any]]) -> str:
    lines = [[name.upper() for name in _COLUMNS], *([printable(row[c]) for c in _COLUMNS] for row in rows)]
    widths = [max(map(cells, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join(
            text + " " * (width - cells(text)) for text, width in zip(line, widths, strict=True)
        ).rstrip()
        for line in lines
    )
