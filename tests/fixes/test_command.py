import codecs
import io
import json
import os
import subprocess
from pathlib import Path

import pytest

from lambdagent_lint import hookimpl, lint_files
from lambdagent_lint.cli import fixing
from lambdagent_lint.model import Agent
from lambdagent_lint.rules import Problem, Replace, rule
from lambdagent_lint.testing import Case
from tests.samples import ENDLESS, HOT, KEY

ENDED = ENDLESS.replace("[search]", "[search, terminate]")


def test_safe_fixes_are_applied_once_and_unsafe_ones_on_request(project, command):
    root = project({"a.yml": ENDLESS, "b.yml": HOT})
    assert command("lint")[1].endswith("\n1 fixable with --fix, 1 more with --fix --unsafe-fixes\n")
    code, out, err = command("lint", "--fix")
    assert (code, err) == (0, "fixed 1 finding in 1 file\n")
    assert "L004a" not in out and "L007" in out
    assert ((root / "a.yml").read_text(), (root / "b.yml").read_text()) == (ENDED, HOT)
    command("lint", "--fix", "--unsafe-fixes")
    assert (root / "b.yml").read_text() == HOT.replace("1.9", "1.0")
    stamps = [path.stat().st_ino for path in sorted(root.iterdir())]
    assert command("lint", "--fix", "--unsafe-fixes")[2] == ""
    assert [path.stat().st_ino for path in sorted(root.iterdir())] == stamps


def test_fixes_that_meet_or_uncover_each_other_all_land(project, command):
    root = project(
        {
            "a.yml": "type: react\nmodel: m\nsystemPromt: Help.\n",
            "b.yml": ENDLESS.replace("Steps: 40", "Step: 400"),
        }
    )
    assert command("lint", "--fix", "--unsafe-fixes")[0] == 0
    assert (root / "a.yml").read_text() == (
        "type: react\nmodel: m\nsystemPrompt: Help.\nmcp:\n  localTools: [terminate]\n"
        "react:\n  maxSteps: 10\n"
    )
    assert (root / "b.yml").read_text() == ENDED.replace("40", "25")


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_only_the_fix_changes_in_the_bytes(project, command, mark, encoding, newline):
    def saved(text):
        return mark + f"# 😀 é\n{text}".replace("\n", newline).encode(encoding)

    root = project({"a.yml": saved(ENDLESS.replace("react: {maxSteps: 40}\n", ""))})
    command("lint", "--fix")
    assert (root / "a.yml").read_bytes() == saved(ENDED.replace(" {maxSteps: 40}", "\n  maxSteps: 10"))


def test_a_default_is_not_written_beside_its_misspelt_key(project, command):
    root = project({"a.yml": (text := ENDED.replace("maxSteps", "maxStep"))})
    command("lint", "--fix")
    assert (root / "a.yml").read_text() == text


def test_python_keeps_its_declared_encoding(project, command):
    code = (
        '# coding: latin-1\nfrom crewai import Agent\nAgent(role="é", goal="g", backstory="b", max_itr=5)\n'
    )
    root = project({"a.py": code.encode("latin-1")})
    command("lint", "--fix", "--unsafe-fixes")
    assert (root / "a.py").read_bytes() == code.replace("max_itr", "max_iter").encode("latin-1")


def test_mode_and_links_stay(project, command):
    root = project({"real.yml": ENDLESS})
    (root / "real.yml").chmod(0o750)
    (root / "link.yml").symlink_to("real.yml")
    assert command("lint", "link.yml", "real.yml", "--fix")[0] == 0
    assert (root / "link.yml").is_symlink() and (root / "real.yml").read_text() == ENDED
    assert (root / "real.yml").stat().st_mode & 0o777 == 0o750


def test_a_read_only_file_is_left_alone(project, command):
    root = project({"a.yml": ENDLESS})
    (root / "a.yml").chmod(0o444)
    code, out, err = command("lint", "--fix")
    assert code == 2 and "L004a" in out and "a.yml is not fixed: it is read-only" in err
    assert (root / "a.yml").read_text() == ENDLESS


def test_a_file_that_changed_meanwhile_is_left_alone(project, command, monkeypatch):
    root, save = project({"a.yml": ENDLESS}), fixing.save
    monkeypatch.setattr(fixing, "save", lambda *given: ((root / "a.yml").write_text(HOT), save(*given)))
    code, _, err = command("lint", "--fix")
    assert code == 2 and "changed while" in err
    assert (root / "a.yml").read_text() == HOT


def test_a_failed_write_leaves_the_file_and_no_draft(project, command, monkeypatch):
    root = project({"a.yml": ENDLESS})

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in command("lint", "--fix")[2]
    assert (root / "a.yml").read_text() == ENDLESS and sorted(os.listdir(root)) == [".git", "a.yml"]


