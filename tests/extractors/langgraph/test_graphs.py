"""What a graph costs and how it is found, for the shapes that a rule case cannot show."""

import json
from pathlib import Path

import pytest

from lambdagent_lint import compute_grade, lint_files, lint_paths

EXAMPLES = Path(__file__).parents[3] / "examples"
HEAD = """
from typing import TypedDict
from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, Send, interrupt
llm = ChatOpenAI(model="gpt-4o")
class State(TypedDict):
    n: int
    text: str
def write(state):
    return {"text": llm.invoke("Write.").content}
def tick(state):
    return {"n": state.get("n", 0) + 1}
g = StateGraph(State).add_node(write).add_edge(START, "write")
"""


def lint(code, **others):
    report = lint_files({"app.py": HEAD + code, **others})
    assert not report.failures
    return report


def outcome(code):
    report = lint(code)
    [pipeline] = report.pipelines
    return compute_grade(pipeline.term).calls, any(finding.rule == "COST" for finding in report.findings)


def loop(test, step="tick"):
    return f"""
g.add_node("step", {step}).add_edge("write", "step")
g.add_conditional_edges("step", lambda s: "write" if {test} else END)
graph = g.compile()
"""


@pytest.mark.parametrize(
    ("code", "calls", "warns"),
    [
        (loop('s["n"] < 5'), 5, False),
        (loop('s["n"] < 5 and "no" in s["text"]'), 5, False),
        (loop('s["n"] < 5 or "no" in s["text"]'), 5004, True),
        (loop('s["n"] > 0'), 5004, True),
        (loop('s["n"] < 5', 'lambda s: {"n": s["n"]}'), 5004, True),
        (loop('s["n"] < 5', 'lambda s: {"n": len(s["text"])}'), 5004, True),
        # A counter that we see and cannot follow may be what ends the loop.
        (loop('s["n"] < 5', 'lambda s: {"n": s["n"] + 1} if s["text"] else {"n": 0}'), 5004, False),
        (loop('s["n"] < 5', 'lambda s: {"n": s["n"] + 1} if s["text"] else {}'), 5004, False),
        (loop('s["n"] != 5', 'lambda s: {"n": s["n"] + 2}'), 5004, False),
        (loop('s["n"] < len(s["text"])'), 5004, False),
        (loop('len([c for c in s["text"] if c]) < 5'), 5004, False),
        (loop('len(s["text"]) < 500'), 5004, True),
        (loop('s["text"]', 'lambda s: {"text": interrupt("More?")}'), 5004, False),
    ],
)
def test_counters(code, calls, warns):
    assert outcome(code) == (calls, warns)


def test_a_router_that_returns_its_test():
    code = 'g.add_node(tick).add_edge("write", "tick")\n'
    code += 'g.add_conditional_edges("tick", lambda s: s["n"] >= 4, {True: END, False: "write"}).compile()'
    assert outcome(code) == (4, False)


def test_a_node_before_the_cycle_sets_the_counter():
    code = """
g = StateGraph(State).add_sequence([("init", lambda s: {"n": 2}), write, tick]).add_edge(START, "init")
graph = g.add_conditional_edges("tick", lambda s: END if s["n"] >= 5 else "write").compile()
"""
    assert outcome(code) == (3, False)


def test_the_loosest_run_is_the_pipeline():
    runs = "".join(f'graph.invoke({{}}, {{"recursion_limit": {n}}})\n' for n in (6, 12, 8))
    assert outcome(loop('s["text"]') + runs) == (6, False)


def test_a_limit_that_is_set_where_we_lose_the_graph():
    code = loop('s["text"]') + 'def run(agent):\n    agent.invoke({}, {"recursion_limit": 9})\n'
    assert outcome(code) == (None, False)


def test_a_fan_out_of_unknown_width_is_unknown():
    code = (
        'g.add_node("w", write).add_conditional_edges("write", lambda s: [Send("w", c) for c in s["text"]])'
    )
    assert outcome(code + "\ngraph = g.compile()") == (None, False)


def test_a_graph_that_runs_itself():
    code = 'g.add_node("again", lambda s: graph.invoke(s)).add_edge("write", "again")\ngraph = g.compile()'
    assert outcome(code + "\ngraph.invoke({})")[0] is None


def test_a_factory_that_builds_its_graph_inside_it():
    code = """
def build():
    again = lambda state: build().invoke(state)
    return StateGraph(State).add_sequence([write, ("again", again)]).add_edge(START, "write").compile()
graph = build()
"""
    assert outcome(code)[0] is None


