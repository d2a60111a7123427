import pytest

from lambdagent_lint import lint_files
from lambdagent_lint.sources.files import File
from lambdagent_lint.suppressions import read_suppressions
from tests.notebooks import notebook
from tests.samples import HOT, KEY, SOUND

MARK = "# lambdagent: ignore[L007] we want variety"
LINE = "  temperature: 1.9"


def lint(text, rc="", name="a.yml"):
    return [(f.rule, f.line) for f in lint_files({name: text, ".lambdagentrc": rc}).shown(False)]


@pytest.mark.parametrize(
    "text",
    [
        f"{SOUND}{LINE}  {MARK}\n",
        f"{SOUND}  {MARK}\n\n  # more words\n{LINE}\n",
        f"{SOUND}  {MARK}\n{LINE}\n".replace("\n", "\r\n"),
        f"{SOUND}{LINE}  # other: note #lambdagent:ignore[ high-temperature ]\n",
        f"{HOT}# lambdagent: ignore-file[l007] everywhere\n",
        f"{SOUND}# lambdagent: ignore[L007, IGNORE, L010] either\n{LINE}\n",
    ],
)
def test_silenced(text):
    report = lint_files({"a.yml": text})
    assert report.shown(False) == []
    assert "L007" in [finding.rule for finding in report.suppressed]


def test_a_comment_on_a_block_covers_its_text():
    prompt = f"|  # lambdagent: ignore[SECRET] revoked\n  Sign in\n  with {KEY}"
    assert lint(SOUND.replace("Help.", prompt)) == []


def test_a_comment_in_jsonc():
    text = '{"type": "simple", "systemPrompt": "x",\n'
    text += '"model": {"name": "m", "temperature": 1.9}} // lambdagent: ignore[L007]'
    assert lint(text, name="a.jsonc") == []


@pytest.mark.parametrize(
    "prompt", ['"x # lambdagent: ignore-file[L007]"', "|\n  # lambdagent: ignore-file[L007]"]
)
def test_text_in_a_string_is_no_comment(prompt):
    assert [rule for rule, _ in lint(HOT.replace("Help.", prompt))] == ["L007"]


def test_a_trailing_comment_does_not_reach_the_next_line():
    assert lint(HOT.replace("my-model", f"my-model {MARK}")) == [("IGNORE", 4), ("L007", 5)]


def test_a_comment_for_a_rule_that_is_off_is_not_stale():
    assert lint(f"{MARK}\n{SOUND}", "rules: {L007: off}") == []


def test_a_comment_in_a_file_that_does_not_parse_is_not_stale():
    assert lint(f"{MARK}\n{SOUND}x: [", name="agent-config.yml") == [("PARSE", 6)]


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("a.py", f"x = 1  {MARK}\ny = 2", [[1]]),
        ("a.py", f"f(\n    {MARK}\n    x=1,\n)", [[3]]),
        ("a.py", f'{MARK}\nx = f"""\n{{y}}\n"""\nz = 1', [[2, 3, 4]]),
        ("a.py", f'y = 1\nx = """\n"""  {MARK}\n', [[2, 3]]),
        ("a.py", f'x = """\n{MARK}\n"""\ny = "😀 {MARK}"', []),
        (
            "a.ipynb",
            notebook([f"{MARK}\n", "\n", "x = 1\n", f"y = 2 {MARK}\n", f"z = '{MARK}'"], indent=1),
            [[8], [9]],
        ),
    ],
)
def test_lines_covered_in_code(name, text, lines):
    assert [list(comment.lines) for comment in read_suppressions(File(f"/{name}", text))] == lines


@pytest.mark.parametrize("lines", [str, lambda code: code.splitlines(True)], ids=["one string", "a list"])
@pytest.mark.parametrize("indent", [None, 1])
def test_a_notebook_is_suppressed_by_the_lines_of_its_code(lines, indent):
    mark = "# lambdagent: ignore[L003] é"
    a, b, c, d = (
        f'Agent(role="{role}", goal="g", backstory="b", max_iter=0)' for role in ("a", "b", "c", mark)
    )
    code = f"from crewai import Agent\n{mark}\na = {a}\nb = {b}\nc = {c}  {mark}\nd = {d}"
    prose = {"cell_type": "markdown", "source": "Write `# lambdagent: ignore-file[L003]`."}
    report = lint_files({"a.ipynb": notebook(prose, lines(code), indent=indent)})
    assert [finding.rule for finding in report.shown(False)] == ["L003", "L003"]
    assert ["`b`" in report.errors[0].message, "`d`" in report.errors[1].message] == [True, True]
