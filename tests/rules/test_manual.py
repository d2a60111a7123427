import inspect
import re
import runpy
from pathlib import Path

import pytest

from lambdagent_lint import lint_files
from lambdagent_lint.rules.builtin import lambdagent_rules

ROOT = Path(__file__).parents[2]
every_rule = pytest.mark.parametrize("rule", lambdagent_rules(), ids=lambda rule: rule.id)


def lint(language, text):
    report = lint_files({"agent.py" if language == "python" else "agent.yml": text})
    assert report.files and not report.failures
    return report


@every_rule
def test_the_bad_example_is_reported_and_the_good_one_is_clean(rule):
    bad, good = (lint(*block) for block in re.findall(r"```(\w+)\n(.*?)```", rule.docs, re.S))
    assert rule.id in [finding.rule for finding in bad]
    assert rule.id not in [finding.rule for finding in good]
    # MODEL depends on today's date.
    assert [f.message for f in good.shown(False) if f.rule != "MODEL"] == []


@every_rule
def test_options_and_fixes_are_described(rule):
    assert re.findall(r"^- `(.+?)`:", rule.docs, re.M) == list(rule.options)
    source = inspect.getsource(inspect.getmodule(rule.check))
    assert ("\nThe fix " in rule.docs) == ("change=" in source or "reference_problem" in source)


@pytest.mark.parametrize(
    "rule", [r for r in lambdagent_rules() if "The fix" in r.docs], ids=lambda rule: rule.id
)
def test_the_fix_mends_the_bad_example(rule, project, command):
    language, text = re.search(r"```(\w+)\n(.*?)```", rule.docs, re.S).groups()
    project({"agent.py" if language == "python" else "agent.yml": text})
    code, _, err = command("lint", "--select", rule.id, "--fix", "--unsafe-fixes", "--fail-on", "warn")
    assert (code, err) == (0, "fixed 1 finding in 1 file\n")


def test_the_page_is_current():
    script = runpy.run_path(str(ROOT / "scripts/describe_rules.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"](), "run scripts/describe_rules.py"


def test_explain_shows_the_reason_the_options_and_both_examples(project, command):
    code, out, _ = command("explain", "high-step-bound")
    assert code == 0 and "```" not in out
    for words in ("pays for every round", "`max` (default 50): the highest", "Bad:\n\n    type:", "Good:"):
        assert words in out