def test_the_call_site_may_be_in_another_file():
    main = 'from app import graph\ngraph.stream({}, config={"recursion_limit": 4})'
    [pipeline] = lint(loop('s["text"]'), **{"main.py": main}).pipelines
    assert compute_grade(pipeline.term).calls == 2


def test_a_notebook_that_reuses_its_names():
    cells = [
        "%pip install langgraph==0.6.11",
        HEAD + loop('s["text"]'),
        'def write(state):\n    return {}\ng = StateGraph(State).add_node(write).add_edge(START, "write")',
        "graph = g.compile()",
    ]
    notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in cells], "nbformat": 4}
    report = lint_files({"course.ipynb": json.dumps(notebook, indent=1)})
    assert [compute_grade(pipeline.term).calls for pipeline in report.pipelines] == [13, 0]


def test_the_server_compiles_a_builder():
    manifest = '{"dependencies": ["."], "graphs": {"app": "./app.py:g"}}'
    assert not lint("").pipelines
    assert len(lint("", **{"langgraph.json": manifest}).pipelines) == 1


def test_a_data_file_is_no_manifest():
    assert list(lint("", **{"langgraph.json": '{"stars": 5}'}).files) == ["app.py"]


def test_the_examples():
    sound = lint_paths(EXAMPLES / "sound/langgraph-research-brief")
    assert [finding for finding in sound.findings if finding.level != "INFO"] == []
    assert [compute_grade(pipeline.term).calls for pipeline in sound.pipelines] == [9]
    broken = lint_paths(EXAMPLES / "broken/langgraph-ticket-triage")
    assert {f.rule for f in broken.findings if f.level != "INFO"} == {"PAR", "L023", "KEY", "COST"}


FLAGS = {
    "a label": ('{"n": n, "text": "done" if n >= 3 else "more"}', '"write" if s["text"] == "more" else END'),
    "a test": ('{"n": n, "text": n < 3}', '"write" if s["text"] else END'),
    "a route": ('{"n": n, "text": "write" if n < 3 else END}', 's["text"]'),
}


@pytest.mark.parametrize(("update", "route"), FLAGS.values(), ids=FLAGS)
def test_a_counter_that_the_node_tests_for_its_router(update, route):
    code = f"""
def step(state):
    n = state.get("n", 0) + 1
    return {update}
graph = g.add_node(step).add_edge("write", "step").add_conditional_edges("step", lambda s: {route}).compile()
"""
    assert outcome(code) == (3, False)


@pytest.mark.parametrize(
    ("member", "test", "calls"),
    [
        ("@property\n    def spent(self): return self.n >= 3", "s.spent", 3),
        ("def spent(self, most): return not self.n < most", "s.spent(3)", 3),
        ("def spent(self):\n        if self.n > 2: return True\n        return False", "s.spent()", 10_007),
    ],
)
def test_a_counter_that_a_member_of_the_state_tests(member, test, calls):
    report = lint(f"""
from pydantic import BaseModel
class Draft(BaseModel):
    n: int = 0
    {member}
g = StateGraph(Draft).add_node("step", lambda s: {{"n": s.n + 1, "text": llm.invoke("Write.")}})
graph = g.set_entry_point("step").add_conditional_edges("step", lambda s: END if {test} else "step").compile()
""")
    assert compute_grade(report.pipelines[-1].term).calls == calls
    assert not any(finding.rule == "COST" for finding in report.findings)


@pytest.mark.parametrize(("run", "calls"), [('.invoke({"n": [1, 2, 3]})', 4), ("", None)])
def test_sends_over_a_list_in_the_input(run, calls):
    code = f"""
g.add_node("each", lambda s: {{"other": llm.invoke("Write.")}})
g.add_conditional_edges("write", lambda s: [Send("each", item) for item in s["n"]]).compile(){run}
"""
    assert outcome(code) == (calls, False)


@pytest.mark.parametrize(
    "code",
    [
        'graph = g.add_edge("write", "tcik").add_node(tick).compile()',
        'graph = g.add_node(tick).add_conditional_edges("write", lambda s: "tcik").compile()',
        "g = StateGraph(State).add_node(write).compile()",
    ],
)
def test_a_graph_that_cannot_run_has_no_figure(code):
    grade = compute_grade(lint(code).pipelines[-1].term)
    assert (grade.status, grade.cost) == ("unknown", None)
    assert "mend" in grade.recommendation()
