"""Lints mutated copies of the examples and rule cases, and prints a small input for each crash or hang.

python benchmarks/fuzz.py [--seed 0] [--seconds 60] [--only crewai]
python benchmarks/fuzz.py --library    # the standard library's files, with a framework's import added
"""

import argparse
import json
import re
import signal
import sys
import sysconfig
import time
import traceback
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from mutations import mutate

from lambdagent_lint import UsageError, lint_files
from lambdagent_lint.analysis.cost import compute_grade
from lambdagent_lint.cli.drawing.captions import Captions
from lambdagent_lint.cli.drawing.mermaid import flowchart
from lambdagent_lint.fixes import suppression_for
from lambdagent_lint.formatters import FormatOptions
from lambdagent_lint.model.printing import to_native
from lambdagent_lint.plugins import default_registry
from lambdagent_lint.sources.files import SUFFIXES
from lambdagent_lint.testing import load_cases

ROOT = Path(__file__).resolve().parent.parent
HANG_SECONDS = 5
Files = dict[str, str]


class Hang(BaseException):
    """Not an `Exception`, which the linter would catch."""


def seeds(only: str, more: Path | None) -> list[Files]:
    found = [
        {name: text.replace("«", "").replace("»", "") for name, text in case.data.items() if "." in name}
        for path in sorted(ROOT.glob("tests/rules/**/*.yml"))
        if only in path.parent.name
        for case in load_cases(path)
    ]
    for project in sorted(ROOT.glob(f"examples/[bs]*/*{only}*")):
        paths = (path for path in sorted(project.rglob("*")) if path.name.endswith(SUFFIXES))
        found += [{str(path.relative_to(project)): path.read_text("utf-8") for path in paths}] * 5
    if more:
        found = [{path.name: path.read_text("utf-8", "replace")} for path in sorted(more.iterdir())]
    return found


@cache
def words(framework: str) -> list[str]:
    """The names that a framework's extractor looks for."""
    paths = ROOT.glob(f"lambdagent_lint/extractors/{framework.replace('-', '_')}/**/*.py")
    texts = re.findall(r'"([\w ]+)"', "".join(path.read_text("utf-8") for path in paths))
    return sorted({word for text in texts for word in text.split() if word.isidentifier()}) or ["model"]


def mutants(seed: int, originals: list[Files]) -> Iterator[Files]:
    config = (ROOT / ".lambdagentrc.example.yml").read_text("utf-8")

    @cache
    def framework_of(index: int) -> str:
        return next(iter(lint_files(originals[index], config={}).files.values()), "native")

    for number in count():
        random = Random(f"{seed}:{number}")
        files = dict(originals[index := random.randrange(len(originals))])
        if random.random() < 0.02:
            files[".lambdagentrc"] = config
        for name in random.choices(list(files), k=random.randint(1, 6)):
            files[name] = mutate(random, name, files[name], random.choice(words(framework_of(index))))
        if random.random() < 0.05 and (name := next((n for n in files if n.endswith(".py")), None)):
            cells = [
                {"cell_type": "code", "source": c.splitlines(True)} for c in files.pop(name).split("\n\n")
            ]
            files["book.ipynb"] = mutate(random, "book.ipynb", json.dumps({"cells": cells}), "outputs")
        yield files


def library(seed: int) -> Iterator[Files]:
    top = Path(sysconfig.get_path("stdlib"))
    paths = sorted(path for path in top.rglob("*.py") if "site-packages" not in path.parts)
    Random(seed).shuffle(paths)
    for path in paths:
        yield {path.name: path.read_text("utf-8", "replace") + "\nfrom crewai import Agent\n"}


def exercise(files: Files) -> list[str]:
    """Do all that the commands do with a project, and give the failures that the linter caught itself."""
    try:
        report = lint_files(files)
    except UsageError:
        return []
    for formatter in default_registry().formatters.values():
        formatter.render(report, FormatOptions(show_info=True))
    for finding in report.findings[:1]:
        suppression_for(report, finding)
    json.dumps([to_native(term) for term in report.terms], allow_nan=False)
    flowchart([Captions(compute_grade(p.term, {}), report, report.findings) for p in report.pipelines])
    return [failure for failure in report.failures if "was not read in full" not in failure]


def crash(files: Files) -> str | None:
    """The kind of the exception that a project causes, and the last of our lines on its way."""
    signal.setitimer(signal.ITIMER_VIRTUAL, HANG_SECONDS)
    try:
        return _caught(files, failures[0]) if (failures := exercise(files)) else None
    except (Exception, Hang) as error:
        return _place(error)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def _caught(files: Files, failure: str) -> str:
    """Run again under a tracer, since a failure in a report has no traceback."""
    errors = []

    def trace(frame: Any, event: str, argument: Any) -> Any:
        frame.f_trace_lines = False
        if event == "exception" and f"{argument[0].__name__}(" in failure:
            errors.append(argument[1].with_traceback(argument[2]))
        return trace

    sys.settrace(trace)
    try:
        lint_files(files)
    finally:
        sys.settrace(None)
    return next((_place(error) for error in errors if repr(error) in failure), failure)


def _place(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    ours = [
        f"{f.filename.rpartition('lambdagent_lint/')[2]}:{f.lineno}" for f in frames if "_lint/" in f.filename
    ]
    return f"{type(error).__name__} at {' < '.join(ours[:-3:-1])}"


def shrink(files: Files, cause: str) -> Files:
    """Drop runs of lines for as long as the crash stays the same."""
    deadline = time.process_time() + HANG_SECONDS
    for name in files:
        lines = files[name].splitlines(keepends=True)
        for size in (512, 64, 8, 3, 2, 1):
            for at in reversed(range(0, len(lines), max(size // 2, 1))):
                fewer = lines[:at] + lines[at + size :]
                if time.process_time() < deadline and crash(files | {name: "".join(fewer)}) == cause:
                    lines, files = fewer, files | {name: "".join(fewer)}
    return files


def _hang(*_: object) -> None:
    raise Hang


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=60, help="of processor time")
    parser.add_argument("--only", default="", help="one framework")
    parser.add_argument("--inputs", type=Path, help="a folder of files to mutate, in place of ours")
    parser.add_argument("--library", action="store_true")
    args = parser.parse_args()
    signal.signal(signal.SIGVTALRM, _hang)
    causes: set[str] = set()
    tried = 0
    for files in library(args.seed) if args.library else mutants(args.seed, seeds(args.only, args.inputs)):
        if time.process_time() > args.seconds:
            break
        tried += 1
        if (cause := crash(files)) and cause not in causes:
            causes.add(cause)
            print(f"=== {cause}")
            for name, text in shrink(files, cause).items():
                print(f"--- {name}\n{text[:2000].rstrip()}" if text else "", flush=True)
    print(f"{tried:,} inputs, {len(causes)} kinds of crash")
    return int(bool(causes))


if __name__ == "__main__":
    sys.exit(main())
