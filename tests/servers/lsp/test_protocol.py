"""The real command, driven as an editor drives it."""

import re

import pytest
from lsprotocol import types as lsp

pytestmark = pytest.mark.asyncio
in_both_encodings = pytest.mark.parametrize("editor", ["visual-studio-code", "neovim"], indirect=True)

SOUND = "type: simple\nsystemPrompt: Help.\nmodel: {name: gpt-4o, maxTokens: 500}\n"
ENDLESS = "type: react\nsystemPrompt: Help.\nmodel: {name: gpt-4o}\nreact: {maxSteps: 5}\n"
AGENTS = "scout:\n  role: r\n  goal: g\n  backstory: b\nwriter:\n  role: r\n  goal: g\n  backstory: b\n"
TASKS = "search:\n  description: d\n  expected_output: e\n  agent: scout\n"
CREW = """\
from crewai import Agent, Crew, Task
from crewai.project import CrewBase, agent, crew, task

@CrewBase
class Desk:
    @agent
    def scout(self):
        return Agent(config=self.agents_config["scout"])

    @task
    def search(self):
        return Task(config=self.tasks_config["search"])

    @crew
    def crew(self):
        return Crew(agents=self.agents, tasks=self.tasks)
"""
# Each has an emoji before the span, and U+2028, which editors do not take for a line end.
MISSPELT = {
    "my agent é.yml": 'type: simple\r\nsystemPrompt: "a\u2028b"\r\nmodel: {name: "é😀", temprature: 0.2}\r\n',
    "agent.json": '{"type": "simple", "systemPrompt": "\u2028",\n"model": {"name": "é😀", "temprature": 0}}',
    "crew.py": 'from crewai import Agent\nAgent(role="a\u2028b", goal="g",\n backstory="é😀", max_itr=3)\n',
}


@in_both_encodings
async def test_a_finding_and_its_fix_are_placed_in_the_editors_units(editor):
    for name, text in MISSPELT.items():
        wrong, right = ("max_itr", "max_iter") if name.endswith(".py") else ("temprature", "temperature")
        editor.type(name, text)
        found = await editor.shows(name, "KEY")
        assert editor.text_at(name, found.range).strip('"') == wrong
        assert "**KEY**" in await editor.hover(name, found.range.end)
        fix, *_ = await editor.actions(name, found.range)
        assert (fix.kind, fix.diagnostics[0].range) == ("quickfix", found.range)
        assert editor.apply(name, fix) == text.replace(wrong, right)
        await editor.drops(name, "KEY")
    assert sorted(path.name for path in editor.root.iterdir()) == [".git"]


@in_both_encodings
async def test_a_finding_is_suppressed_on_its_line(editor):
    editor.type("a.yml", ENDLESS)
    found = await editor.shows("a.yml", "L004a")
    assert (found.severity, found.source) == (lsp.DiagnosticSeverity.Error, "lambdagent")
    assert not await editor.actions("a.yml", found.range, only=["source.organizeImports"])
    action = next(
        a for a in await editor.actions("a.yml", found.range) if a.title.startswith("Suppress L004a")
    )
    assert not action.is_preferred
    assert "# lambdagent: ignore[L004a]\n" in editor.apply("a.yml", action)
    await editor.drops("a.yml", "L004a")


async def test_a_fix_that_is_asked_for_at_once_fits_the_newest_text(editor):
    text = SOUND.replace("maxTokens", "maxTokns")
    editor.type("a.yml", text)
    await editor.shows("a.yml", "KEY")
    editor.type("a.yml", "# one\n# two\n" + text)
    fix, *_ = await editor.actions("a.yml", lsp.Range(lsp.Position(4, 0), lsp.Position(4, 0)))
    assert editor.apply("a.yml", fix) == "# one\n# two\n" + SOUND


async def test_hover_gives_the_reason_and_the_meaning(editor):
    editor.type("a.yml", "# first\n" + ENDLESS)
    text = await editor.hover("a.yml", (await editor.shows("a.yml", "L004a")).range.start)
    assert "A loop has no exit" in text
    assert "λA meaning: fixₙ has no base case" in text
    assert await editor.hover("a.yml", lsp.Position(0, 2)) is None


async def test_the_lens_and_the_status_show_the_cost_that_the_command_gives(editor, project, command):
    project({"a.yml": SOUND})
    dollars = re.search(r"Worst case.*?(\$[\d.]+)", command("cost", "a.yml")[1])[1]
    editor.type("a.yml", SOUND)
    [lens] = await editor.lenses("a.yml")
    assert lens.command.title.startswith(f"Worst case: {dollars}/run | 1 model call | ")
    assert "per million tokens" in await editor.hover("a.yml", lens.range.start)
    status = await editor.status("a.yml", "λA")
    assert re.fullmatch(
        rf"λA: 0 errors, 0 warnings \| Est\. cost: \{dollars}/run \| Success: .*%", status.text
    )


async def test_a_cost_with_no_figure_is_never_zero(editor):
    unbounded = "agentId: a\ntype: loop\nmodel: {name: gpt-4o}\nbody: {prompt: Go.}\n"
    for word, text in {"unknown": SOUND.replace("gpt-4o", "our-own"), "unbounded": unbounded}.items():
        editor.type("a.yml", text)
        [lens] = await editor.lenses("a.yml")
        assert lens.command.title.startswith(f"Worst case: {word}")
        assert "$" not in lens.command.title + (await editor.status("a.yml", f"Est. cost: {word}")).text


