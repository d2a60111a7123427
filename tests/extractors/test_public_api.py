"""Extractors can be written against the public names alone."""

import ast
import re
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest

from lambdagent_lint import Config, compute_grade
from lambdagent_lint.linter import Linter
from lambdagent_lint.plugins import Registry
from lambdagent_lint.sources.workspace import Workspace

ROOT = Path(__file__).parents[2]
PUBLIC = [f"lambdagent_lint{name}" for name in ("", ".model", ".extractors", ".extractors.code")]
GUIDE = (ROOT / "docs" / "extractors.md").read_text(encoding="utf-8")
BLOCKS = dict(re.findall(r"(?s)```python\n# (\S+)\n(.*?)```", GUIDE))
SOURCES = {
    f"{package}/{path.name}": path.read_text(encoding="utf-8")
    for package in ("openai_agents", "adk")
    for path in sorted((ROOT / "lambdagent_lint" / "extractors" / package).glob("*.py"))
} | {"the guide": BLOCKS["relay_lint.py"]}


@pytest.mark.parametrize("name", SOURCES)
def test_only_public_names_are_imported(name):
    for node in ast.walk(ast.parse(SOURCES[name])):
        if isinstance(node, ast.Import):
            assert {alias.name for alias in node.names} <= sys.stdlib_module_names
        elif isinstance(node, ast.ImportFrom):
            assert node.level <= 1
            if not node.level and node.module.partition(".")[0] not in sys.stdlib_module_names:
                assert node.module in PUBLIC
                assert {alias.name for alias in node.names} <= set(import_module(node.module).__all__)


def test_the_guide_shows_what_its_extractor_finds():
    plugin = ModuleType("relay_lint")
    exec(BLOCKS["relay_lint.py"], vars(plugin))
    workspace = Workspace(texts={"app.py": "# app.py\n" + BLOCKS["app.py"]}, disk=False)
    report = Linter(Config(), Registry([plugin])).lint(workspace, ["."])
    shown = [f for f in report.findings if f.level != "INFO" and f.rule not in ("COST", "MODEL")]
    assert [f.rule for f in shown] == ["EFFECT", "KEY", "L018"]
    for f in shown:
        assert f"app.py:{f.line}:{f.span.column}: {f.level.lower()} {f.rule} {f.message}\n" in GUIDE
    assert compute_grade(report.pipelines[0].term).calls == 500
