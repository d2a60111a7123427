"""How long the language server takes from an edit to its diagnostics, in a project of 1,000 files.

Usage: python benchmarks/editor.py [EDITS]. It talks to the real command, so the debounce is part of the
time, and it exits 1 if a median is above 100 ms. The server's CPU time is read from /proc, on Linux.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

TARGET_MS = 100
PAUSE = 0.05  # between an answer and the next edit
ROLES = ("researcher", "analyst", "writer", "reviewer")
AGENTS = "".join(
    f"{role}:\n  role: {role}\n  goal: Work on {{topic}}.\n  backstory: Careful.\n  llm: gpt-4o-mini\n"
    for role in ROLES
)
TASKS = "".join(
    f"{role}_task:\n  description: Cover {{topic}}.\n  expected_output: Notes.\n  agent: {role}\n"
    for role in ROLES
)
MEMBER = """
    @agent
    def ROLE(self):
        return Agent(config=self.agents_config["ROLE"], max_iter=5)

    @task
    def ROLE_task(self):
        return Task(config=self.tasks_config["ROLE_task"])
"""
CREW = f"""\
from crewai import Agent, Crew, Task
from crewai.project import CrewBase, agent, crew, task

@CrewBase
class Desk:
    agents_config = "config/agents.yaml"
    tasks_config = "config/tasks.yaml"
{"".join(MEMBER.replace("ROLE", role) for role in ROLES)}
    @crew
    def crew(self):
        return Crew(agents=self.agents, tasks=self.tasks)
"""
MAIN = 'from .crew import Desk\n\ndef run():\n    Desk().crew().kickoff(inputs={"topic": "tides"})\n'
GRAPH = """\
from typing import TypedDict
from langgraph.graph import END, START, StateGraph

class State(TypedDict):
    draft: str

builder = StateGraph(State)
builder.add_node("write", lambda state: {"draft": "text"})
builder.add_node("check", lambda state: {})
builder.add_edge(START, "write")
builder.add_edge("write", "check")
builder.add_edge("check", END)
graph = builder.compile()
"""
NATIVE = "type: react\nsystemPrompt: Help.\nmodel: {name: gpt-4o}\nreact: {maxSteps: 5}\n"
PLAIN = "import json\nimport os\n" + "".join(
    f"\ndef load_{n}(name):\n    return json.loads(os.environ[name])[{n}]\n" for n in range(40)
)
# Each edit is a file, a text in it, what that becomes, and the file whose diagnostics are waited for.
EDITS = {
    "native YAML": ("agents/agent_0.yml", "maxSteps", "maxStepz", "agents/agent_0.yml"),
    "agents.yaml, seen in crew.py": (
        "app/a0/config/agents.yaml",
        "writer:",
        "writr:",
        "app/a0/crew.py",
    ),
    "crew.py": ("app/a0/crew.py", "max_iter", "max_itr", "app/a0/crew.py"),
    "graph.py": ("app/a0/graph.py", '"write", "check"', '"write", "chek"', "app/a0/graph.py"),
    "Python with no agent": ("app/a0/plain_0.py", "load_1(", "read_1(", "app/a0/plain_0.py"),
}


def project() -> dict[str, str]:
    """50 crews whose files have the usual names, 50 graphs, 50 native agents and the code around them."""
    files = {"pyproject.toml": "", ".gitignore": "build/\n*.log\n", ".lambdagentrc": "exclude: [drafts/]\n"}
    for n in range(50):
        package = {"config/agents.yaml": AGENTS, "config/tasks.yaml": TASKS, "crew.py": CREW, "main.py": MAIN}
        package |= {"graph.py": GRAPH, "__init__.py": "", "data/sample.json": '{"rows": [1, 2, 3]}'}
        package |= {f"plain_{k}.py": PLAIN for k in range(12)}
        files |= {f"app/a{n}/{name}": text for name, text in package.items()}
        files[f"agents/agent_{n}.yml"] = NATIVE
    return files


def cpu_ms(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/stat")
    ticks = sum(int(field) for stat in threads for field in stat.read_text().split()[13:15])
    return ticks * 10 if ticks else float("nan")


async def measure(root: Path, edits: int) -> float:
    client = LanguageClient("benchmark", "1")
    published: asyncio.Queue[lsp.PublishDiagnosticsParams] = asyncio.Queue()
    client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: published.put_nowait(params))

    async def answer(name: str, since: float) -> float:
        while (await asyncio.wait_for(published.get(), 60)).uri != (root / name).as_uri():
            pass
        taken = (time.perf_counter() - since) * 1000
        await asyncio.sleep(PAUSE)
        while not published.empty():
            published.get_nowait()
        return taken

    await client.start_io(sys.executable, "-m", "lambdagent_lint", "lsp")
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities(), root_uri=root.as_uri()))
    client.initialized(lsp.InitializedParams())
    print(f"{'ms':30}{'open':>8}{'median':>8}{'95%':>8}{'CPU':>8}")
    worst = 0.0
    for label, (name, old, new, watched) in EDITS.items():
        uri, text = (root / name).as_uri(), (root / name).read_text()
        client.text_document_did_open(lsp.DidOpenTextDocumentParams(lsp.TextDocumentItem(uri, "", 0, text)))
        opening = await answer(name, time.perf_counter())
        await asyncio.sleep(1)
        times, cpu = [], cpu_ms(client._server.pid)
        for version in range(1, edits + 1):
            change = lsp.TextDocumentContentChangeWholeDocument(text.replace(old, new, version % 2))
            document, start = lsp.VersionedTextDocumentIdentifier(version, uri), time.perf_counter()
            client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))
            times.append(await answer(watched, start))
        cpu = (cpu_ms(client._server.pid) - cpu) / edits
        median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{label:30}{opening:8.0f}{median:8.0f}{high:8.0f}{cpu:8.0f}")
        worst = max(worst, median)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return worst


def main(edits: int) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in project().items():
            (path := Path(scratch, name)).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        return int(asyncio.run(measure(Path(scratch), edits)) > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 40))
