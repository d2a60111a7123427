import json

import pytest

from tests.samples import HOT, KEY, LEAKY, NO_MODEL, SOUND

USE = ("lint", "--baseline", "base.json", "--fail-on", "warn")
WRITE = (*USE, "--write-baseline")


def entries(root):
    return [(e["path"], e["rule"]) for e in json.loads((root / "base.json").read_text())["findings"]]


def test_only_new_findings_fail(project, command):
    project({"a.yml": HOT, "b.yml": NO_MODEL})
    assert command(*WRITE)[0] == 0
    project(
        {
            "a.yml": "# moved\n\n"
            + HOT.replace("  ", "    ").replace("1.9", "1.9  # yes").replace("\n", "\r\n")
        }
    )
    assert command(*USE)[:2] == (0, "No new problems in 2 files (2 in the baseline)\n")
    project({"c.yml": HOT, "a.yml": HOT.replace("1.9", "2.0")})
    code, out, _ = command(*USE, "--format", "json")
    assert (code, [f["path"] for f in json.loads(out)["findings"]]) == (1, ["a.yml", "c.yml"])


def test_the_same_mistake_in_another_step_is_new(project, command):
    head = "type: chain\nmodel: {name: m}\nchain:\n  steps:\n"
    step = "  - name: %s\n    systemPrompt: x\n    model: {name: m, temperature: 1.9}\n"
    project({"a.yml": head + step % "old"})
    command(*WRITE)
    project({"a.yml": head + step % "new" + step % "old"})
    [finding] = json.loads(command(*USE, "--format", "json")[1])["findings"]
    assert "`new`" in finding["message"]


def test_it_works_from_another_folder(project, command, monkeypatch):
    root = project({"sub/a.yml": HOT})
    command(*WRITE)
    monkeypatch.chdir(root / "sub")
    assert command("lint", "--baseline", "../base.json", "--fail-on", "warn")[0] == 0


def test_it_holds_nothing_that_comes_from_a_secret(project, command):
    texts = []
    for key in KEY, KEY[:-1] + "Z":
        root = project({"a.yml": LEAKY.replace(KEY, key)})
        command(*WRITE)
        texts.append((root / "base.json").read_text())
    assert texts[0] == texts[1] and entries(root) == [("a.yml", "SECRET")]


def test_a_partial_run_keeps_the_other_entries(project, command):
    root = project({"a.yml": HOT, "b.yml": NO_MODEL, "c.yml": HOT, "gone.yml": HOT})
    command(*WRITE)
    (root / "gone.yml").unlink()
    project({"a.yml": SOUND})
    assert "accepts 2 findings now gone" in command(*USE)[2]
    command(*WRITE, "a.yml", "b.yml", "--select", "L007")
    assert entries(root) == [("b.yml", "L002"), ("c.yml", "L007")]


@pytest.mark.parametrize(
    ("text", "message"),
    [("name: mine", "not a baseline"), ("[]", "not a baseline"), ('{"version": 2}', "upgrade")],
)
def test_another_file_is_neither_used_nor_overwritten(project, command, text, message):
    root = project({"a.yml": HOT, "base.json": text})
    for words in USE, WRITE:
        code, _, err = command(*words)
        assert code == 2 and message in err
    assert (root / "base.json").read_text() == text


def test_a_missing_baseline_or_an_empty_run_is_an_error(project, command):
    root = project({})
    assert command(*WRITE)[0] == 2 and not (root / "base.json").exists()
    project({"a.yml": HOT})
    assert "no such baseline" in command(*USE)[2]
    assert "needs --baseline" in command("lint", "--write-baseline")[2]
