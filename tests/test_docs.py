"""The README and the examples say what the product does."""

import re
from pathlib import Path

import pytest

from lambdagent_lint import lint_paths
from lambdagent_lint.cli import lint_main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
MOVES_WITH_PRICES = ("COST", "MODEL")


def test_the_readme_shows_real_output(monkeypatch, capsys):
    pattern = r"\$ cd (\S+)\n\$ lambdagent-lint (.*)\n((?:.*\n)*?)```"
    folder, arguments, shown = re.search(pattern, PAGES[0].read_text(encoding="utf-8")).groups()
    monkeypatch.chdir(ROOT / folder)
    assert lint_main(arguments.split()) == 1
    assert capsys.readouterr().out == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_links_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


@pytest.mark.parametrize(
    "folder", sorted((ROOT / "examples" / "sound").iterdir()), ids=lambda path: path.name
)
def test_a_sound_example_is_read_and_quiet(folder):
    report = lint_paths(folder)
    assert report.pipelines and not report.failures
    assert [f.message for f in report.errors + report.warnings if f.rule not in MOVES_WITH_PRICES] == []


@pytest.mark.parametrize(
    "folder", sorted((ROOT / "examples" / "broken").iterdir()), ids=lambda path: path.name
)
def test_a_broken_example_fails(folder):
    assert lint_paths(folder).exit_code() == 1
