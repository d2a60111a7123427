"""What action.yml runs: one lint, published as annotations, a step summary, a SARIF file and a comment."""

import glob
import json
import math
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote

from ..analysis.credentials import mask
from ..config.lookup import Choices
from ..errors import UsageError
from ..findings import Level
from ..formatters import FormatOptions
from ..formatters.escaping import markdown_message, printable
from ..linter import Linter
from ..sources.workspace import Workspace
from ..suggest import listing
from .github import PullRequest

_LEVELS = {"error": Level.ERROR, "warn": Level.WARN, "info": Level.INFO, "never": None}
_SWITCHES = {"type-check": "T-COMPOSE", "parallel-check": "PAR"}
_LONGEST_REFUSAL = 4_000


def main() -> int:
    comment = False
    try:
        comment = _choice("comment", "true", "false") == "true"
        code, markdown = _lint()
    except UsageError as error:  # it is published too, or the comment of an earlier run would still stand
        cause = mask(str(error))[:_LONGEST_REFUSAL]
        _annotate("error", cause)
        code, markdown = 2, f"## lambdagent-lint\n\n**Nothing was checked:** {markdown_message(cause)}\n"
    _append("GITHUB_STEP_SUMMARY", markdown)
    if comment:
        _comment(markdown)
    return code


def _lint() -> tuple[int, str]:
    """The exit code, and the report as Markdown."""
    fail_on = _LEVELS[_choice("fail-on", *_LEVELS)]
    off = tuple(rule for name, rule in _SWITCHES.items() if _choice(name, "true", "false") == "false")
    frameworks = ",".join(_words(_input("frameworks"))) or "auto"
    choices = Choices(ignore=off, cost_threshold=_threshold())
    linter = Linter(_input("config") or None, framework=frameworks, choices=choices)
    workspace, paths = Workspace(), list(_paths()) or ["."]
    configs = linter.configs(workspace)
    report = linter.lint(workspace, paths, configs=configs)
    options = FormatOptions(fail_on is Level.INFO, cost=configs.of(workspace.absolute(paths[0])).cost)

    def rendered(name: str) -> str:
        return linter.registry.formatters[name].render(report, options)

    print(rendered("github"), end="")
    if not report.files:
        _annotate("error", "no agent definition was found; check the inputs `paths` and `frameworks`")
    outputs: dict[str, object] = {"errors": len(report.errors), "warnings": len(report.warnings)}
    if (code := report.exit_code(fail_on)) < 2:  # uploading part of a run would close alerts that still hold
        sarif = Path(tempfile.mkdtemp(dir=os.environ.get("RUNNER_TEMP")), "lambdagent.sarif")
        sarif.write_text(rendered("sarif"), encoding="utf-8")
        outputs["sarif-file"] = sarif
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))
    return code, rendered("markdown")


def _comment(markdown: str) -> None:
    event = os.environ.get("GITHUB_EVENT_PATH")
    if not event or not (pull_request := json.loads(Path(event).read_bytes()).get("pull_request")):
        return
    if not (token := _input("github-token")):
        _annotate("notice", "there is no token, so the report is only in the step summary")
        return
    api, repository = os.environ["GITHUB_API_URL"], os.environ["GITHUB_REPOSITORY"]
    marker = f"<!-- lambdagent-lint:{quote(_input('comment-key'))} -->"
    try:
        PullRequest(api, repository, pull_request["number"], token).put_comment(marker, markdown)
    except (OSError, HTTPException, ValueError) as error:
        lead = f"the comment was not written ({str(error).replace(token, '***')}); see the step summary"
        if isinstance(error, HTTPError) and error.code in (403, 404):
            _annotate("notice", f"{lead}. It needs `pull-requests: write`, which a fork's token never has")
        else:
            _annotate("warning", lead)


def _input(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def _choice(name: str, *allowed: str) -> str:
    """The first that is allowed is the default."""
    if (value := _input(name).lower() or allowed[0]) not in allowed:
        raise UsageError(f"the input `{name}` is `{value}`; use {listing(allowed, 'or')}")
    return value


def _threshold() -> float | None:
    if not (text := _input("cost-threshold")):
        return None
    if not re.fullmatch(r"\$?\d*\.?\d+", text) or math.isinf(amount := float(text.removeprefix("$"))):
        raise UsageError(f"the input `cost-threshold` is `{text}`; use an amount such as 5 or 0.25")
    return amount


def _paths() -> Iterator[str]:
    """A line that names something is one path, spaces and all. What matches nothing is refused later."""

    def matches(word: str) -> list[str]:
        return [word] if os.path.exists(word) else sorted(glob.glob(word, recursive=True))

    for line in map(str.strip, _input("paths").splitlines()):
        yield from matches(line) or (path for word in _words(line) for path in matches(word) or [word])


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text)


def _annotate(level: str, message: str) -> None:
    print(f"::{level} title=lambdagent-lint::{printable(message).replace('%', '%25')}")


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with open(path, "a", encoding="utf-8", errors="backslashreplace") as stream:
            stream.write(text)


if __name__ == "__main__":
    sys.exit(main())
