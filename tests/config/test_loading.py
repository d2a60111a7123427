import re
from pathlib import Path

import pytest

from lambdagent_lint import ConfigError, hookimpl, lint_files, lint_paths, load_config
from lambdagent_lint.linter import Linter
from lambdagent_lint.plugins import Registry
from lambdagent_lint.sources.workspace import Workspace
from tests.samples import COLD, ENDLESS, HOT, found


def lint(rc, files=None):
    return found(lint_files({".lambdagentrc": rc, **(files or {"a.yml": HOT})}))


@pytest.mark.parametrize(
    ("rc", "level"),
    [
        ("", "WARN"),
        ("# nothing yet\nrules:\n", "WARN"),
        ("rules: {L007: off}", None),
        ("rules: {L007: 'off'}", None),
        ("rules: {l007: [off]}", None),
        ("rules: {high-temperature: error}", "ERROR"),
        ("rules: {L007: [error, {max: 2}]}", None),
        ("rules: {L007: {max: 1}}", "WARN"),
        ('{\n\t"rules": {"L007": "error"}\n}', "ERROR"),
        ("extends: strict", "ERROR"),
        ("extends: strict\nrules: {L007: warn}", "WARN"),
        ("rules: {L007: off}\noverrides: [{files: a.yml, rules: {L007: on}}]", "WARN"),
        ("rules: {L007: off}\noverrides: [{files: a.yml, rules: {L007: {max: 1}}}]", None),
        ("rules: {L007: {max: 2}}\noverrides: [{files: a.yml, rules: {L007: error}}]", None),
    ],
)
def test_rule_settings(rc, level):
    assert lint(rc) == ([f"a.yml L007 {level}"] if level else [])


def test_all_shows_every_rule():
    assert "a.yml L014 WARN" in lint("extends: all", {"a.yml": COLD})


def test_a_family_yields_to_its_member_wherever_that_stands():
    assert lint("rules: {L004: off}", {"a.yml": ENDLESS}) == []
    assert lint("rules: {L004a: warn, L004: off}", {"a.yml": ENDLESS}) == ["a.yml L004a WARN"]


@pytest.mark.parametrize(
    ("rc", "paths"),
    [
        ("include: [agents/]", ["agents/a.yml", "agents/drafts/b.yml"]),
        ("include: ./agents", ["agents/a.yml", "agents/drafts/b.yml"]),
        ("exclude: ['**/drafts/**']", ["agents/a.yml", "c.yml"]),
        ("exclude: ['*.yml', '!c.yml']", ["c.yml"]),
        ("overrides: [{files: ['agents/**'], rules: {L007: off}}]", ["c.yml"]),
    ],
)
def test_patterns(rc, paths):
    files = dict.fromkeys(["agents/a.yml", "agents/drafts/b.yml", "c.yml"], HOT)
    assert lint(rc, files) == [f"{path} L007 WARN" for path in paths]


def test_extends_follows_paths_from_each_file_and_merges():
    files = {
        "team/base.yml": "extends: ./root.yml\nexclude: [b.yml]\nrules: {L007: error}",
        "team/root.yml": "rules: {L007: [info, {max: 1}]}",
        **dict.fromkeys(["a.yml", "b.yml", "c.yml"], HOT.replace("1.9", "1.2")),
    }
    assert lint("extends: [recommended, team/base.yml]\nexclude: [c.yml]", files) == ["a.yml L007 ERROR"]


def test_prices_add_up_across_extends(project):
    price = "cost: {prices: {%s: {input: 1, output: 2}}}\n"
    project({"base.yml": price % "a", ".lambdagentrc": "extends: base.yml\n" + price % "b"})
    assert set(load_config().cost["prices"]) == {"a", "b"}


def test_a_plugin_offers_a_preset():
    class Plugin:
        @hookimpl
        def lambdagent_presets(self):
            return {"acme": {"rules": {"L007": "error"}}}

    workspace = Workspace(texts={".lambdagentrc": "extends: acme", "a.yml": HOT}, disk=False)
    assert found(Linter(registry=Registry([Plugin()])).lint(workspace, ["."])) == ["a.yml L007 ERROR"]


@pytest.mark.parametrize(
    ("rc", "message"),
    [
        ("\nrulez: {}", ":2:1: `rulez` is not a key of the configuration; did you mean `rules`?"),
        (
            "rules:\n  L007: off\n  high-temp: off",
            ":3:3: there is no rule `high-temp`; did you mean `high-temperature`?",
        ),
        ("rules:\n  L007: warning", ":2:3: `rules.L007` cannot be `warning`; did you mean `warn`?"),
        ("rules:\n  L007: 0", ":2:3: `rules.L007` cannot be `0`; use `off`"),
        (
            "rules:\n  L007:\n  - warn\n  - maxx: 1",
            ":4:5: `maxx` is not an option of L007; did you mean `max`?",
        ),
        ("rules: {L007: {max: high}}", "the option `max` of L007 must be a number"),
        ("rules: {L007: {max: true}}", "the option `max` of L007 must be a number"),
        ("rules: {L007: {max: .nan}}", "`rules.L007.max` must be a finite number"),
        ("rules: {L007: []}", "must be a level, or [level, options]"),
        ("rules: {7: off}", "there is no rule `7`"),
        ("rules: [L007]", "`rules` must be a mapping"),
        ("- rules", "the configuration must be a mapping"),
        ("extends: recomended", "did you mean `recommended`?"),
        ("extends: .lambdagentrc", "goes in a circle: .lambdagentrc -> .lambdagentrc"),
        (
            "overrides:\n- file: a\n  rules: {}",
            ":2:3: `file` is not a key of `overrides[0]`; did you mean `files`?",
        ),
        ("overrides: [{files: a}]", "`overrides[0]` needs `rules`"),
        ("rule-dirs: [policy]", "there is no folder `policy`"),
        ("cost: {prices: {m: {input: -1, output: 1}}}", "`cost.prices.m.input`"),
        ("rules: {}\nrules: {}", ":2:1: `rules` is already set on line 1"),
        ("exclude:\n- !keep.yml", ":2:3: this value cannot be read; quote it"),
        ("exclude: ['!']", "`!` is not a valid pattern"),
        ("rules: {}\n---\nrules: {}", ":3:1: a configuration is one YAML document"),
        ("rules:\n\tL007: off", ":2:1: a tab is used"),
    ],
)
def test_mistakes_have_a_place_and_advice(rc, message):
    with pytest.raises(ConfigError, match=re.escape(message)) as caught:
        lint(rc)
    assert str(caught.value).startswith(".lambdagentrc:")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_windows_saves_it(encoding):
    assert lint("# réglages\r\nrules:\r\n  L007: error\r\n".encode(encoding)) == ["a.yml L007 ERROR"]


def test_the_example_file_loads(project):
    project({"a.yml": ENDLESS})
    example = Path(__file__).parents[2] / ".lambdagentrc.example.yml"
    assert found(lint_paths(config=example)) == ["a.yml L004a WARN", "a.yml L010 ERROR"]
