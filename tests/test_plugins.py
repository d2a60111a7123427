import json
import os
import subprocess
import sys

import pytest

from tests.samples import HOT

HEAD = """\
from lambdagent_lint import hookimpl
from lambdagent_lint.formatters import Formatter
from lambdagent_lint.model import Agent
from lambdagent_lint.rules import Problem, rule
"""
RULE = (
    HEAD
    + """
@rule("%s", "acme-rule", severity="error", meaning="policy")
def check(agent: Agent):
    yield %s

@hookimpl
def lambdagent_rules():
    return [check]
"""
)
FORMATTER = (
    HEAD + "@hookimpl\ndef lambdagent_formatters():\n    return [Formatter(%r, lambda report, options: %s)]"
)


@pytest.fixture
def with_plugin(project):
    def run(source, *words):
        root = project(
            {
                "a.yml": HOT,
                "site/acme.py": source,
                "site/acme-1.dist-info/METADATA": "Name: acme\nVersion: 1\n",
                "site/acme-1.dist-info/entry_points.txt": "[lambdagent_lint]\nacme = acme\n",
            }
        )
        environment = {**os.environ, "PYTHONPATH": str(root / "site")}
        command = [sys.executable, "-m", "lambdagent_lint", *words]
        return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")

    return run


def test_an_installed_rule_runs_and_is_listed_with_its_origin(with_plugin):
    source = RULE % ("ACME1", "Problem('not here', None, 'ask')")
    done = with_plugin(source, "lint", "a.yml")
    assert done.returncode == 1 and "error ACME1 not here" in done.stdout
    assert (
        json.loads(with_plugin(source, "rules", "--format", "json").stdout)["rules"][-1]["origin"] == "acme"
    )


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("import not_installed", "plugin `acme` could not be loaded: ModuleNotFoundError"),
        ("raise SystemExit(0)", "plugin `acme` could not be loaded"),
        ("def lambdagent_rules(): return []", "no function that is marked with @hookimpl"),
        (HEAD + "@hookimpl\ndef lambdagent_rule(): return []", "there is no hook lambdagent_rule"),
        (HEAD + "@hookimpl\ndef lambdagent_rules(): return [1]", "1 is not a Rule"),
        (RULE % ("ACME1", "1 / 0"), "rule ACME1 crashed on a.yml:"),
        (RULE % ("ACME1", "'a text'"), "rule ACME1 crashed"),
        (RULE % ("L007", "None"), "two rules are called `L007`: from built-in and from acme"),
        (FORMATTER % ("text", "''"), "a second formatter called `text`"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_failure_is_named_and_the_other_rules_still_run(with_plugin, source, message):
    done = with_plugin(source, "lint", "a.yml")
    assert done.returncode == 2 and message in done.stderr
    assert "warn L007" in done.stdout and "Incomplete run" in done.stdout


def test_a_formatter_is_used_and_its_crash_is_named(with_plugin):
    words = ("lint", "a.yml", "--format", "count")
    assert with_plugin(FORMATTER % ("count", "str(len(report.warnings))"), *words).stdout == "1\n"
    done = with_plugin(FORMATTER % ("count", "1 / 0"), *words)
    assert done.returncode == 2 and "the count formatter crashed" in done.stderr
