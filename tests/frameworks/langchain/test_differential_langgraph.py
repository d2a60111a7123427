"""The same source, linted and really run: our bounds and conflicts against LangGraph's own behaviour."""

import contextlib
import random
import runpy
from pathlib import Path

import pytest
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableLambda
from langgraph.config import get_config
from langgraph.errors import GraphRecursionError, InvalidUpdateError

from lambdagent_lint import compute_grade, lint_files
from tests.frameworks.scripted_model import never_stops

HEAD = '''
import operator
from typing import Annotated, Any, TypedDict
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.func import entrypoint, task
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, create_react_agent, tools_condition
from langgraph.types import Command, RetryPolicy, Send

llm = ChatOpenAI(model="gpt-4o-mini")
ASK = {"messages": [("user", "Go on.")]}

class State(MessagesState):
    dice: Any
    a: str
    b: str
    n: int
    total: Annotated[int, operator.add]
    log: Annotated[list, operator.add]

@tool
def search(query: str) -> str:
    """Search the web."""
    return "Nothing yet."

def talk(state):
    return {"messages": [llm.invoke(state["messages"])]}

def tick(state):
    llm.invoke("Count.")
    return {"n": state.get("n", 0) + 1}

g = StateGraph(State)
'''


def load(source):
    Path("app.py").write_text(source)
    return runpy.run_path("app.py")


def lint(source):
    report = lint_files({"app.py": source})
    assert not report.failures
    return report


def grade_of(source):
    [pipeline] = [p for p in lint(source).pipelines if p.term.framework == "langgraph"]
    return compute_grade(pipeline.term)


def tool_loop(limit):
    return f"""
def agent(state):
    return {{"messages": [llm.bind_tools([search]).invoke(state["messages"])]}}
g.add_node(agent).add_node(ToolNode([search])).add_edge(START, "agent").add_edge("tools", "agent")
g.add_conditional_edges("agent", tools_condition).compile().invoke(ASK, {{"recursion_limit": {limit}}})
"""


def react(limit, options=""):
    return f'create_react_agent(llm, [search], {options}).invoke(ASK, {{"recursion_limit": {limit}}})'


def counted(test, node="tick", start="", code=""):
    return f"""{code}
g.add_node("step", {node}).add_node(talk).add_edge(START, "step").add_edge("step", "talk")
g.add_conditional_edges("talk", lambda state: "step" if {test} else END)
g.compile().invoke({{"messages": ["Go on."], {start}}})
"""


