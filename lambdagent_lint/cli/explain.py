"""`lambdagent explain`"""

import argparse

from ..formatters.escaping import printable
from ..linter import Linter
from ..rules import Rule
from ..rules.manual import describe, for_terminal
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
    lines = [f"{rule.id} {rule.name}", "", *for_terminal(describe(rule)).splitlines()]
    return "\n".join(map(printable, lines))
