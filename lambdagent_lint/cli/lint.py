"""`lambdagent lint`"""

import argparse
import math
import re

from ..config.lookup import Choices
from ..errors import UsageError
from ..findings import Level, Report
from ..formatters import FormatOptions
from ..formatters.summary import counted
from ..plugins import default_registry
from .common import add_input_arguments, lint_inputs, note, run_status, wants_color, write_output


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    add = parser.add_argument
    add("-f", "--format", default="text", choices=list(default_registry().formatters), help="default: text")
    levels = ["error", "warn", "info", "never"]
    add("--fail-on", default="error", choices=levels, help="the lowest level that exits 1 (default: error)")
    for flag, words in ("--select", "run only these rules"), ("--ignore", "do not run these rules"):
        add(
            flag, action="extend", type=_rule_words, metavar="IDS", help=f"{words}: ids or names, with commas"
        )
    add("--cost-threshold", type=_dollars, metavar="USD", help="report a pipeline that can cost more a run")
    add("--show-info", action="store_true", help="show info findings too")
    add("--baseline", metavar="FILE", help="pass over the findings that this file accepts")
    add("--write-baseline", action="store_true", help="accept the present findings in the --baseline file")
    parser.epilog = (
        "Exit code 0: nothing at or above --fail-on. 1: findings. "
        "2: bad usage or configuration, a failure, or no agent definition found."
    )


def run(args: argparse.Namespace) -> int:
    if args.write_baseline and not args.baseline:
        raise UsageError("--write-baseline needs --baseline FILE")
    fail_on = None if args.fail_on == "never" else Level(args.fail_on.upper())
    show_info = args.show_info or fail_on is Level.INFO
    choices = Choices(tuple(args.select or ()), tuple(args.ignore or ()), args.cost_threshold)
    report, config = lint_inputs(args, choices)
    if args.baseline:
        _use_baseline(args, report, show_info)
    options = FormatOptions(show_info, wants_color(args), config.cost)
    try:
        text = default_registry().formatters[args.format].render(report, options)
    except Exception as error:
        report.failures.append(report.mask(f"the {args.format} formatter crashed: {error!r}"))
    else:
        write_output(args, text)
    return run_status(args, report) or report.exit_code(fail_on, allow_empty=True)


def _use_baseline(args: argparse.Namespace, report: Report, show_info: bool) -> None:
    from ..baseline import Baseline

    baseline = Baseline(report.workspace, args.baseline, must_exist=not args.write_baseline)
    whole = report.exit_code(None, allow_empty=args.allow_empty) == 0
    if args.write_baseline and whole:
        baseline.write(report, accepted := report.shown(show_info))
        note(f"{args.baseline} now accepts {counted(len(accepted), 'finding')} of this run")
    elif args.write_baseline:
        note(f"{args.baseline} is not written, because the run is incomplete")
    if (mended := baseline.apply(report)) and whole:
        note(f"{args.baseline} accepts {counted(mended, 'finding')} now gone; --write-baseline prunes it")


def _rule_words(text: str) -> list[str]:
    if not (words := re.findall(r"[^\s,]+", text)):
        raise argparse.ArgumentTypeError("it needs a rule id or name")
    return words


def _dollars(text: str) -> float:
    try:
        if 0 <= (amount := float(text.removeprefix("$"))) < math.inf:
            return amount
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not an amount such as 5 or 0.25")
