import re
from pathlib import Path

import pytest
import yaml

from lambdagent_lint import hookimpl, lint_files
from lambdagent_lint.rules.declarative import load_rule_files
from lambdagent_lint.sources.text import SourceError
from lambdagent_lint.sources.workspace import Workspace
from lambdagent_lint.testing import Case

ROOT = Path(__file__).parents[2]
RULE = {"id": "T1", "name": "trial", "for": "agent", "when": "name", "message": "found"}
AGENT = """\
agentId: scout
type: react
model:
  name: gpt-4o-mini
systemPrompt: Look around.
mcp:
  localTools: [search, shell, terminate]
"""
UNKNOWN = """\
agentId: scout
type: react
model: {name: "${MODEL}", maxTokens: "${CAP}", temperature: 1}
systemPrompt: ${PROMPT}
mcp: {localTools: [search, "${TOOL}"]}
"""
CHAIN = """\
type: chain
steps:
  - {name: first, prompt: Go., model: gpt-4o}
  - {name: second, prompt: Go., model: o3}
"""


def findings(text=AGENT, **keys):
    report = lint_files({"agent.yml": text, "rules.d/trial.yml": yaml.safe_dump(RULE | keys)})
    assert not report.failures
    return [finding for finding in report.findings if finding.rule == "T1"]


def test_a_finding_has_the_rules_words_and_quotes_values():
    [found] = findings(
        when="model.name == 'gpt-4o-mini'",
        severity="error",
        message="{name} on {model.name} with {mcp.localTools}, cap {model.maxTokens} {{sic}}",
        fix="under {react.maxSteps}",
    )
    assert found.message == "scout on gpt-4o-mini with search, shell, terminate, cap none {sic}"
    assert (found.level, found.name, found.fix) == ("ERROR", "trial", "under 10")


@pytest.mark.parametrize(
    ("at", "place"),
    [
        ("model.name", (4, 9)),
        ("systemPrompt", (5, 15)),
        ("mcp.localTools[1]", (7, 24)),
        ("mcp.localTools[?@ == 'terminate']", (7, 31)),
        ("mcp.details[?hostCode].name", (7, 24)),
        ("model.maxTokens", (4, 9)),  # not written, so the nearest place that is
        ("react.maxSteps", (2, 7)),
    ],
)
def test_at_points_where_the_value_is_written(at, place):
    [found] = findings(at=at)
    assert (found.line, found.column) == place


def test_a_rule_sees_the_terms_inside():
    keys = {"for": "chain", "when": "contains(steps[].model.name, 'o3')"}
    assert [f.line for f in findings(CHAIN, at="steps[?model.name == 'o3']", **keys)] == [4]
    assert [f.column for f in findings(CHAIN, at="steps[0].model.name", **keys)] == [39]


@pytest.mark.parametrize(
    ("kind", "count"), [("agent", 2), ("chain", 1), ("term", 3), ("pipeline", 1), ("team", 0)]
)
def test_for_chooses_the_terms(kind, count):
    assert len(findings(CHAIN, **{"for": kind})) == count


@pytest.mark.parametrize(
    "when",
    [
        "model.name != 'gpt-4o'",
        "!model.name",
        "!(model.name == 'gpt-4o')",
        "model.maxTokens == `null`",
        "!contains(['gpt-4o'], model.name)",
        "!contains(systemPrompt, 'JSON')",
        "!contains(mcp.localTools, 'terminate')",
        "length(mcp.localTools) < `2`",
        "!mcp.details[?endsRun]",
        "!contains(keys(model), 'maxTokens')",
        "!contains(to_string(@), 'gpt')",
        "length(model.*) < `9`",
        "model != `{}`",
        "(model.name || 'none') == 'none'",
        "not_null(model.maxTokens, `0`) == `0`",
        "model.name != 'gpt-4o' && name",
    ],
)
def test_a_rule_never_fires_on_an_unknown_value(when):
    assert not findings(UNKNOWN, when=when)
    assert findings("type: react\nmodel: {temperature: 1}\nsystemPrompt: Go.\n", when=when)