async def test_an_unsaved_edit_reaches_the_other_files_of_a_crew(editor, project):
    project({"config/agents.yaml": AGENTS, "config/tasks.yaml": TASKS, "crew.py": CREW})
    editor.type("config/agents.yaml", AGENTS.replace("scout", "scot"))
    assert "scout" in editor.text_at("crew.py", (await editor.shows("crew.py", "REF")).range)
    editor.type("config/agents.yaml", AGENTS)
    await editor.drops("crew.py", "REF")
    editor.type("crew.py", CREW.replace("def scout", "def ranger"))
    await editor.shows("config/tasks.yaml", "REF")
    editor.close("crew.py")  # without saving
    await editor.drops("config/tasks.yaml", "REF")


async def test_with_no_python_agents_yaml_updates_tasks_yaml(editor, project):
    project({"agents.yaml": AGENTS, "tasks.yaml": TASKS})
    editor.type("agents.yaml", AGENTS)
    await editor.drops("tasks.yaml", "REF")
    editor.type("agents.yaml", AGENTS.replace("scout", "scot"))
    await editor.shows("tasks.yaml", "REF")
    editor.close("agents.yaml")
    await editor.until(lambda: editor.codes("tasks.yaml") == editor.codes("agents.yaml") == [])


async def test_an_edit_of_a_constant_reaches_the_open_file_that_imports_it(editor):
    code = "from crewai import Agent\nfrom settings import N\n"
    editor.type("settings.py", "N = {'max_iter': 3}\n")
    editor.type("app.py", code + "Agent(role='r', goal='g', **N)\n")
    await editor.until(lambda: editor.codes("app.py"))
    editor.type("settings.py", "N = {'backstory': 'b'}\n")
    await editor.status("app.py", "0 errors")


async def test_a_reported_change_of_the_configuration_is_taken_in(editor, project):
    editor.type("a.yml", ENDLESS)
    await editor.shows("a.yml", "L004a")
    [cheap] = await editor.lenses("a.yml")

    def report(kind):
        event = lsp.FileEvent(editor.uri(".lambdagentrc"), kind)
        editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([event]))

    project({".lambdagentrc": "rules: {L004a: off}\ncost: {prices: {gpt-4o: {input: 900, output: 900}}}\n"})
    report(lsp.FileChangeType.Created)
    await editor.drops("a.yml", "L004a")
    await editor.until(lambda: editor.client.lens_refreshes)
    assert (await editor.lenses("a.yml"))[0].command.title != cheap.command.title
    (editor.root / ".lambdagentrc").unlink()
    report(lsp.FileChangeType.Deleted)
    await editor.shows("a.yml", "L004a")


@pytest.mark.parametrize("editor", ["neovim"], indirect=True)
async def test_a_change_that_nobody_reports_is_taken_in_too(editor, project):
    editor.type("a.yml", ENDLESS)
    await editor.shows("a.yml", "L004a")
    project({".lambdagentrc": "rules: {L004a: off}\n"})
    await editor.drops("a.yml", "L004a")


async def test_a_broken_configuration_is_shown_and_is_no_pass(editor, project):
    project({".lambdagentrc": "rules:\n  L004a: loud\n"})
    editor.type("a.yml", ENDLESS)
    assert (await editor.shows(".lambdagentrc", "configuration")).range.start.line == 1
    assert "loud" in (await editor.status("a.yml", "λA: not checked")).detail
    editor.type(".lambdagentrc", "rules:\n  L004a: war\n")
    await editor.until(lambda: "`war`" in editor.client.statuses[editor.uri("a.yml")].detail)
    editor.type(".lambdagentrc", "rules:\n  L004a: warn\n")
    assert (await editor.shows("a.yml", "L004a")).severity == lsp.DiagnosticSeverity.Warning
    await editor.drops(".lambdagentrc", "configuration")
    assert ["loud" in shown.message for shown in editor.client.messages] == [True]


async def test_half_typed_files_do_not_kill_it(editor):
    for name, text in {**MISSPELT, "crew.py": CREW}.items():
        for broken in [*(text[:end] for end in range(0, len(text), 7)), text + "\0", text + "'\ud83d'"]:
            editor.type(name, broken)
            assert await editor.actions(name, lsp.Range(lsp.Position(0, 0), lsp.Position(99, 0))) is not None
    editor.type("a.yml", ENDLESS + "mcp: [")
    await editor.shows("a.yml", "PARSE")
    editor.type("a.yml", ENDLESS)
    await editor.shows("a.yml", "L004a")
    assert editor.client.messages == []


async def test_other_files_and_buffers_are_left_alone(editor):
    item = lsp.TextDocumentItem("untitled:Untitled-1", "yaml", 1, ENDLESS)
    editor.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
    others = {"compose.yml": "services: {{ x", "a.md": ENDLESS, "env/site-packages/a.yml": ENDLESS}
    for name, text in others.items():
        editor.type(name, text)
        assert not await editor.lenses(name)
        assert editor.codes(name) == []
        assert editor.client.statuses[editor.uri(name)].text == ""
    assert item.uri not in editor.client.diagnostics


async def test_a_credential_stays_masked(editor):
    key = "sk-proj-" + "a1B2c3D4e5F6g7H8" * 3
    editor.type("a.yml", f"{SOUND}agentId: {key}\n")
    [lens] = await editor.lenses("a.yml")
    shown = [await editor.hover("a.yml", lens.range.start), await editor.status("a.yml", "λA")]
    assert key not in str([shown, editor.client.diagnostics])
