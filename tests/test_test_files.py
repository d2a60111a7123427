"""What is reported in a project's own tests."""

import pytest

from lambdagent_lint import lint_files

STUCK = 'Agent(role="r", goal="g", backstory="b", max_iter=0)'
SUITE = f"from crewai import Agent\ndef test_stuck():\n    {STUCK}\n"


def levels(files, rule, **options):
    return [f.level.name for f in lint_files(files, **options).findings if f.rule == rule]


@pytest.mark.parametrize("name", ["test_crew.py", "crew_test.py", "tests/conftest.py"])
def test_a_fault_in_a_test_is_info(name):
    assert levels({name: SUITE}, "L003") == ["INFO"]


def test_a_configured_level_holds():
    assert levels({"test_crew.py": SUITE}, "L003", config={"rules": {"L003": "error"}}) == ["ERROR"]


def test_a_script_that_is_named_like_a_test_is_part_of_the_product():
    assert levels({"test_crew.py": f"from crewai import Agent\n{STUCK}"}, "L003") == ["ERROR"]


def test_so_is_a_file_that_the_product_imports():
    assert levels({"test_crew.py": SUITE, "main.py": "import test_crew"}, "L003") == ["ERROR"]


def test_a_credential_and_a_syntax_error_keep_their_level():
    key = "sk-" + "a8Kd93jfLq0" + "Zx7Vb2Nm4Rt6Yh"
    assert levels({"test_crew.py": f'{SUITE}api_key = "{key}"'}, "SECRET") == ["ERROR"]
    assert levels({"test_crew.py": f"{SUITE}def ("}, "PARSE") == ["ERROR"]
