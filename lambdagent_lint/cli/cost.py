"""`lambdagent cost`"""

import argparse
import json

from ..analysis.cost import compute_grade
from ..analysis.cost.summary import pipeline_cost
from ..config.lookup import Choices
from ..linter import Linter
from ..plugins import default_registry
from .common import add_input_arguments, lint_inputs, note, run_status, wants_color, write_output
from .lint import _dollars


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("-f", "--format", choices=("text", "json"), default="text", help="default: text")
    parser.add_argument(
        "--cost-threshold", type=_dollars, metavar="USD", help="the cost that advice aims for"
    )


def run(args: argparse.Namespace) -> int:
    choices = Choices(select=("COST",), cost_threshold=args.cost_threshold)
    report, _ = lint_inputs(args, choices)
    configs = Linter(args.config, choices=choices).configs(report.workspace)
    pipelines = []
    for term in (pipeline.term for pipeline in report.pipelines):
        config, path = configs.of(term.span.path), report.workspace.relative(term.span.path)
        threshold = config.setting(default_registry().rules["COST"], term.span.path).options.get("threshold")
        grade = compute_grade(term, config.cost)
        pipelines.append(pipeline_cost(grade, path=path, mask=report.mask, threshold=threshold))
    if args.format == "json":
        text = json.dumps({"version": 1, "pipelines": pipelines}, indent=2, allow_nan=False)
    else:
        from .drawing.table import cost_table
        from .drawing.terminal import render

        text = render((block for pipeline in pipelines for block in cost_table(pipeline)), wants_color(args))
    write_output(args, text)
    if report.files and not pipelines:
        note("no pipeline was found: the definitions that were read are parts that no run uses")
    return run_status(args, report)
