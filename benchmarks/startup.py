"""How long linting one file takes, against importing the libraries that no run can do without.

Usage: python benchmarks/startup.py [RUNS]. It compares the best CPU time of each, and exits 1 above 3 times.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

TARGET = 3.0
FLOOR = "import yaml, pluggy, importlib.metadata"
LINT = "from lambdagent_lint.cli import lint_main; raise SystemExit(lint_main())"
YAML = "type: react\nsystemPrompt: Help.\nmodel: {name: gpt-4o}\nreact: {maxSteps: 5}\n"
PYTHON = """\
from crewai import Agent, Crew, Task
scout = Agent(role="r", goal="g", backstory="b", llm="gpt-4o")
Crew(agents=[scout], tasks=[Task(description="d", expected_output="e", agent=scout)]).kickoff()
"""
RULES = "extends: recommended\nrules: {L011: off, high-step-bound: [error, {max: 30}]}\n"
PROJECTS = {
    "YAML": {"agent.yml": YAML},
    "YAML, with a configuration": {"agent.yml": YAML, ".lambdagentrc": RULES},
    "YAML, with patterns too": {"agent.yml": YAML, ".lambdagentrc": RULES + "exclude: [drafts/]\n"},
    "Python": {"crew.py": PYTHON},
    "Python, with a configuration": {"crew.py": PYTHON, ".lambdagentrc": RULES},
}


def cpu_seconds(arguments: list[str], folder: Path, environment: dict[str, str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [sys.executable, "-c", *arguments], cwd=folder, env=environment, capture_output=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode > 1:
        raise SystemExit(f"{folder.name}: {done.stderr.decode()}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(runs: int) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        # An installed package has its bytecode, so both sides get a cache that the first run fills.
        environment = {**os.environ, "PYTHONPYCACHEPREFIX": f"{scratch}/cache", "PYTHONDONTWRITEBYTECODE": ""}
        commands = {"floor": ([FLOOR], Path(scratch))}
        for name, files in PROJECTS.items():
            (folder := Path(scratch, name)).mkdir()
            for file, text in files.items():
                (folder / file).write_text(text, encoding="utf-8")
            commands[name] = ([LINT, next(iter(files))], folder)
        rounds = [
            [cpu_seconds(*command, environment) for command in commands.values()] for _ in range(runs + 1)
        ]
    best = dict(zip(commands, map(min, zip(*rounds[1:], strict=True)), strict=True))
    for name, seconds in best.items():
        print(f"{name:30} {seconds * 1000:5.0f} ms  {seconds / best['floor']:.2f} x")
    return int(max(best.values()) > TARGET * best["floor"])


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 10))