@pytest.mark.parametrize(
    "when",
    ["model.name == 'x' || model.temperature == `1`", "!(model.name == 'x' && name == 'other')", "model"],
)
def test_a_rule_fires_when_the_unknown_value_cannot_matter(when):
    [found] = findings(UNKNOWN, when=when, message="{model.name}")
    assert found.message == "unknown"


def test_what_is_left_out_is_empty():
    assert len(findings(CHAIN, when="!contains(mcp.localTools, 'x') && length(guards) == `0`")) == 2


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("when: model.name ==", "not valid JMESPath"),
        ("when: model.maxToken", "did you mean `maxTokens`?"),
        ('when: model.name == "gpt-4o"', "single quotes"),
        ("when: mcp.details[?hostcode]", "did you mean `hostCode`?"),
        ("when: model.timeout", "has no `timeout`"),
        ("when: contain(name, 'a')", "did you mean `contains`?"),
        ("when: length()", "takes 1 argument"),
        ("when: !model.name", "in double quotes"),
        ("when: `1` == name", "in double quotes"),
        ("message: '{modle}'", "did you mean `model`?"),
        ("severity: warning", "did you mean `warn`?"),
        ("for: agents", "did you mean `agent`?"),
        ("mesage: x", "did you mean `message`?"),
        ("id: a b", "such as ACME001"),
    ],
)
def test_a_bad_rule_is_refused_at_its_line(line, words):
    rest = yaml.safe_dump({key: value for key, value in RULE.items() if not line.startswith(key)})
    with pytest.raises(SourceError) as refusal:
        load_rule_files(Workspace(texts={"r/a.yml": f"{rest}{line}\n"}, disk=False), ["r"])
    assert words in refusal.value.reason
    assert refusal.value.span.line == rest.count("\n") + 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("id: A\n", "needs `name`"),
        ("- id: A\n", "is a mapping"),
        (yaml.safe_dump_all([RULE, dict(RULE)]), "two rules"),
    ],
)
def test_a_bad_file_is_refused(text, words):
    with pytest.raises(SourceError, match=words):
        load_rule_files(Workspace(texts={"r/a.yml": text}, disk=False), ["r"])


class Policies:
    @hookimpl
    def lambdagent_rules(self):
        return load_rule_files(Workspace(), [str(ROOT / "rules.d")])


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("POLICY001", "model: «o3»"),
        ("POLICY001", "model: gpt-4o"),
        ("POLICY001", "model: ${MODEL}"),
        ("POLICY002", "model: «gpt-4o»"),
        ("POLICY002", "model: {name: gpt-4o, maxTokens: 300}"),
        ("POLICY003", "react: {maxSteps: «21»}"),
        ("POLICY003", "react: {maxSteps: 20}"),
        ("POLICY004", "mcp: {localTools: [search, «bash»]}\nguard: {highRiskConfirmation: true}"),
        ("POLICY004", "mcp: {localTools: [search]}"),
        ("POLICY005", "mcp: {onlineTool: {docs: [search], «pastebin»: [post]}}"),
        ("POLICY005", "mcp: {onlineTool: {docs: [search]}, localTools: [terminate]}"),
    ],
)
def test_policy(rule, text):
    Case(rule, text, {"agent.yml": f"type: react\nsystemPrompt: Go.\n{text}\n"}).check([Policies()])


def test_the_rule_on_the_page_gives_the_output_on_the_page():
    page = (ROOT / "docs/custom-rules.md").read_text("utf-8")
    files = dict(re.findall(r"```yaml\n# (rules\.d/\S+|agent\.yml)\n(.*?)```", page, re.DOTALL))
    [found] = lint_files({name: f"# {name}\n{text}" for name, text in files.items()}).errors
    assert f"{found.path}:{found.line}:{found.column}: error {found.rule} {found.message}" in page
