"""A file as people really save it gives the same findings and fixes, or a message that names the cause."""

import json
from pathlib import Path

import pytest
import yaml

from lambdagent_lint import lint_files
from tests.notebooks import notebook
from tests.samples import HOT

BROKEN = Path(__file__).parent.parent / "examples/broken"
NOTE = "é😀"  # a column after it differs in bytes, in UTF-16 and in code points
YAML = (BROKEN / "native-release-notes/agent-config.yml").read_text("utf-8")
YAML = YAML.replace("{temprature", f"{{provider: {NOTE}, temprature")
JSON = json.dumps(yaml.safe_load(YAML), indent="\t", ensure_ascii=False)
PYTHON = (BROKEN / "langgraph-ticket-triage/triage.py").read_text("utf-8")
PYTHON += f'from crewai import Agent\nAgent(role="{NOTE}", goal="g", backstory="b", max_itr=3)\n'
FILES = {
    "a.yml": YAML,
    "a.json": JSON,
    "a.jsonc": f"// {NOTE}\n{JSON}\n",
    "a.py": PYTHON,
    "a.ipynb": notebook(*(cell.splitlines(True) for cell in PYTHON.split("\n\n\n")), indent=1),
}
WAYS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": lambda text: f"\ufeff{text}".encode("utf-16-be"),
}
CASES = [(name, way) for name in FILES for way in WAYS if name != "a.py" or "16" not in way]


@pytest.mark.parametrize(("name", "way"), CASES)
def test_findings_and_fixes_are_the_same(project, command, name, way):
    results = []
    for save in (str.encode, WAYS[way]):
        path = project({name: save(FILES[name])}) / name
        findings = json.loads(command("lint", "-f", "json")[1])["findings"]
        command("lint", "--fix", "--unsafe-fixes")
        results.append((findings, path.read_bytes()))
    (findings, fixed), variant = results
    assert "KEY" in {finding["rule"] for finding in findings} and fixed != FILES[name].encode()
    assert variant == (findings, WAYS[way](fixed.decode()))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("config", ["rules:\n  L007: error\n", '{\n\t"rules": {"L007": "error"}\n}\n'])
def test_a_configuration_means_the_same(config, way):
    report = lint_files({"a.yml": HOT, ".lambdagentrc": WAYS[way](config)})
    assert [finding.rule for finding in report.errors] == ["L007"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.py", PYTHON.encode("utf-16"), "save the file as UTF-8"),
        ("a.yml", YAML.encode("cp1252", "ignore"), "save the file as UTF-8"),
        ("a.yml", YAML.replace("\n  steps", "\n\tsteps"), "a tab"),
        ("a.yml", f"```yaml\n{YAML}```\n", "Markdown code fence"),
        ("a.json", f"```json\n{JSON}\n```\n", "Markdown code fence"),
    ],
    ids=range(5),
)
def test_a_refusal_names_the_cause(project, command, name, content, cause):
    project({name: content})
    code, out, err = command("lint", name)
    assert code and cause in out + err


def test_a_suffix_in_capitals_is_found():
    assert list(lint_files({"A.YML": YAML, "B.JSON": JSON}).files) == ["A.YML", "B.JSON"]
