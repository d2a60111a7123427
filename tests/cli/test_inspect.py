import json

import pytest
import yaml

from lambdagent_lint.cli import main

KEY = "9fK2mQ7xL4vB8nR1tY6w"
PROMPT = "Zwei Zeilen, ä\nund \x1b[2J\u202e\x9b"


@pytest.fixture
def inspect(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **prompts):
        for name, prompt in prompts.items():
            (tmp_path / f"{name}.json").write_text(json.dumps({"type": "simple", "systemPrompt": prompt}))
        return main(["inspect", *arguments]), capsys.readouterr().out

    return run


def test_yaml_has_one_document_a_pipeline_and_no_control_character(inspect):
    code, out = inspect(a=PROMPT, b="One.\nTwo.\n")
    assert code == 0
    assert [config["systemPrompt"] for config in yaml.safe_load_all(out)] == [PROMPT, "One.\nTwo.\n"]
    assert out.startswith("# a.json:1\n")
    assert out.replace("\n", "").isprintable()


def test_json(inspect):
    _, out = inspect("--format", "json", a=PROMPT)
    [entry] = json.loads(out)["pipelines"]
    assert (entry["path"], entry["framework"], entry["config"]["systemPrompt"]) == (
        "a.json",
        "native",
        PROMPT,
    )


def test_credentials_are_masked(inspect):
    _, out = inspect(a=f"Send Bearer {KEY} along.")
    assert f"Bearer {'*' * len(KEY)} along" in out


def test_reading_nothing_is_no_success(inspect, tmp_path):
    assert inspect() == (2, "")
    (tmp_path / "agent-config.yml").write_text("a: b: c")
    assert inspect() == (2, "")
