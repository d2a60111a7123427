"""`lambdagent lint`"""

import argparse

from ..findings import Level
from ..formatters import FormatOptions
from ..plugins import default_registry
from .common import add_input_arguments, lint_inputs, run_status, wants_color, write_output


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    add = parser.add_argument
    add("-f", "--format", default="text", choices=list(default_registry().formatters), help="default: text")
    add("--fail-on", default="error", choices=["error", "warn", "info", "never"], help="default: error")
    add("--show-info", action="store_true", help="show info findings too")


def run(args: argparse.Namespace) -> int:
    report, config = lint_inputs(args)
    fail_on = None if args.fail_on == "never" else Level(args.fail_on.upper())
    options = FormatOptions(args.show_info or fail_on is Level.INFO, wants_color(args), config.cost)
    write_output(args, default_registry().formatters[args.format].render(report, options))
    return run_status(args, report) or report.exit_code(fail_on, allow_empty=True)
