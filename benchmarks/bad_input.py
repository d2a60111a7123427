"""The processor time and memory that the real command spends on oversized and malformed input.

python benchmarks/bad_input.py [PART OF A NAME ...]
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

SECONDS, MEGABYTES = 5, 2_000
AGENT = "agentId: a\ntype: simple\nmodel: gpt-4o\nsystemPrompt: Help.\n"
AGENT_JSON = '{"agentId": "a", "type": "simple", "model": "gpt-4o", "systemPrompt": "Help.", "x": '
CODE = "from crewai import Agent\nagent = Agent(role='r', goal='g', backstory='b')\n"
GRAPH = "from langgraph.graph import StateGraph\ng = StateGraph(dict)\n"
KEY = "sk-a1B2c3D4e5F6g7H8i9J0k"


def each(count: int, line: str) -> str:
    return "".join(line.replace("@@", str(n + 1)).replace("@", str(n)) for n in range(count))


def notebook(*cells: object) -> str:
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


def chain(count: int, text: str, last: str) -> dict[str, str]:
    files = {f"m{n}.py": text.replace("@", str(n + 1)) for n in range(count)}
    return files | {f"m{count}.py": last, "main.py": CODE + "from m0 import x\nAgent(role=x)\n"}


BOMB = "b0: &b0 [x]\n" + each(30, "b@@: &b@@ [*b@, *b@, *b@]\n")
# A text is the file that its name ends with.
INPUTS: dict[str, Callable[[], str | dict[str, str]]] = {
    "past the size .yml": lambda: AGENT + "#" * 11_000_000,
    "past the size .py": lambda: CODE + "#" * 11_000_000,
    "past the size .ipynb": lambda: notebook(CODE, "#" * 51_000_000),
    "nested .yml": lambda: AGENT + "x: " + "[" * 1_000_000,
    "nested .json": lambda: AGENT_JSON + "[" * 1_000_000,
    "alias bomb .yml": lambda: AGENT + BOMB,
    "merges .yml": lambda: AGENT + "b: &b\n" + each(900, " k@: 1\n") + "c: {<<: [" + "*b," * 9000 + "]}",
    "aliased text .yml": lambda: AGENT + f"b: &b {'a1b {x} ' * 100_000}\nsteps: [{'{prompt: *b},' * 5000}]",
    "aliased steps .yml": lambda: (
        "agentId: a\ntype: chain\nmodel: gpt-4o\nb0: &b0 {prompt: x}\n"
        + each(16, "b@@: &b@@ {type: chain, steps: [*b@, *b@]}\n")
        + "steps: [*b16]"
    ),
    "many values .yml": lambda: AGENT + "x: [" + "1," * 4_000_000 + "]",
    "many values .json": lambda: AGENT_JSON + "[" + "1," * 4_000_000 + "1]}",
    "many values .py": lambda: CODE + "x = [" + "1," * 4_000_000 + "]",
    "many values .ipynb": lambda: notebook(CODE, [""] * 10_000_000),
    "many statements .py": lambda: CODE + "a\n" * 4_000_000,
    "many documents .yml": lambda: AGENT + "---\n" * 2_000_000,
    "many keys .yml": lambda: AGENT + each(100_000, "key@: 1\n"),
    "repeated keys .yml": lambda: AGENT + "key: 1\n" * 100_000,
    "many tools .yml": lambda: AGENT + "mcp:\n localTools:\n" + each(50_000, " - tool@\n"),
    "many credentials .yml": lambda: AGENT + "x:\n" + each(2_000, f"- {KEY}@\n"),
    "many findings on a line .json": lambda: AGENT_JSON + "1" + each(5_000, ', "key@": 1') + "}",
    "many comments .yml": lambda: AGENT + "x:\n" + "- a # lambdagent: ignore[KEY]\n" * 20_000,
    "comments alone .yml": lambda: AGENT + "# lambdagent: ignore[KEY]\n" * 20_000,
    "many cells .ipynb": lambda: notebook(CODE, *["x = 1"] * 20_000),
    "long cell .ipynb": lambda: notebook(CODE + "x = f(a, b)\n" * 10_000),
    "long word .yml": lambda: AGENT + "description: " + "a1" * 4_000_000,
    "long key .json": lambda: AGENT_JSON + '1, "' + "model" * 1_000_000 + '": 1}',
    "long number .yml": lambda: AGENT + "x: 1" + ":59" * 1_000_000,
    "long hex number .yml": lambda: AGENT + "react: {maxSteps: 0x" + "f" * 100_000 + "}",
    "long line .py": lambda: CODE + "x = ['é'," + "a," * 100_000 + "]",
    "long prompt .py": lambda: (
        CODE + f"Agent(role='r', goal='{'{' * 900_000}', backstory='{'{a' * 400_000}')"
    ),
    "blank lines .yml": lambda: AGENT + " \n" * 1_000_000 + "[",
    "open comments .json": lambda: AGENT_JSON + "/*" * 1_000_000,
    "word import .py": lambda: CODE + "# import (" * 900_000,
    "broken line .py": lambda: CODE + "x = " + "f'a' " * 200_000 + "$",
    "broken cell .ipynb": lambda: notebook(CODE, "$\n" + "a" * 2_000_000 + "\n" + " " * 2_000_000 + "$"),
    "huge values .py": lambda: CODE + "a = 'a' * 10**12; b = [0] * 10**12; c = 9**9**9; d = 1 << 10**12\n",
    "huge formats .py": lambda: CODE + "f'{1:9999999999}'; '%9999999999d' % 1; '{:9999999999}'.format(1)\n",
    "huge padding .py": lambda: CODE + "'a'.zfill(10**10); 'a'.ljust(10**10); round(1, -10**9)\n",
    "huge replacement .py": lambda: CODE + "a = 'a' * 900_000\nb = a.replace('a', a)\nc = a.join(a)\n",
    "huge join .py": lambda: CODE + "a = 'a' * 900_000\nb = ''.join([a] * 10_000)\n",
    "many long strings .py": lambda: CODE + "a = 'a' * 900_000\nb = [a + str(n) for n in range(10_000)]\n",
    "doubled string .py": lambda: CODE + "a = 'a'\n" + "a = f'{a}{a}'; a += a\n" * 60,
    "doubled list .py": lambda: CODE + "a = [1]\n" + "a = [*a, *a]; a.extend(a); a += a\n" * 60,
    "shared lists .py": lambda: (
        CODE + "a = [1]\n" + "a = [a, a]\n" * 60 + "Agent(tools=a, role=str(a)); a == a"
    ),
    "list in itself .py": lambda: CODE + "a = []; a.append(a); d = {}; d[1] = d\nAgent(tools=a, config=d)",
    "loops .py": lambda: CODE + "for a in range(9999):\n for b in range(9999):\n  Agent(role='r')\n",
    "endless loop .py": lambda: CODE + "while True:\n Agent(role='r')\n",
    "comprehensions .py": lambda: CODE + "r = range(9999)\nx = [[[a for a in r] for b in r] for c in r]\n",
    "copies .py": lambda: CODE + "r = list(range(19_000))\nx = [sorted(r + []) for _ in r]\n",
    "calls that fan out .py": lambda: (
        CODE + "def f0(): Agent(role='r')\n" + each(15, "def f@@(): f@(); f@(); f@()\n") + "f15()"
    ),
    "many costly functions .py": lambda: (
        CODE + each(300, "def f@():\n for a in range(999):\n  for b in range(999): Agent(role='r')\n")
    ),
    "many busy functions .py": lambda: (
        CODE + each(300, "def f@():\n for a in range(9999): Agent(role='r')\n")
    ),
    "many idle functions .py": lambda: CODE + each(3_000, "def f@():\n for a in range(9999): b = a + 1\n"),
    "many values under the size .py": lambda: CODE + "x = [" + "1," * 900_000 + "]",
    "many statements under the size .py": lambda: CODE + "a\n" * 900_000,
    "most statements that are read .py": lambda: CODE + "a\n" * 299_000,
    "long sum .py": lambda: CODE + "x = " + "a + " * 900 + "a",
    "longer sum .py": lambda: CODE + "x = " + "a + " * 500_000 + "a",
    "long method chain .py": lambda: GRAPH + "g" + each(400, ".add_node('n@', print)"),
    "long pipe .py": lambda: (
        "from langchain_openai import ChatOpenAI\nc = m = ChatOpenAI()\n" + "c = c | m\n" * 3000
    ),
    "doubled pipe .py": lambda: (
        "from langchain_openai import ChatOpenAI\nc = ChatOpenAI()\n" + "c = c | c\n" * 60
    ),
    "long elif .py": lambda: CODE + "if x: y = 0\n" + each(900, "elif x == @: y = @\n"),
    "many branches .py": lambda: CODE + each(5_000, "if x@: y@ = @\n"),
    "early returns .py": lambda: CODE + "def f(x):\n" + each(5_000, " if x == @: return Agent(role='@')\n"),
    "deep classes .py": lambda: CODE + "C0 = Agent\n" + each(3_000, "class C@@(C@): pass\n") + "C3000().x",
    "diamond classes .py": lambda: (
        CODE
        + "A0 = B0 = Agent\n"
        + each(60, "class A@@(A@, B@): pass\nclass B@@(A@, B@): pass\n")
        + "A60().x"
    ),
    "doubled agents .py": lambda: (
        "from agents import Agent\na = Agent(name='a')\n" + each(60, "a = Agent(name='@', handoffs=[a, a])\n")
    ),
    "deep agents .py": lambda: (
        "from google.adk.agents import LoopAgent as L\na = L(name='a')\n"
        + each(2_000, "a = L(name='a@', sub_agents=[a], max_iterations=9)\n")
    ),
    "import chain": lambda: chain(2_000, "from m@ import x\n", "import crewai\nx = 'r'"),
    "import cycle": lambda: chain(500, "from m@ import *\n", "from m0 import *\nimport crewai"),
    "ignore pattern": lambda: {"a" * 200 + ".yml": AGENT, ".gitignore": "*a" * 30 + "*b\n"},
    "ignore patterns": lambda: {"a.yml": AGENT, ".gitignore": each(500_000, "p@*\n")},
    "long version": lambda: {"a.py": CODE, "requirements.txt": "crewai==" + "1" * 100_000},
    "config bomb": lambda: {"a.yml": AGENT, ".lambdagentrc": BOMB},
    "config keys": lambda: {"a.yml": AGENT, ".lambdagentrc": "rules:\n" + each(100_000, " r@: x\n")},
    "unrelated data": lambda: {
        "a.yml": AGENT,
        "b.json": '{"model": 1, "tools": [' + "1," * 4_000_000 + "1]}",
    },
}


def _confine() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS + 2, SECONDS + 2))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_AS, (3_000_000_000, 3_000_000_000))


def measure(name: str) -> bool:
    """Print one line, and say whether the run stayed within its time and memory and did not crash."""
    made = INPUTS[name]()
    with tempfile.TemporaryDirectory() as folder:
        for path, text in ({f"a{name.split()[-1]}": made} if isinstance(made, str) else made).items():
            Path(folder, path).write_text(text, "utf-8")
        words = [sys.executable, "-m", "lambdagent_lint", "lint", "--output", os.devnull]
        with subprocess.Popen(words, cwd=folder, stderr=subprocess.PIPE, preexec_fn=_confine) as process:
            said = process.stderr.read().decode() if process.stderr else ""
            _, status, usage = os.wait4(process.pid, 0)
    code, seconds, megabytes = (
        os.waitstatus_to_exitcode(status),
        usage.ru_utime + usage.ru_stime,
        usage.ru_maxrss // 1000,
    )
    good = code >= 0 and seconds < SECONDS and megabytes < MEGABYTES and "Error" not in said
    first = said.partition("\n")[0][:130]
    print(
        f"{'ok' if good else 'BAD':4}{name:32}{seconds:4.1f} s{megabytes:5} MB  exit {code}  {first}",
        flush=True,
    )
    return good


if __name__ == "__main__":
    chosen = [name for name in INPUTS if any(part in name for part in sys.argv[1:] or [""])]
    sys.exit(not all(list(map(measure, chosen))))
