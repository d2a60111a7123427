"""The benchmarks of what we miss, run on the examples."""

from pathlib import Path

import pytest

from benchmarks import definitions
from benchmarks.planted import run
from benchmarks.planted.sources import Project
from lambdagent_lint.linter import Linter

EXAMPLES = Path(__file__).parent.parent / "examples"
SOUND = str(EXAMPLES / "sound")
FRAMEWORKS = {*definitions.CONSTRUCTORS, "dify"}


def test_every_definition_in_the_examples_is_found():
    results = list(definitions.measure(str(EXAMPLES)))
    assert {definition.framework for definition, _ in results} == FRAMEWORKS
    assert [definition for definition, found in results if not found] == []


def test_a_definition_that_the_linter_does_not_report_is_a_miss(tmp_path):
    (tmp_path / "a.py").write_text(
        'from agents import Agent\nAgent(name="a")\nif False:\n    Agent(name="b")\n'
    )
    assert [found for _, found in definitions.measure(str(tmp_path))] == [True, False]


@pytest.mark.parametrize(("classes", "count"), [(["Agent"], 0), (["Agent", "Runner"], 1)])
def test_a_module_named_agents_is_openais_only_in_the_sdk(tmp_path, classes, count):
    (tmp_path / "agents.py").write_text("".join(f"class {name}: ...\n" for name in classes))
    (tmp_path / "a.py").write_text('from agents import Agent\nAgent(name="a")\n')
    assert len(list(definitions.search(Project(str(tmp_path))))) == count


def test_faults_planted_in_the_examples_are_caught():
    results = list(run.measure(SOUND, each=1))
    assert {result.site.framework for result in results} == FRAMEWORKS
    assert {result.site.kind for result in results} >= {"reference", "key", "exit", "swap", "input"}
    assert [result for result in results if not result.caught] == []


def test_a_fault_is_missed_if_its_finding_is_on_another_line(monkeypatch):
    lint = Linter.lint

    def on_the_first_line(*arguments):
        report = lint(*arguments)
        for finding in report.findings:
            object.__setattr__(finding, "span", finding.span._replace(line=1))
        return report

    monkeypatch.setattr(Linter, "lint", on_the_first_line)
    (result,) = run.measure(SOUND, each=1, only="langgraph key state write")
    assert result.new
    assert not result.caught


def test_the_seed_decides_the_faults():
    def drawn(seed):
        edits = (edit for _, edits in run.draw(Project(SOUND), seed, 1) for edit in edits)
        return [(place.file.path, place.start, text) for place, text in edits]

    assert drawn(1) == drawn(1) != drawn(2)
