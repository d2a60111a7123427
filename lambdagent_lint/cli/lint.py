"""`lambdagent lint`"""

import argparse
import math
import re
from collections.abc import Callable

from ..config.lookup import Choices
from ..errors import UsageError
from ..findings import Level, Report
from ..formatters import FormatOptions
from ..formatters.summary import counted
from ..plugins import default_registry
from .common import Inputs, add_input_arguments, note, run_status, wants_color, write_output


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
    add("--fix", action="store_true", help="apply the safe fixes, and report what is left")
    add("--diff", action="store_true", help="print the fixes as a diff, and change no file")
    add(
        "--unsafe-fixes",
        action="store_true",
        help="with --fix or --diff: add those that may change behaviour",
    )
    add("--baseline", metavar="FILE", help="pass over the findings that this file accepts")
    add("--write-baseline", action="store_true", help="accept the present findings in the --baseline file")
    parser.epilog = (
        "Exit code 0: nothing at or above --fail-on. 1: findings. "
        "2: bad usage or configuration, a failure, or no agent definition found."
    )


def run(args: argparse.Namespace) -> int:
    _check_usage(args)
    fail_on = None if args.fail_on == "never" else Level(args.fail_on.upper())
    show_info = args.show_info or fail_on is Level.INFO
    choices = Choices(tuple(args.select or ()), tuple(args.ignore or ()), args.cost_threshold)
    inputs = Inputs(args, choices)
    if args.diff:
        from .fixing import preview

        report, patch = preview(args, inputs, _new_findings(args, inputs), show_info)
        write_output(args, patch)
        return run_status(args, report) or report.exit_code(fail_on, allow_empty=True)
    if args.fix:
        from .fixing import fix

        report = fix(args, inputs, _new_findings(args, inputs), show_info)
        report.findings, report.baselined = (
            sorted([*report.findings, *report.baselined], key=lambda f: f.span),
            [],
        )
    else:
        report = inputs.lint()
    if args.baseline:
        _use_baseline(args, report, show_info)
    options = FormatOptions(show_info, wants_color(args), inputs.config.cost)
    try:
        text = default_registry().formatters[args.format].render(report, options)
    except Exception as error:
        report.failures.append(report.mask(f"the {args.format} formatter crashed: {error!r}"))
    else:
        write_output(args, text)
    return run_status(args, report) or report.exit_code(fail_on, allow_empty=True)


def _check_usage(args: argparse.Namespace) -> None:
    for wrong, reason in (
        (args.write_baseline and not args.baseline, "--write-baseline needs --baseline FILE"),
        (args.unsafe_fixes and not (args.fix or args.diff), "--unsafe-fixes needs --fix or --diff"),
        (args.diff and args.write_baseline, "--diff changes no file, so it cannot go with --write-baseline"),
        (args.diff and args.format != "text", "--diff prints a diff, so it cannot go with --format"),
        (args.fix and not args.diff and "-" in args.paths, "--fix cannot change standard input; use --diff"),
    ):
        if wrong:
            raise UsageError(reason)


def _new_findings(args: argparse.Namespace, inputs: Inputs) -> Callable[[], Report]:
    """A function that lints, and sets aside what the baseline accepts: that is not to be fixed."""
    from ..baseline import Baseline

    if not args.baseline:
        return inputs.lint
    baseline = Baseline(inputs.workspace, args.baseline, must_exist=not args.write_baseline)

    def lint() -> Report:
        baseline.apply(report := inputs.lint())
        return report

    return lint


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
