"""`lambdagent explain`"""

import argparse
import json

from ..formatters.escaping import printable
from ..linter import Linter
from ..rules import Rule
from ..sources.workspace import Workspace
from .common import add_config_argument, report_failures, write_output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rule", metavar="RULE", help="an id or a name, such as L004a or no-loop-exit")
    add_config_argument(parser)


def run(args: argparse.Namespace) -> int:
    workspace, linter = Workspace(), Linter(args.config)
    status = report_failures(linter.registry.failures)
    configs = linter.configs(workspace)
    rules = configs.index(configs.of(workspace.base)).require(args.rule)
    write_output(args, "\n\n\n".join(map(_explanation, rules)))
    return status


def _explanation(rule: Rule) -> str:
    lines = [f"{rule.id} {rule.name}", "", *(rule.docs or rule.name).splitlines(), ""]
    lines.append(f"Default level: {rule.severity.lower()}")
    lines += [f"λA meaning: {rule.meaning}"] if rule.meaning else []
    lines += [
        f"Option `{name}`: default {json.dumps(value, default=list)}" for name, value in rule.options.items()
    ]
    return "\n".join(map(printable, lines))
