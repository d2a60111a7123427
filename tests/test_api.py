import builtins
import os

import pytest
import yaml

import lambdagent_lint
from lambdagent_lint import Config, UsageError, lint_config, lint_files, lint_paths, load_config
from tests.samples import HOT, found


def test_every_public_name_can_be_imported():
    assert all(getattr(lambdagent_lint, name) for name in lambdagent_lint.__all__)
    assert not hasattr(lambdagent_lint, "nothing")


def test_a_path_a_text_and_a_dict_give_the_same_finding(project):
    root = project({"a.yml": HOT})
    for source in "a.yml", root / "a.yml", HOT, yaml.safe_load(HOT):
        assert [finding.rule for finding in lint_config(source).warnings] == ["L007"]


def test_the_configuration_is_found_or_given(project):
    project({"a.yml": HOT, ".lambdagentrc": "include: [a.yml]\nrules: {L007: error}"})
    assert found(lint_paths()) == found(lint_config("a.yml")) == ["a.yml L007 ERROR"]
    assert found(lint_paths(config=Config())) == ["a.yml L007 WARN"]
    for config in ".lambdagentrc", load_config(), {"include": "x/", "rules": {"L007": "error"}}:
        assert found(lint_config(HOT, config=config)) == ["config L007 ERROR"]
    assert found(lint_files({"a.yml": HOT, "b.yml": HOT}, config=load_config())) == ["a.yml L007 ERROR"]


def test_lint_files_never_reads_the_disk(project, monkeypatch):
    outside = project({"base.yml": "rules: {L007: off}"}) / "base.yml"
    files = {"a.yml": HOT, ".lambdagentrc": "rules: {L007: error}"}
    lint_files(files)  # imports what it needs
    with monkeypatch.context() as patch:
        patch.setattr(builtins, "open", None)
        patch.setattr(os, "scandir", None)
        assert found(lint_files(files)) == ["a.yml L007 ERROR"]
    with pytest.raises(UsageError, match="neither a preset nor a file"):
        lint_files({**files, ".lambdagentrc": f"extends: {outside}"})
    with pytest.raises(UsageError, match="among the files"):
        lint_files(files, config=outside)


@pytest.mark.parametrize("name", ["../a.yml", "/etc/a.yml", "."])
def test_lint_files_refuses_a_name_outside_the_project(name):
    with pytest.raises(UsageError, match="inside the project"):
        lint_files({name: HOT})


def test_a_run_that_read_nothing_is_no_pass():
    report = lint_files({"notes.yml": "a: 1"})
    assert (report.exit_code(), report.exit_code(allow_empty=True)) == (2, 0)
