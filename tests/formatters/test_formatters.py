import json
import re
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt
from rich.cells import cell_len

from lambdagent_lint import lint_files, lint_paths
from lambdagent_lint.formatters import FormatOptions
from lambdagent_lint.plugins import default_registry
from tests.samples import HOT, KEY, LEAKY, NO_MODEL, SOUND

FORMATS = ["text", "json", "sarif", "markdown", "github"]
HOSTILE = "a|b\\|`<img src=x>`[x](http://e.com) www.e.com @me\x1b[2J\n::error::x\u202e[/INST]{0}%0A**b**"


def render(name, report, **options):
    report = lint_files(report) if isinstance(report, dict) else report
    return default_registry().formatters[name].render(report, FormatOptions(**options))


def hostile(text=HOSTILE):
    return {"a b,c:[1]`.yml": f"{SOUND}{json.dumps(text)}: 1 # \u202e\n"}


def test_text():
    assert render("text", {"a.yml": SOUND + "  name: other\n"}) == (
        "a.yml:5:3: warn DUP this mapping has two keys named `name`; only the last one counts\n"
        "  5 |   name: other\n"
        "    |   ^^^^\n"
        "  4 |   name: my-model\n"
        "    |   ---- the first one\n"
        "  help: rename or remove one of them\n"
        "  rule: duplicate-name (λA: one binding shadows another)\n"
        "\n"
        "1 warning in 1 file\n"
    )


@pytest.mark.parametrize("name", ["模型😀", "e\u0301\t", "x" * 5000], ids=["wide", "narrow", "long"])
def test_carets_stand_under_their_span(name):
    text = f'type: simple\nsystemPrompt: x\nmodel: {{name: "{name}", temperature: 1.9}}\n'
    _, source, carets, *_ = render("text", {"a.yml": text}).split("\n")
    assert carets.index("^^^") == cell_len(source[: source.index("1.9")]) < 130


def test_colour_adds_nothing_but_styles():
    coloured = render("text", hostile(), color=True)
    assert "\x1b[1;33mwarn KEY" in coloured
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == render("text", hostile())


@pytest.mark.parametrize("name", FORMATS)
def test_secrets_are_masked_in_messages_and_excerpts(name):
    plain = "q8Zr4Lm2Xv9Tk3Wb"  # a credential only by the key that it stands under
    files = {"a.yml": f"{LEAKY}  apiKey:\n    {plain}\n{KEY}: {plain}\n", "agent-config.yml": f"a: [{KEY}"}
    output = render(name, files, show_info=True)
    assert "SECRET" in output and "PARSE" in output
    assert KEY[3:] not in output and plain not in output


@pytest.mark.parametrize("name", FORMATS)
def test_hostile_text_brings_no_control_character_or_command(name):
    output = render(name, hostile())
    assert "KEY" in output and not re.search(r"(?m)[\x1b\u202e]|^::error", output)


def test_json_contract():
    data = json.loads(render("json", {"a.yml": HOT}))
    assert (data["version"], data["skipped"]) == (1, [])
    assert data["files"] == [{"path": "a.yml", "framework": "native"}]
    assert data["summary"] == {"errors": 0, "warnings": 1, "infos": 0}
    [finding] = data["findings"]
    assert all(finding[key] for key in ("message", "lambda_meaning", "fix"))
    identity = {"rule": "L007", "name": "high-temperature", "level": "WARN", "framework": "native"}
    place = {"path": "a.yml", "line": 5, "column": 16, "end_line": 5, "end_column": 19}
    assert finding.items() >= (identity | place).items()


@pytest.mark.parametrize("text", [HOSTILE, HOSTILE.replace("`", ""), "a\\", "`` <b> `", "<b>&amp;"])
def test_markdown_renders_hostile_text_as_text(text):
    html = MarkdownIt("commonmark").enable("table").render(render("markdown", hostile(text)))
    ours = {"h2", "h3", "p", "strong", "table", "thead", "tbody", "tr", "th", "td", "code", "br"}
    assert set(re.findall(r"<(\w+)", html)) <= ours and html.count("<strong>") == 1
    assert "<td>binding is never used</td>\n</tr>" in html


def test_markdown_has_clean_files_and_the_cost():
    price = {"prices": {"my-model": {"input": 100, "output": 100}}}
    output = render("markdown", {"a.yml": HOT, "b.yml": SOUND}, cost=price)
    assert "**1 warning in 2 files**" in output and "| 5 | WARN | L007 `high-temperature` |" in output
    assert "1 clean file</summary>\n\n- `b.yml` (native)" in output
    assert re.search(r"every pipeline: \\\$0\.6\d", output)


def test_markdown_fits_a_comment_and_keeps_the_worst():
    report = lint_files({"a.yml": HOT, "z.yml": NO_MODEL})
    warning, error = report.findings
    report.findings = [replace(warning, span=warning.span._replace(path=f"{n}.yml")) for n in range(3000)] + [
        error
    ]
    report.files |= {f"clean/{n}.yml": "native" for n in range(9000)}
    output = render("markdown", report)
    assert len(output) < 65_000 and "L002" in output and re.search(r"no room here for 2,\d+ more", output)


def test_github_escapes_and_puts_the_worst_first():
    first, second, summary = render("github", {**hostile("5%"), "z.yml": NO_MODEL}).splitlines()
    assert first.startswith("::error file=z.yml,")
    place = "file=a b%2Cc%3A[1]`.yml,line=5,endLine=5,col=1,endColumn=5"
    assert second.startswith(f"::warning {place},title=KEY unknown-key::`5%25` is not")
    assert second.endswith("%0Ahelp: remove it") and summary == "1 error, 1 warning in 2 files"


def test_sarif_meets_the_requirements_of_github(project, monkeypatch):
    root = project({"sub/é 1.yml": SOUND + '  name: x\n"{a}": 1\n', "sub/b.yml": NO_MODEL})
    monkeypatch.chdir(root / "sub")
    log = json.loads(render("sarif", lint_paths()))
    [run] = log["runs"]
    assert log["$schema"] and log["version"] == "2.1.0" and run["columnKind"] == "unicodeCodePoints"
    rules = run["tool"]["driver"]["rules"]
    for rule in rules:
        assert rule["help"]["text"] and 0 < len(rule["name"]) <= 255
        assert all(0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription"))
    for result in run["results"]:
        assert rules[result["ruleIndex"]]["id"] == result["ruleId"]
        assert list(result["partialFingerprints"]) == ["lambdagent/v1"]
    missing, repeated, unknown = run["results"]
    assert (missing["level"], repeated["level"]) == ("error", "warning")
    assert repeated["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "sub/%C3%A9%201.yml"},
        "region": {"startLine": 5, "startColumn": 3, "endLine": 5, "endColumn": 7},
    }
    assert "[the first one](1)" in repeated["message"]["text"] and repeated["relatedLocations"][0]["id"] == 1
    assert "`{{a}}`" in unknown["message"]["text"]


@pytest.mark.parametrize("name", FORMATS)
def test_a_file_past_a_limit_is_named_in_every_format(name):
    assert "limit of 100" in render(name, {"agent-config.yml": "type: simple\na: " + "[" * 200})


def test_a_credential_in_several_strings_is_masked(project, command):
    project(
        {"a.py": f'from crewai import LLM, Agent\nAgent(llm=LLM("m", api_key="{KEY[:14]}" "{KEY[14:]}"))'}
    )
    _, out, _ = command("lint")
    assert "error SECRET" in out and KEY[3:14] not in out and KEY[14:] not in out
