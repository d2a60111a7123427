import io
import json
import sys

import pytest

from tests.samples import COLD, ENDLESS, HOT, NO_MODEL, SOUND


def rules(result):
    return [f"{finding['path']} {finding['rule']}" for finding in json.loads(result[1])["findings"]]


@pytest.mark.parametrize(
    ("text", "codes"), [(SOUND, "0000"), (COLD, "0010"), (HOT, "0110"), (NO_MODEL, "1110"), ("a: 1", "2222")]
)
def test_exit_code_for_each_fail_on(project, command, text, codes):
    project({"a.yml": text})
    levels = ("error", "warn", "info", "never")
    assert "".join(str(command("lint", "--fail-on", level)[0]) for level in levels) == codes


def test_a_run_that_read_nothing_says_why(project, command):
    project({"a.yml": HOT, ".lambdagentrc": "exclude: [a.yml]"})
    code, out, err = command("lint", "a.yml")
    assert (code, out) == (2, "") and "the configuration leaves it out" in err and "--allow-empty" in err
    assert command("lint", "--allow-empty")[0] == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["missing.yml"], "missing.yml: no such file"),
        (["--config", "missing"], "no such configuration file"),
        (["--config", "a.yml"], "a.yml:1:1: `type` is not a key"),
        (["--framework", "crew"], "unknown framework `crew`"),
        (["--select", "SECRETS"], "did you mean `SECRET`?"),
        (["--ignore", "nope"], "there is no rule `nope`"),
        (["--select", ""], "needs a rule"),
        (["--cost-threshold", "nan"], "not an amount"),
        (["--cost-threshold=-1"], "not an amount"),
        (["--stdin-filename", "a.yml"], "give - as the path"),
        (["--output", "."], "cannot be written"),
        (["--output", "a.yml"], "would overwrite"),
        (["--format", "xml"], "invalid choice"),
    ],
)
def test_bad_usage(project, command, words, message):
    project({"a.yml": HOT})
    code, out, err = command("lint", *words)
    assert (code, out) == (2, "") and message in err and "Traceback" not in err


def test_select_and_ignore(project, command):
    rc = "rules: {L007: off}\noverrides: [{files: [c.yml], rules: {L007: off}}]"
    project({"a.yml": HOT, "b.yml": ENDLESS, "c.yml": HOT, "agent-config.yml": "[", ".lambdagentrc": rc})
    lint = ("lint", "--format", "json")
    assert rules(command(*lint, "--select", "high-temperature")) == ["a.yml L007", "agent-config.yml PARSE"]
    assert rules(command(*lint, "--select", "L007,L004", "--ignore", "L007", "--ignore", "PARSE")) == [
        "b.yml L004a"
    ]


def test_cost_threshold_wins_over_the_configuration_and_keeps_its_level(project, command):
    rc = "rules: {COST: [error, {threshold: 1000}]}\ncost: {prices: {my-model: {input: 100, output: 100}}}"
    project({"a.yml": SOUND, ".lambdagentrc": rc})
    assert command("lint")[0] == 0
    result = command("lint", "--cost-threshold", "0.01", "--format", "json")
    assert (result[0], rules(result)) == (1, ["a.yml COST"])


def test_info_is_counted_and_shown_on_request(project, command):
    project({"a.yml": COLD})
    assert command("lint")[1] == "No problems in 1 file (1 info hidden; use --show-info)\n"
    assert rules(command("lint", "--format", "json")) == []
    assert rules(command("lint", "--format", "json", "--show-info")) == ["a.yml L014"]


@pytest.mark.parametrize(("words", "path"), [([], "stdin"), (["--stdin-filename", "a.yml"], "a.yml")])
def test_standard_input(project, command, monkeypatch, words, path):
    project({"a.yml": SOUND})
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(HOT.encode("utf-16"))))
    assert rules(command("lint", "-", "--format", "json", *words)) == [f"{path} L007"]


def test_output_file_and_paths_around_options(project, command):
    root = project({"a.yml": HOT, "b.yml": HOT})
    assert command("lint", "a.yml", "--output", "out/report.txt", "b.yml") == (0, "", "")
    assert "2 warnings in 2 files" in (root / "out/report.txt").read_text("utf-8")