def test_a_fix_that_brings_a_new_error_is_left_out_and_the_others_stay(project, command):
    zero = ENDED.replace("maxSteps: 40", "maxStep: 0")
    root = project({"a.yml": zero, "b.yml": ENDLESS})
    _, out, err = command("lint", "--fix", "--unsafe-fixes", "--ignore", "L017")
    assert "a.yml:5: the fix of KEY is left out: it would bring up a new L003 error" in err
    assert ((root / "a.yml").read_text(), (root / "b.yml").read_text()) == (zero, ENDED)
    assert "fixable" not in out


def test_what_is_silenced_or_not_asked_for_is_not_fixed(project, command):
    files = {
        "old.yml": ENDLESS,
        "meant.yml": "# lambdagent: ignore-file[L004a]\n" + ENDLESS,
        "limits.py": "LIMIT = 500\n",
    }
    root = project(files)
    command("lint", "--baseline", "b.json", "--write-baseline")
    crew = "from crewai import Agent\nfrom limits import LIMIT\n"
    crew += 'Agent(role="a", goal="g", backstory="b", tools=[search], max_iter=LIMIT)'
    project({"crew.py": crew})
    code, out, _ = command(
        "lint", "old.yml", "meant.yml", "crew.py", "--baseline", "b.json", "--fix", "--unsafe-fixes"
    )
    assert code == 0 and "1 in the baseline" in out and "L018" in out
    assert {name: (root / name).read_text() for name in files} == files


@pytest.mark.parametrize("text", [ENDLESS.rstrip(), "\ufeff" + ENDLESS.replace("\n", "\r\n")])
def test_the_diff_is_a_patch_of_what_fix_does(project, command, text):
    root = project({"a.yml": text})
    code, out, _ = command("lint", "--diff")
    assert code == 1 and (root / "a.yml").read_bytes() == text.encode()
    subprocess.run(["git", "apply"], input=out.encode(), check=True, capture_output=True)
    assert (root / "a.yml").read_bytes() == text.replace("[search]", "[search, terminate]").encode()


def test_the_diff_holds_no_secret_and_no_control_character(project, command):
    root = project({"a.yml": ENDLESS.replace("Help.", f"Use {KEY} \u202e")})
    out = command("lint", "--diff")[1]
    assert "Use ****" in out and KEY not in out and "\u202e" not in out
    command("lint", "--fix")
    assert KEY in (root / "a.yml").read_text("utf-8")


def test_standard_input_is_previewed_and_never_saved(project, command, monkeypatch):
    project({})
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(ENDLESS.encode())))
    assert "+mcp: {localTools: [search, terminate]}" in command("lint", "-", "--diff")[1]
    assert command("lint", "-", "--fix", "--stdin-filename", "a.yml")[0] == 2
    assert not Path("a.yml").exists()


def test_sarif_carries_the_fix(project, command):
    project({"a.yml": ENDLESS})
    [result] = json.loads(command("lint", "-f", "sarif")[1])["runs"][0]["results"]
    [fix] = result["fixes"]
    region = {"startLine": 4, "startColumn": 26, "endLine": 4, "endColumn": 26}
    assert fix["properties"] == {"safe": True}
    assert fix["artifactChanges"] == [
        {
            "artifactLocation": {"uri": "a.yml"},
            "replacements": [{"deletedRegion": region, "insertedContent": {"text": ", terminate"}}],
        }
    ]


@pytest.mark.parametrize(
    ("name", "meant", "safe"),
    [
        ("reseacher", "researcher", True),
        ("raect", "react", True),
        ("task_1", "task_2", None),
        ("review", "reviewer", False),
    ],
)
def test_only_a_plain_slip_is_mended_without_asking(name, meant, safe):
    text = f"type: chain\nmodel: m\ndefinitions: {{{meant}: {{prompt: Go.}}}}\nsteps: [{{ref: {name}}}]\n"
    [finding] = lint_files({"a.yml": text}).errors
    assert finding.change == (None if safe is None else Replace(finding.change.at, meant, safe))


class Useless:
    @hookimpl
    def lambdagent_rules(self):
        @rule("X1", "useless", severity="warn", meaning="")
        def check(agent: Agent):
            at = agent.model.temperature.literal
            yield Problem("always", at, "", change=Replace(at, 1))

        return [check]


def test_the_rule_tester_checks_fixes():
    case = {"a.yml": HOT.replace("1.9", "«1.9»")}
    Case("L007", "", {**case, "fixed": "temperature: 1.0", "safe": False}).check()
    for wrong, words in [
        ({"fixed": "0.5"}, "bring about"),
        ({"fixed": None}, "no fix"),
        ({"safe": True}, "safe"),
    ]:
        with pytest.raises(AssertionError, match=words):
            Case("L007", "", case | wrong).check()
    with pytest.raises(AssertionError, match="the finding would remain"):
        Case("X1", "", {**case, "fixed": "temperature: 1"}).check([Useless()])
