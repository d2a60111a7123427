"""Time and memory of the real command, as ratios within one run.

Usage: python benchmarks/speed.py [CORPUS] [--against NAME=COMMAND ...]

With CORPUS, it lints that folder beside the floor (parsing each file that mentions a framework, on one core)
and beside each other command, which is given the folder as its last argument. Then it makes projects of
growing size. It exits 1 if a target is missed.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

LINT = [sys.executable, "-c", "from lambdagent_lint.cli import lint_main; raise SystemExit(lint_main())"]
FLOOR = """
import ast, json, os, re, sys, warnings, yaml
warnings.simplefilter("ignore")
sign = re.compile(rb"crewai|langgraph|langchain|autogen|from agents\\b|"
                  rb"google\\.adk|backstory|expected_output|kind: app")
parsers = dict.fromkeys(("yml", "yaml"), lambda data: [*yaml.compose_all(data, yaml.CSafeLoader)])
parsers |= {"py": ast.parse, "json": json.loads, "ipynb": json.loads}
for folder, _, names in os.walk(sys.argv[1]):
    for name in names:
        parse, path = parsers.get(name.rpartition(".")[2]), os.path.join(folder, name)
        if parse and os.path.isfile(path) and sign.search(data := open(path, "rb").read()):
            try:
                parse(data)
            except (SyntaxError, ValueError, yaml.YAMLError):
                pass
"""
GRAPH = """\
from typing import TypedDict
from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph
class State(TypedDict):
    text: str
model = ChatOpenAI(model="gpt-4o", max_tokens=50)
builder = StateGraph(State)
builder.add_edge(START, "n0")
"""
NODE = """\
def n{0}(state):
    return {{"text": model.invoke(state["text"]).content}}
builder.add_node(n{0})
builder.add_edge("n{0}", {1})
"""
EXAMPLES = Path(__file__).parents[1] / "examples" / "sound"


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # of its largest process


def measure(command: list[str], runs: int = 3) -> Cost:
    """The quickest of several runs."""
    costs = []
    for _ in range(runs):
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, used = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode > 1 and command[:3] == LINT:
            raise SystemExit(f"the linter failed on {command[-1]}")
        costs.append(Cost(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss / 1024))
    return min(costs)


def show(name: str, cost: Cost, base: Cost) -> float:
    ratio = cost.seconds / base.seconds
    print(
        f"{name:24}{cost.seconds:7.2f} s{ratio:7.1f} x{cost.cpu_seconds:8.2f} s CPU{cost.megabytes:6.0f} MB"
    )
    return ratio


def corpus_meets_targets(corpus: str, others: list[str]) -> bool:
    floor, ours = measure([sys.executable, "-c", FLOOR, corpus]), measure([*LINT, corpus])
    show("floor", floor, floor)
    met = show("lambdagent-lint", ours, floor) <= 2.5 and ours.megabytes < 300
    for name, _, command in (other.partition("=") for other in others):
        theirs = measure([*shlex.split(command), corpus], runs=1)
        show(name, theirs, floor)
        met &= ours.seconds < theirs.seconds
    return met


def write_copies(folder: Path, count: int) -> None:
    for index in range(count):
        shutil.copytree(EXAMPLES, folder / f"copy{index}")


def write_graph(folder: Path, count: int) -> None:
    nodes = (NODE.format(i, f'"n{i + 1}"' if i + 1 < count else "END") for i in range(count))
    folder.mkdir()
    (folder / "graph.py").write_text(GRAPH + "".join(nodes) + "graph = builder.compile()\n")


def growth_meets_targets() -> bool:
    met = True
    with tempfile.TemporaryDirectory() as scratch:
        for unit, write, small in (("copies", write_copies, 10), ("nodes", write_graph, 500)):
            costs = []
            for count in (small, small * 10):
                write(folder := Path(scratch, f"{unit}{count}"), count)
                costs.append(measure([*LINT, str(folder)]))
                met &= show(f"{count:,} {unit}", costs[-1], costs[0]) <= 12
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?")
    parser.add_argument("--against", action="append", default=[], metavar="NAME=COMMAND")
    args = parser.parse_args()
    met = corpus_meets_targets(args.corpus, args.against) if args.corpus else True
    return int(not (growth_meets_targets() and met))


if __name__ == "__main__":
    sys.exit(main())
