"""A running graph and its source give the same model."""

import importlib.util
import sys
from pathlib import Path

import pytest

from lambdagent_lint import compute_grade, lint_config, lint_paths
from lambdagent_lint.extractors import extract_config
from lambdagent_lint.extractors.live import lower_object
from lambdagent_lint.model import Agent, walk

EXAMPLES = Path(__file__).parents[3] / "examples"
HEAD = '''
from functools import partial
from typing import TypedDict
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.func import entrypoint
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, create_react_agent, tools_condition
from langgraph.types import Command, RetryPolicy

llm = ChatOpenAI(model="gpt-4o-mini", max_tokens=200)

class State(MessagesState):
    text: str

@tool
def search(query: str) -> str:
    """Search the web."""
    return ""

def write(state):
    return {"text": llm.invoke("Write.").content}
'''
SHAPES = {
    "tool loop": """
class Bot:
    def __init__(self, model):
        self.model = model.bind_tools([search])
    def answer(self, state):
        return {"messages": [self.model.invoke(state["messages"])]}
g = StateGraph(State).add_node("agent", Bot(llm).answer, retry_policy=RetryPolicy(max_attempts=2))
g.add_node(ToolNode([search])).add_edge(START, "agent").add_edge("tools", "agent")
graph = g.add_conditional_edges("agent", tools_condition).compile().with_config(recursion_limit=9)
""",
    "ready-made agent": 'graph = create_react_agent(llm, [search], prompt="Be brief.")',
    "agent as a node": """
g = StateGraph(State).add_node("helper", create_react_agent(llm, [search])).add_node(write)
graph = g.add_edge(START, "helper").add_edge("helper", "write").compile().with_config(recursion_limit=8)
""",
    "closures in a loop": """
def writer(key):
    return lambda state: {key: llm.invoke("Write.").content}
g = StateGraph(State)
for name, key in (("a", "text"), ("b", "messages"), ("c", "text")):
    g.add_node(name, writer(key)).add_edge(START, name)
graph = g.compile()
""",
    "partial and goto": """
def judge(state, model):
    return Command(goto=END if model.invoke("Judge.").content else "write")
g = StateGraph(State).add_node(write).add_node("judge", partial(judge, model=llm))
graph = g.add_edge(START, "write").add_edge("write", "judge").compile().with_config(recursion_limit=6)
""",
    "endless cycle": """
graph = StateGraph(State).add_node(write).add_edge(START, "write").add_edge("write", "write").compile()
""",
    "subgraphs side by side": """
sub = StateGraph(State).add_node(write).add_edge(START, "write").compile()
g = StateGraph(State).add_node("a", sub).add_node("b", sub)
graph = g.add_edge(START, "a").add_edge(START, "b").compile()
""",
    "entrypoint": """
@entrypoint()
def graph(topic):
    return llm.invoke(llm.invoke(topic).content).content
""",
}


@pytest.fixture
def load(model, monkeypatch):
    def imported(source):
        Path("app.py").write_text(source)
        spec = importlib.util.spec_from_file_location("app", Path("app.py").resolve())
        monkeypatch.setitem(sys.modules, "app", module := importlib.util.module_from_spec(spec))
        spec.loader.exec_module(module)
        return module

    return imported


def errors(report):
    assert not report.failures
    return sorted(finding.rule for finding in report.findings if finding.level == "ERROR")


def models(term):
    return {
        (t.model.name.value, t.model.max_tokens.value) for t in walk(term) if isinstance(t, Agent) and t.model
    }


@pytest.mark.parametrize("shape", [*SHAPES, "example"])
def test_live_and_static_agree(load, shape):
    example = EXAMPLES / "sound/langgraph-research-brief/brief.py"
    graph = load(HEAD + SHAPES[shape] if shape in SHAPES else example.read_text()).graph
    static, live = lint_paths("app.py"), lint_config(extract_config(graph))
    [written] = [p for p in static.pipelines if p.term.framework == "langgraph"]
    [running] = live.pipelines
    assert errors(live) == errors(static)
    assert compute_grade(running.term).calls == compute_grade(written.term).calls > 0
    assert models(running.term) == models(written.term)


def test_the_model_that_a_closure_really_holds(load):
    module = load(
        HEAD
        + """
def build(model):
    def ask(state):
        return {"messages": [model.invoke(state["messages"])]}
    return StateGraph(State).add_node(ask).add_edge(START, "ask").compile()
"""
    )
    graph = module.build(module.ChatOpenAI(model="gpt-4o", api_key="sk-proj-secret0123456789abcdef"))
    assert models(lower_object(graph)) == {("gpt-4o", None)}
    assert "secret0123" not in str(extract_config(graph))


def test_a_function_with_no_source_is_unknown(model):
    names = {}
    exec(HEAD + "graph = StateGraph(State).add_node(write).add_edge(START, 'write').compile()", names)
    term = lower_object(names["graph"])
    assert models(term) == {("gpt-4o-mini", 200)}
    assert compute_grade(term).status == "unknown"
    assert not term.nodes[0].writes.complete
