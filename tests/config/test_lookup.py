import pytest

from lambdagent_lint import ConfigError, lint_config, lint_files, lint_paths
from tests.samples import HOT, POLICY, SOUND, found

ERROR = "rules: {L007: error}"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".lambdagentrc", ERROR),
        (".lambdagentrc.yml", ERROR),
        (".lambdagentrc.json", '{"rules": {"L007": "error"}}'),
        ("pyproject.toml", '[tool.lambdagent.rules]\nL007 = "error"'),
    ],
)
def test_it_is_found_by_walking_up(project, monkeypatch, name, text):
    root = project({name: text, "x/pyproject.toml": "[tool.other]", "x/y/a.yml": HOT})
    monkeypatch.chdir(root / "x/y")
    assert found(lint_paths()) == ["a.yml L007 ERROR"]


def test_a_mistake_in_pyproject_has_its_line(project):
    project(
        {"pyproject.toml": '[project]\nname = "rules"\n[tool.lambdagent.rules]\nL010 = "off"\nL007 = "eror"'}
    )
    with pytest.raises(ConfigError, match=r"^pyproject.toml:5:1: .*did you mean `error`"):
        lint_paths()


def test_each_file_gets_its_nearest_configuration_however_it_is_reached(project):
    project({".lambdagentrc": ERROR, "a.yml": HOT, "sub/.lambdagentrc": "", "sub/b.yml": HOT})
    expected = ["a.yml L007 ERROR", "sub/b.yml L007 WARN"]
    for paths in ".", ["a.yml", "sub/b.yml"], [".", "sub"]:
        report = lint_paths(paths)
        assert (found(report), len(report.pipelines)) == (expected, 2)


def test_a_configuration_in_an_excluded_folder_is_not_read(project):
    project({".lambdagentrc": "exclude: [v/]", "a.yml": SOUND, "v/.lambdagentrc": "[", "v/b.yml": HOT})
    assert list(lint_paths().files) == ["a.yml"]


def test_a_named_configuration_replaces_the_found_ones(project):
    rc = "overrides: [{files: [agents/*], rules: {L007: error}}]"
    project({".lambdagentrc": "rules: {L007: off}", "ci/lint.yml": rc, "agents/a.yml": HOT})
    assert found(lint_paths(config="ci/lint.yml")) == ["agents/a.yml L007 ERROR"]


def test_two_configurations_in_one_folder_are_refused():
    with pytest.raises(ConfigError, match="keep one"):
        lint_files({".lambdagentrc": "", ".lambdagentrc.yml": ""})


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, ["a.yml ACME1 ERROR"]),
        ({".lambdagentrc": "rules: {no-mine: warn}"}, ["a.yml ACME1 WARN"]),
        ({".lambdagentrc": "rule-dirs: []"}, []),
        ({"a.yml": "# lambdagent: ignore-file[ACME1] agreed\n" + SOUND}, []),
    ],
)
def test_declarative_rules_are_configured_like_any_other(project, files, expected):
    project({"rules.d/mine.yml": POLICY, "a.yml": SOUND, **files})
    assert found(lint_paths()) == found(lint_paths("a.yml")) == expected


def test_a_given_configuration_takes_the_projects_rules_unless_the_project_sets_them_aside(project):
    project({"rules.d/mine.yml": POLICY, "a.yml": SOUND, "ci/lint.yml": ""})
    assert found(lint_paths(config="ci/lint.yml")) == ["a.yml ACME1 ERROR"]
    assert found(lint_config(SOUND, config={"include": "agents/"})) == []
    project({".lambdagentrc": "rule-dirs: []"})
    assert found(lint_paths(config="ci/lint.yml")) == found(lint_paths(config={"rules": {}})) == []


def test_rule_dirs_are_relative_to_the_file_that_names_them():
    files = {".lambdagentrc": "extends: t/base.yml", "t/base.yml": "rule-dirs: [p]", "t/p/r.yml": POLICY}
    assert found(lint_files({**files, "a.yml": SOUND})) == ["a.yml ACME1 ERROR"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (POLICY.replace("ACME1", "L007"), "two rules are called `L007`: from built-in and from rules.d"),
        (POLICY.replace("severity: error", "severity: eror"), "^rules.d/r.yml:3:"),
    ],
)
def test_a_mistake_in_a_rule_file(text, message):
    with pytest.raises(ConfigError, match=message):
        lint_files({"rules.d/r.yml": text, "a.yml": SOUND})
