"""`lambdagent graph`"""

import argparse

from ..analysis.cost import compute_grade
from ..linter import Linter
from .common import add_input_arguments, lint_inputs, run_status, wants_color, write_output
from .drawing.captions import Captions


def configure(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument("-f", "--format", choices=("tree", "mermaid"), default="tree", help="default: tree")
    parser.add_argument("--show-info", action="store_true", help="show info findings too")


def run(args: argparse.Namespace) -> int:
    report, _ = lint_inputs(args)
    configs = Linter(args.config).configs(report.workspace)
    terms = [pipeline.term for pipeline in report.pipelines] or report.terms
    findings = report.shown(args.show_info)
    grades = (compute_grade(term, configs.of(term.span.path).cost) for term in terms)
    pictures = [Captions(grade, report, findings) for grade in grades]
    if args.format == "mermaid":
        from .drawing.mermaid import flowchart

        text = flowchart(pictures) if pictures else ""
    else:
        from .drawing.terminal import render
        from .drawing.tree import pipeline_tree

        text = render((block for each in pictures for block in (pipeline_tree(each), "")), wants_color(args))
    write_output(args, text)
    return run_status(args, report)
