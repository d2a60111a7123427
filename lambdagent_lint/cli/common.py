"""What the commands share: their input, their output and exit code 2."""

import argparse
import os
import sys
from collections.abc import Iterator

from ..config import Config
from ..config.lookup import Choices
from ..errors import UsageError
from ..findings import Report
from ..formatters.escaping import printable
from ..linter import Linter
from ..plugins import default_registry
from ..sources.files import SUFFIXES
from ..sources.limits import MAX_NOTEBOOK_BYTES
from ..sources.workspace import Workspace, ancestors
from . import COMMANDS
from .progress import progress_line
from .streams import note as note
from .streams import write_out

STDIN_NAME = "stdin"


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(intermixed=True)
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="files and folders (default: .), or - for standard input")
    add_config_argument(parser)
    add("--framework", default="auto", metavar="NAME", help="read only this framework, such as crewai")
    add("--stdin-filename", metavar="NAME", help="the file that standard input stands for")
    add("--allow-empty", action="store_true", help="pass even if no agent definition is found")
    add("-o", "--output", metavar="FILE", help="write the report here, not to standard output")


def add_config_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-c", "--config", metavar="FILE", help="use this file, not the nearest .lambdagentrc")


class Inputs:
    """What the arguments of `add_input_arguments` name. `config` is the first path's."""

    def __init__(self, args: argparse.Namespace, choices: Choices | None = None) -> None:
        self.workspace, self._paths = open_inputs(args)
        self._output = args.output
        self._baseline = getattr(args, "baseline", None)
        self._linter = Linter(args.config, framework=_framework_names(args.framework), choices=choices)
        self._linter.jobs = min(os.cpu_count() or 1, 4)
        self._configs = self._linter.configs(self.workspace)

    @property
    def config(self) -> Config:
        return self._configs.of(self.workspace.absolute(self._paths[0]))

    def lint(self) -> Report:
        workspace, output = self.workspace, self._output
        with progress_line(workspace) as progress:
            report = self._linter.lint(workspace, self._paths, progress, self._configs)
        read = [*report.files, *report.evaluated, *(s.path for s in report.skipped), self._baseline]
        if output and any(_is_same_file(output, path) for path in (*read, self.config.path) if path):
            raise UsageError(f"--output would overwrite {output}, which this run reads")
        return report

    def covers(self, path: str) -> bool:
        """Whether a file is among those that were asked for."""
        path, tops = self.workspace.absolute(path), set(map(self.workspace.absolute, self._paths))
        return any(
            self._configs.of(top).includes(path) and self._configs.of(path).includes(path)
            for top in ancestors(path)
            if top in tops
        )


def _framework_names(given: str) -> str:
    """`CrewAI` and `openai_agents` are how the frameworks spell themselves."""
    known = default_registry().extractors
    return ",".join(
        n if n in known else n.lower().replace("_", "-") for n in map(str.strip, given.split(","))
    )


def _is_same_file(one: str, other: str) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:
        return os.path.abspath(one) == os.path.abspath(other)


def lint_inputs(args: argparse.Namespace, choices: Choices | None = None) -> tuple[Report, Config]:
    inputs = Inputs(args, choices)
    return inputs.lint(), inputs.config


def open_inputs(args: argparse.Namespace) -> tuple[Workspace, list[str]]:
    workspace, name = Workspace(), args.stdin_filename or STDIN_NAME
    if "" in args.paths:
        raise UsageError("a path is empty; give . for the working directory")
    if args.paths and (first := args.paths[0]) in COMMANDS and not os.path.lexists(first):
        raise UsageError(f"{first}: no such file or folder; did you mean `lambdagent {first}`?")
    if "-" in args.paths:
        try:
            workspace.put(name, sys.stdin.buffer.read(MAX_NOTEBOOK_BYTES + 1))  # past every size limit
        except OSError as error:
            raise UsageError(f"standard input cannot be read: {error.strerror}") from None
    elif args.stdin_filename:
        raise UsageError("--stdin-filename names standard input, so give - as the path")
    return workspace, [name if path == "-" else path for path in args.paths or ["."]]


def write_output(args: argparse.Namespace, text: str) -> None:
    """Write a report to `--output`, else to standard output. It ends with a line end unless it is empty."""
    text += "\n" if text and not text.endswith("\n") else ""
    if not (path := getattr(args, "output", None)) or path == "-":
        write_out(text)
        return
    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        with open(path, "w", encoding="utf-8", errors="backslashreplace", newline="\n") as stream:
            stream.write(text)
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror}") from None


def wants_color(args: argparse.Namespace) -> bool:
    """Whether the report goes to a terminal that takes colour."""
    if getattr(args, "output", None) not in (None, "-") or os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")


def run_status(args: argparse.Namespace, report: Report) -> int:
    """2 if the run failed or read no definition, with the reasons on standard error; otherwise 0."""
    report_failures(report.failures)
    if not report.files and not args.allow_empty:
        for cause in _why_empty(args, report):
            note(printable(cause))
        if not report.failures:
            note("error: no agent definition was found; if that is expected, pass --allow-empty")
    return report.exit_code(None, allow_empty=args.allow_empty)


def _why_empty(args: argparse.Namespace, report: Report) -> Iterator[str]:
    for skipped in report.skipped:
        if not any(failure.endswith(skipped.reason) for failure in report.failures):
            yield f"skipped {skipped.path}: {skipped.reason}"
    for path in args.paths:
        name = args.stdin_filename or STDIN_NAME if path == "-" else path
        if not (file := report.workspace.file(name)) or report.failures:
            continue
        if (error := file.failure()) and name not in (skipped.path for skipped in report.skipped):
            yield report.mask(f"{name}:{error.span.line}: it cannot be parsed: {error.reason}")
        if not file.name.endswith(SUFFIXES) and file.mentions("import "):
            how = "give --stdin-filename NAME.py" if path == "-" else "its name has to end in .py"
            yield f"{name} is read as YAML or JSON; for Python, {how}"
    if args.framework != "auto":
        yield f"only {args.framework} was looked for, because of --framework"


def report_failures(failures: list[str]) -> int:
    for failure in failures:
        note(f"error: {printable(failure)}")
    return 2 if failures else 0


def missing_extra(extra: str) -> int:
    """Say how to install an optional part, and give the exit code."""
    note(
        f"error: this command needs the `{extra}` extra. Install it with:\n"
        f'  {sys.executable} -m pip install "lambdagent-lint[{extra}]"'
    )
    return 2