ENDLESS = 'sub = StateGraph(State).add_node(talk).add_edge(START, "talk").add_edge("talk", "talk").compile()'
SHAPES = {
    **{f"tool loop, limit {n}": tool_loop(n) for n in (1, 4, 9, 10)},
    **{f"ready-made agent, limit {n}": react(n) for n in (3, 9, 10)},
    "hook before the model": react(10, "pre_model_hook=lambda s: {'llm_input_messages': s['messages']}"),
    "hook after the model": react(10, "post_model_hook=lambda s: {}"),
    "both hooks": react(13, "pre_model_hook=lambda s: {'messages': []}, post_model_hook=lambda s: {}"),
    "hook that calls a model": react(
        12, "pre_model_hook=lambda s: llm.invoke('Sum up.') and {'messages': []}"
    ),
    "limit from with_config": "create_react_agent(llm, [search]).with_config(recursion_limit=7).invoke(ASK)",
    "batch": "create_react_agent(llm, [search]).with_config(recursion_limit=7).batch([ASK])",
    "tool that calls a model": """
@tool
def ask(question: str) -> str:
    "Ask an expert."
    return llm.invoke(question).content
search = ask
"""
    + tool_loop(8),
    "counter below": counted('state["n"] < 4'),
    "counter up to": counted('not state["n"] > 4'),
    "counter until equal": counted('state["n"] != 3'),
    "counter from the input": counted('state["n"] < 6', start='"n": 2'),
    "limit in the state": counted('state["n"] < state["a"]', start='"a": 3'),
    "counter in steps of two": counted('7 > state["n"]', 'lambda s: {"n": 2 + s.get("n", 0)}'),
    "countdown": counted('state["n"] > 0', 'lambda s: {"n": s["n"] - 1}', '"n": 5'),
    "counter under a reducer": counted('state["total"] <= 3', 'lambda s: {"total": 1}'),
    "length of the messages": counted('len(state["messages"]) <= 8', "talk"),
    "counter changed in place": counted(
        'state["n"] < 3',
        "bump",
        '"n": 0',
        'def bump(state):\n    state["n"] += 1\n    return {"n": state["n"]}',
    ),
    "counter in a Command": """
def retry(state):
    llm.invoke("Try.")
    if state.get("n", 0) >= 3:
        return Command(goto=END)
    return Command(goto="retry", update={"n": state.get("n", 0) + 1})
g.add_node(retry).add_edge(START, "retry").compile().invoke({})
""",
    "counter before a fork": """
g.add_node(tick).add_node("x", talk).add_node("y", talk).add_node("join", lambda s: {})
g.add_edge(START, "tick").add_edge("tick", "x").add_edge("tick", "y").add_edge(["x", "y"], "join")
g.add_conditional_edges("join", lambda s: END if s["n"] >= 3 else "tick").compile().invoke(ASK)
""",
    "Sends": """
g.add_node(talk).add_conditional_edges(START, lambda s: [Send("talk", ASK) for _ in range(7)])
g.compile().invoke({}, {"recursion_limit": 3})
""",
    "retries": """
def flaky(state):
    llm.invoke("Try.")
    raise ConnectionError
g.add_node(flaky, retry_policy=RetryPolicy(0, max_attempts=4, jitter=False)).add_edge(START, "flaky")
g.compile().invoke({})
""",
    "subgraph under its parent's limit": f"""{ENDLESS}
g.add_node("sub", sub.with_config(recursion_limit=9)).add_edge(START, "sub")
g.compile().invoke(ASK, {{"recursion_limit": 4}})
""",
    "subgraph under its own limit": f"""{ENDLESS}
g.add_node("sub", sub.with_config(recursion_limit=6)).add_edge(START, "sub").compile().invoke(ASK)
""",
    "graph that a node runs": f"""{ENDLESS}
g.add_node("sub", lambda s, config: sub.invoke(s, config)).add_edge(START, "sub")
g.compile().invoke(ASK, {{"recursion_limit": 5}})
""",
    "functional API": """
del g
@task
def draft(topic):
    return llm.invoke(topic).content
@entrypoint()
def workflow(topic):
    return [draft(topic).result() for _ in range(5)]
workflow.invoke("Go on.", {"recursion_limit": 3})
""",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_bound_holds_and_is_tight(model, shape):
    model.script, source = never_stops, HEAD + SHAPES[shape]
    with contextlib.suppress(GraphRecursionError, ConnectionError):
        load(source)
    grade = grade_of(source)
    assert 0 < model.calls <= grade.calls <= 1.25 * model.calls + 1
    assert model.tokens <= grade.tokens


class Dice:
    """Decides for the routers, so that every run of a graph can be played."""

    def __init__(self, fixed):
        self.fixed, self.asked = fixed, set()

    def roll(self, node):
        decision = (get_config()["metadata"]["langgraph_step"], node)
        self.asked.add(decision)
        return self.fixed.get(decision, False)


def every_run(play):
    pending = [{}]
    while pending:
        dice = Dice(pending.pop())
        yield dice.fixed, play(dice)
        free = sorted(dice.asked - dice.fixed.keys())
        pending += [dice.fixed | dict.fromkeys(free[:i], False) | {free[i]: True} for i in range(len(free))]


def random_graph(seed, keys, cyclic, limit):
    rng = random.Random(seed)
    names = [f"n{i}" for i in range(rng.randint(3, 6))]
    deciders = rng.sample(names, 2)
    code, wires = [], [f"g.add_edge(START, {name!r})" for name in names[: rng.randint(1, 2)]]
    for place, name in enumerate(names):
        later = names if cyclic else names[place + 1 :]

        def way(later=later):
            chosen = rng.sample(later, min(len(later), rng.randint(0, 2)))
            sent = [n for n in later if n not in deciders]
            if sent and rng.random() < 0.2:
                return f"[Send({rng.choice(sent)!r}, {{}}) for _ in range(2)]"
            return repr(chosen[0]) if len(chosen) == 1 else repr(chosen) if chosen else "END"

        key = rng.choice(keys)
        update = repr({key: ["x"] if key == "log" else "x"})
        decision = f"{way()} if state['dice'].roll({name!r}) else {way()}"
        commands = name in deciders and rng.random() < 0.4
        result = f"Command(update={update}, goto={decision})" if commands else update
        code += [
            f"def {name}(state):",
            *["    llm.invoke('Go on.')"] * rng.randint(0, 2),
            f"    return {result}",
        ]
        code.append(f"g.add_node({name}, defer={rng.random() < 0.1})")
        if name in deciders and not commands:
            wires.append(f"g.add_conditional_edges({name!r}, lambda state: {decision})")
        edges = rng.sample(later, min(len(later), rng.choice([0, 0, 1] if name in deciders else [1, 1, 2])))
        wires += [f"g.add_edge({name!r}, {target!r})" for target in edges]
    if rng.random() < 0.4:
        *sources, target = sorted(rng.sample(names, 3))
        wires.append(f"g.add_edge({sources!r}, {target!r})")
    run = f"def run(dice):\n    g.compile().invoke({{'dice': dice}}, {{'recursion_limit': {limit}}})"
    return "\n".join([HEAD, *code, *wires, run])


def offline(module):
    """Lets every run be played quickly. Returns the list that collects the calls."""
    calls = []
    module["run"].__globals__["llm"] = RunnableLambda(lambda text: calls.append(text) or AIMessage("x"))
    return calls


@pytest.mark.parametrize("seed", range(40))
def test_random_graphs_stay_within_the_bound(model, seed):
    source = random_graph(seed, ["log"], cyclic=seed % 4 > 0, limit=3 + seed % 3)
    module = load(source)
    calls = offline(module)

    def play(dice):
        calls.clear()
        with contextlib.suppress(GraphRecursionError):
            module["run"](dice)
        return len(calls)

    worst, _ = max(every_run(play), key=lambda run: run[1])
    module["run"].__globals__["llm"] = module["llm"]
    with contextlib.suppress(GraphRecursionError):
        module["run"](Dice(worst))
    grade = grade_of(source)
    assert model.calls <= grade.calls <= 1.25 * model.calls + 1
    assert model.tokens <= grade.tokens


@pytest.mark.parametrize("seed", range(100, 140))
def test_parallel_conflicts_agree_with_langgraph(model, seed):
    source = random_graph(seed, ["a", "b", "log"], cyclic=False, limit=20)
    module = load(source)
    offline(module)

    def clashes(dice):
        try:
            module["run"](dice)
        except InvalidUpdateError:
            return True
        return False

    found = [f for f in lint(source).findings if f.rule == "PAR"]
    assert bool(found) == any(clashed for _, clashed in every_run(clashes))


def one_node(body, *inputs):
    runs = "".join(f"result = graph.invoke({given})\n" for given in inputs)
    wiring = 'graph = g.add_node(work).add_edge(START, "work").compile()'
    return f"{HEAD}def work(state):\n    {body}\n{wiring}\n{runs}"


@pytest.mark.parametrize(
    ("body", "raises"),
    [
        ('return {"n": state["n"] + 1}', True),
        ('state.update(n=state["n"] + 1); return state', True),
        ('state.setdefault("n", 0); return {"n": state["n"] + 1}', False),
        ('state.update(n=0); return {"n": state["n"] + 1}', False),
        ('return {"n": state["total"] + 1}', False),
    ],
)
@pytest.mark.parametrize("inputs", [['{"a": "x"}'], ['{"n": 1}', '{"a": "x"}'], ['{"n": 1}', "{}"]])
def test_an_input_that_lacks_a_key_is_an_error_where_it_raises(model, body, raises, inputs):
    source = one_node(body, *inputs)
    with pytest.raises(KeyError) if raises else contextlib.nullcontext():
        load(source)
    assert len([f for f in lint(source).findings if f.rule in ("ORDER", "T-COMPOSE")]) == raises


@pytest.mark.parametrize(
    "body", ['state["dicee"] = 1; return state', 'return {"dice": state.get("dicee", 0)}']
)
def test_a_key_that_no_schema_has_is_neither_given_nor_kept(model, body):
    source = one_node(body, '{"dice": 0, "dicee": 1}')
    result = load(source)["result"]
    assert result["dice"] == 0 and "dicee" not in result
    assert [f.rule for f in lint(source).findings].count("KEY") == 1
