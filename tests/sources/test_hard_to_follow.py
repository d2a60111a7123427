"""Working programs whose wiring is hard to follow. None of them may get an error."""

import pytest

from lambdagent_lint import lint_files

GRAPH = """
import abc, functools, os, plugins
from typing import TypedDict
from langgraph.graph import START, StateGraph
class S(TypedDict):
    x: int
def a(state):
    return {"x": 1}
def b(state):
    return {"x": 2}
"""
CREW = """
import plugins
from crewai import Agent, Crew, Task
scout = Agent(role="r", goal="g", backstory="b")
"""
GRAPHS = {
    "a registry that fills after the builder is defined": """
NODES = {}
def node(name):
    def deco(f):
        NODES[name] = f
        return f
    return deco
@node("p")
def p(s):
    return {}
def build():
    g = StateGraph(S)
    for n, f in NODES.items():
        g.add_node(n, f)
    g.add_edge(START, "p")
    g.add_edge("p", "q")
    return g.compile()
@node("q")
def q(s):
    return {}
""",
    "a base class that a subclass completes": """
class Base(abc.ABC):
    def __init__(self):
        self.g = StateGraph(S)
        self.nodes()
        self.edges()
        self.app = self.g.compile()
    @abc.abstractmethod
    def nodes(self): ...
    def edges(self):
        pass
class Mine(Base):
    def nodes(self):
        self.g.add_node("a", a)
    def edges(self):
        self.g.add_edge(START, "a")
""",
    "a method that is left to a subclass": """
class Base:
    def build(self):
        g = StateGraph(S)
        self.add(g)
        return g.compile()
    def add(self, g):
        pass
""",
    "methods that nothing calls": """
class W:
    def __init__(self):
        self.g = StateGraph(S)
    def compile(self):
        return self.g.compile()
    def wire(self):
        self.g.add_edge(START, "a")
    def add(self):
        self.g.add_node("a", a)
""",
    "a partial of a method": """
g = StateGraph(S)
add = functools.partial(g.add_node, action=a)
add("a")
g.add_edge(START, "a")
g.compile()
""",
    "a method that unread code gets": """
g = StateGraph(S)
plugins.each(g.add_node)
g.add_edge(START, "a")
g.compile()
""",
    "an owner that unread code gets": """
class W:
    def __init__(self):
        self.g = StateGraph(S)
        plugins.extend(self)
        self.g.add_edge(START, "a")
        self.app = self.g.compile()
W()
""",
    "a closure that unread code gets": """
def build():
    g = StateGraph(S)
    plugins.each(lambda n, f: g.add_node(n, f))
    g.add_edge(START, "a")
    return g.compile()
build()
""",
    "nodes found by name": """
class W:
    def n_a(self, s):
        return {}
    def build(self):
        g = StateGraph(S)
        for n in dir(self):
            if n.startswith("n_"):
                g.add_node(n[2:], getattr(self, n))
        g.add_edge(START, "a")
        return g.compile()
""",
    "one node on both sides of an if": """
g = StateGraph(S)
if os.getenv("X"):
    g.add_node("a", a)
else:
    g.add_node("a", b)
g.add_edge(START, "a")
g.compile()
""",
    "wiring by exec": """
g = StateGraph(S)
exec(open("wiring.txt").read())
g.compile()
""",
}
CREWS = {
    "agents that are assigned in a loop": """
tasks = [Task(description="d", expected_output="e")]
for task in filter(None, tasks):
    task.agent = scout
Crew(agents=[scout], tasks=tasks).kickoff()
""",
    "tasks that a callback adds": """
tasks = []
plugins.ask(lambda text: tasks.append(Task(description=text, expected_output="e", agent=scout)))
Crew(agents=[scout], tasks=list(tasks)).kickoff()
""",
}
PROGRAMS = {n: head + code for head, codes in ((GRAPH, GRAPHS), (CREW, CREWS)) for n, code in codes.items()}


@pytest.mark.parametrize("name", PROGRAMS)
def test_no_error(name):
    report = lint_files({"app.py": PROGRAMS[name]})
    assert report.pipelines and not report.failures
    assert [finding.message for finding in report.errors] == []


SETTER = "def assign(items, owner):\n    for item in items:\n        item.agent = owner\n"
IDLE_TASK = CREW + 'Crew(agents=[scout], tasks=[Task(description="d", expected_output="e")]).kickoff()\n'


@pytest.mark.parametrize(("imports", "errors"), [("import other\n", 0), ("", 1)])
def test_an_assignment_to_an_unknown_item_reaches_only_its_own_program(imports, errors):
    report = lint_files({"app.py": imports + IDLE_TASK, "other.py": "import crewai\n" + SETTER})
    assert len(report.errors) == errors


def test_an_attribute_that_may_be_assigned_is_no_unknown_key():
    code = """
from google.adk import Agent
from google.genai import types
config = types.GenerateContentConfig(temperature=0)
root_agent = Agent(name="a", model="gemini-2.5-flash", instruction="i", generate_content_config=config)
"""
    report = lint_files({"agent.py": code + SETTER})
    assert report.pipelines and not report.errors


def test_a_closure_sees_the_values_of_the_branch_that_defines_it():
    code = """
import os
from crewai import Agent
if os.environ["MODE"] == "dry":
    steps = 0
else:
    steps = 3
    def make():
        return Agent(role="r", goal="g", backstory="b", max_iter=steps)
"""
    (agent,) = lint_files({"app.py": code}).terms
    assert agent.bounds[0].limit.value == 3


@pytest.mark.parametrize(("block", "errors"), [("suppress(AttributeError)", 0), ("nullcontext()", 1)])
def test_an_exception_that_is_suppressed_is_no_error(block, errors):
    code = f"""
import contextlib
from langchain_core.output_parsers import StrOutputParser
from langchain_openai import ChatOpenAI
answer = (ChatOpenAI() | StrOutputParser()).invoke("Hello")
with contextlib.{block}:
    print(answer.content)
"""
    assert len(lint_files({"app.py": code}).errors) == errors


@pytest.mark.parametrize(
    ("sign", "errors"),
    [
        ({}, 0),
        ({"one/pyproject.toml": ""}, 1),
        ({"two/start.py": "import sys\nsys.path.append('../one')"}, 1),
    ],
)
def test_a_module_in_another_folder_is_found_only_with_a_sign_that_it_is_on_the_path(sign, errors):
    user = "from crewai import Agent\nfrom parts.limits import STEPS\n"
    user += 'Agent(role="r", goal="g", backstory="b", max_iter=STEPS)'
    files = {"one/parts/limits.py": "STEPS = 0", "two/app.py": user, **sign}
    assert len(lint_files(files).errors) == errors


def test_a_tool_is_called_directly_only_if_it_is_a_plain_function():
    code = """
from agents import Agent, function_tool
@function_tool
def look(name: str) -> str:
    return name
Agent(name="a", instructions="i", tools=[look])
if not hasattr(look, "on_invoke_tool"):
    look("guarded")
look("unguarded")
"""
    assert [finding.line for finding in lint_files({"app.py": code}).errors] == [9]


def test_a_base_class_of_flows_is_no_flow():
    code = "from crewai import Flow\nclass Base(Flow):\n    def helper(self):\n        return 1\n"
    assert not lint_files({"app.py": code}).findings
    assert [f.rule for f in lint_files({"app.py": code + "Base().kickoff()"}).warnings] == ["L006"]
