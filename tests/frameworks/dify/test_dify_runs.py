"""What we say about an app, against what Dify's engine does with it."""

from pathlib import Path

import pytest

from lambdagent_lint import lint_files
from lambdagent_lint.analysis.cost import compute_grade
from lambdagent_lint.extractors.dify import known
from lambdagent_lint.testing import load_cases
from tests.extractors.test_dify import lower
from tests.frameworks.dify import engine

ROOT = Path(__file__).parents[3]
# The engine's importer is not the server's: it knows one release, and has no editor to mend an export.
NEEDS_THE_SERVER = {
    "a newer file may have new values",
    "an early iteration starts at an ordinary node",
}


def text_of(case):
    return case.data["app.yml"].replace("«", "").replace("»", "")


def predicted(text):
    """What our findings say happens to a run, or None where they leave it open."""
    findings = [f for f in lint_files({"app.yml": text}).findings if f.level != "INFO"]
    errors = [f for f in findings if f.level == "ERROR"]
    if any(known.NOT_LOADED in f.message or f.rule in ("L002", "L003", "L006") for f in errors):
        return "refused"
    if any(known.NODE_FAILS in f.message or f.rule == "L001" for f in errors):
        return "failed"
    # The cases of these two warnings take the path that fails.
    if any((f.rule == "ORDER" and f.level == "WARN") or "on the runs that" in f.message for f in findings):
        return "failed"
    return None if any(known.NOT_IMPORTED in f.message or f.rule == "L005" for f in errors) else "succeeded"


CASES = [
    case
    for case in load_cases(ROOT / "tests/rules/dify")
    if (nodes := engine.nodes_of(text_of(case)))
    if all(data["type"] in engine.RUNNABLE for data in nodes) and case.name not in NEEDS_THE_SERVER
    if predicted(text_of(case))
]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_engine_does_what_the_findings_say(case):
    run = engine.run(text_of(case))
    assert run.outcome == predicted(text_of(case)), run.reason


def test_the_sound_example_makes_no_more_calls_than_its_bound():
    text = (ROOT / "examples/sound/dify-review-digest/app.yml").read_text(encoding="utf-8")
    run = engine.run(text, reviews="\n".join(["FAIL"] * 30))
    assert run.outcome == "succeeded", run.reason
    assert len(run.prompts) == compute_grade(lower(text)).calls == 61
