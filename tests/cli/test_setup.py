"""`init`, `rules` and `explain`."""

import json
import re

import pytest

from lambdagent_lint.cli.init import STARTER
from tests.samples import HOT, POLICY


def test_init_writes_a_starter_that_loads_with_its_examples_too(project, command):
    root = project({"agents/a.yml": HOT})
    assert command("init")[0] == 0
    assert (root / ".lambdagentrc").read_text() == STARTER and command("lint")[0] == 0
    project({".lambdagentrc": re.sub(r"(?m)^( *)# (?=[ -]*[\w-]+:)", r"\1", STARTER)})
    assert command("lint")[0] == 0


@pytest.mark.parametrize("name", [".lambdagentrc", ".lambdagentrc.yml", "pyproject.toml"])
def test_init_leaves_an_existing_configuration(project, command, name):
    root = project({name: "[tool.lambdagent]"})
    code, _, err = command("init")
    assert code == 2 and name in err
    assert [path.read_text() for path in root.iterdir() if path.is_file()] == ["[tool.lambdagent]"]


def test_rules_gives_the_effective_level_and_the_origin(project, command):
    rc = "extends: strict\nrules: {L010: [off, {max: 9}]}\noverrides: [{files: [x/], rules: {L007: info}}]"
    project({".lambdagentrc": rc, "rules.d/r.yml": POLICY, "x/a.yml": HOT})
    rows = {row["id"]: row for row in json.loads(command("rules", "--format", "json")[1])["rules"]}
    assert (rows["L007"]["level"], rows["L007"]["origin"]) == ("error", "built-in")
    assert (rows["L010"]["level"], rows["L010"]["options"]) == ("off", {"max": 9})
    assert re.search(r"(?m)^ACME1 +no-mine +error +rules.d", command("rules")[1])
    assert re.search(r"(?m)^L007 +high-temperature +info", command("rules", "x")[1])


def test_explain(project, command):
    project({"rules.d/r.yml": POLICY + "docs: We retired it.\n"})
    assert "L010 high-step-bound\n\nA loop's bound is high." in command("explain", "high-step-bound")[1]
    assert re.findall(r"(?m)^L004\w", command("explain", "L004")[1]) == ["L004a", "L004b", "L004c", "L004d"]
    assert "We retired it." in command("explain", "acme1")[1]
    code, _, err = command("explain", "SECRETS")
    assert code == 2 and "did you mean `SECRET`?" in err
