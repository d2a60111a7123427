"""One source, linted and really run against a model that never stops."""

import pytest

from lambdagent_lint import compute_grade, lint_paths
from tests.frameworks.scripted_model import never_stops

pytestmark = pytest.mark.filterwarnings("ignore")

HEAD = """
import asyncio
from google.adk import Agent, Event, Workflow
from google.adk.agents import BaseAgent, LoopAgent, ParallelAgent, RunConfig, SequentialAgent
from google.adk.agents.invocation_context import LlmCallsLimitExceededError
from google.adk.runners import InMemoryRunner
from google.adk.tools import AgentTool
from google.adk.workflow import JoinNode

def look(query: str) -> str:
    return "nothing"

def make(name, **settings):
    return Agent(name=name, instruction="Help.", model="openai/gpt-4o-mini", **settings)

ONE_WAY = {"disallow_transfer_to_parent": True, "disallow_transfer_to_peers": True}
"""
RUN = """
try:
    asyncio.run(InMemoryRunner(root).run_debug("Hi", quiet=True, run_config=RunConfig(max_llm_calls=%d)))
except* LlmCallsLimitExceededError:
    pass
"""
SHAPES = {
    "alone": 'root = make("a")',
    "tool loop": 'root = make("a", tools=[look])',
    "transfer cycle": 'root = make("a", sub_agents=[make("b")])',
    "one-way transfers": """
root = make("a", sub_agents=[make("b", sub_agents=[make("c", **ONE_WAY)], **ONE_WAY)])""",
    "transfer to a sequence": """
root = make("a", sub_agents=[SequentialAgent(name="row", sub_agents=[make("b"), make("c")])])""",
    "counted loop": """
both = ParallelAgent(name="both", sub_agents=[make("a"), make("b")])
root = LoopAgent(name="again", sub_agents=[both, make("c")], max_iterations=3)""",
    "open loop": 'root = LoopAgent(name="again", sub_agents=[make("a"), make("b")])',
    "agent tool": """
row = SequentialAgent(name="row", sub_agents=[make(name) for name in ("b", "c", "d")])
root = make("a", tools=[AgentTool(row)])""",
    "agent tool that ends the turn": """
row = SequentialAgent(name="row", sub_agents=[make("b"), make("c")])
root = make("a", tools=[AgentTool(row, skip_summarization=True)])""",
    "single-turn sub-agent": 'root = make("a", sub_agents=[make("b", mode="single_turn")])',
    "custom agent": """
class Twice(BaseAgent):
    worker: Agent
    async def _run_async_impl(self, ctx):
        for _ in range(2):
            async for event in self.worker.run_async(ctx):
                yield event
root = Twice(name="twice", worker=make("a"))""",
    "join": """
root = Workflow(name="w", edges=[("START", (make("a"), make("b")), JoinNode(name="j"), make("c"))])""",
    "fan-in": """
def done(node_input): ...
root = Workflow(name="w", edges=[("START", (make("a"), make("b")), make("c"), done)])""",
    "parallel worker": """
def topics(node_input):
    return ["tides", "winds", "waves"]
root = Workflow(name="w", edges=[("START", topics, make("a", parallel_worker=True))])""",
    "custom agent over its sub-agents": """
class Each(BaseAgent):
    async def _run_async_impl(self, ctx):
        for agent in self.sub_agents:
            async for event in agent.run_async(ctx):
                yield event
root = Each(name="each", sub_agents=[make("a"), make("b")])""",
    "routed cycle": """
a = make("a")
def judge(node_input: str):
    return Event(route="again" if "working" in node_input else "done")
root = Workflow(name="w", edges=[("START", a, judge, {"again": a, "done": make("b")})])""",
    "counter in the context": """
a = make("a")
def judge(ctx):
    ctx.state["rounds"] = rounds = ctx.state.get("rounds", 0) + 1
    if rounds < 3:
        ctx.route = "again"
    else:
        ctx.route = "done"
root = Workflow(name="w", edges=[("START", a, judge, {"again": a, "done": make("b")})])""",
    "counter in a parameter": """
a = make("a")
def judge(rounds: int = 0):
    yield Event(state={"rounds": rounds + 1}, route="done" if rounds >= 4 else "again")
root = Workflow(name="w", edges=[("START", a, judge, {"again": a, "done": make("b")})])""",
    "nodes that a node runs": """
from google.adk.workflow import node
a = make("a")
@node(rerun_on_resume=True)
async def both(ctx):
    await ctx.run_node(a, "Draft.")
    await ctx.run_node(SequentialAgent(name="row", sub_agents=[make("b"), make("c")]), "Edit.")
root = Workflow(name="w", edges=[("START", both)])""",
}


@pytest.mark.parametrize("limit", [4, 12])
@pytest.mark.parametrize("shape", SHAPES)
def test_bound_holds_and_is_tight(shape, limit, model, execute):
    model.script = never_stops
    execute({"main.py": HEAD + SHAPES[shape] + RUN % limit})
    report = lint_paths(["main.py"])
    assert not report.failures
    [pipeline] = report.pipelines
    grade = compute_grade(pipeline.term)
    assert model.calls <= grade.calls <= 1.25 * model.calls + 1
    assert model.tokens <= grade.tokens
