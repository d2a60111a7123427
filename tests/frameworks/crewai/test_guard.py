import asyncio

import pytest
from crewai import LLM, Agent, Crew, Flow, Process, Task
from crewai.flow import listen, start
from crewai.hooks.dispatch import clear_all
from crewai.tools import BaseTool, tool
from pydantic import BaseModel

import lambdagent_guard as guards
from lambdagent_guard import guard_crewai, spend_of
from tests.frameworks.scripted_model import call, in_turn, never_stops


def guard(crew, **options):
    return guard_crewai(crew, preflight="off", **options)


@tool
def lookup(query: str) -> str:
    """Look something up."""
    return f"found {query}"


def llm():
    return LLM(model="gpt-4o", max_tokens=50)


def agent(role="scout", tools=(lookup,), **settings):
    return Agent(role=role, goal="Find it", backstory="Keen", tools=list(tools), llm=llm(), **settings)


def task(owner=None, **settings):
    return Task(description="Find it.", expected_output="A place", agent=owner, **settings)


def crew(tools=(lookup,), **settings):
    scout = agent(tools=tools)
    return Crew(agents=[scout], tasks=[task(scout)], **settings)


def one_lookup(request):
    return "It is here." if "found" in request.text else call("lookup", query="it")


def delegating(request):
    if "delegate_work_to_coworker" in request.tools:
        return call("delegate_work_to_coworker", task=f"Part {request.number}", context="", coworker="scout")
    return never_stops(request)


def hierarchy():
    return Crew(agents=[agent()], tasks=[task()], process=Process.hierarchical, manager_llm=llm())


def overlapping():
    agents = [agent(role) for role in ("north", "south", "chief")]
    return Crew(agents=agents, tasks=[task(a, async_execution=a.role != "chief") for a in agents])


class Research(Flow):
    @start()
    def ask(self):
        return llm().call("Where?")

    @listen(ask)
    def search(self):
        return crew().kickoff()


async def read_async(guarded):
    return [chunk async for chunk in await guarded.akickoff()]


RUNS = {
    "kickoff": (crew, lambda guarded: guarded.kickoff()),
    "kickoff_async": (crew, lambda guarded: asyncio.run(guarded.kickoff_async())),
    "akickoff": (crew, lambda guarded: asyncio.run(guarded.akickoff())),
    "for_each": (crew, lambda guarded: guarded.kickoff_for_each([{"a": 1}, {"a": 2}])),
    "copy": (crew, lambda guarded: guarded.copy().kickoff()),
    "stream": (lambda: crew(stream=True), lambda guarded: list(guarded.kickoff())),
    "async stream": (lambda: crew(stream=True), lambda guarded: asyncio.run(read_async(guarded))),
    "delegation": (hierarchy, lambda guarded: guarded.kickoff()),
    "flow": (Research, lambda guarded: guarded.kickoff()),
    "agent": (agent, lambda guarded: guarded.kickoff("Find it.")),
}


@pytest.mark.parametrize("name", RUNS)
def test_sees_every_call_and_holds_the_budget(model, name):
    model.script = delegating
    build, run = RUNS[name]
    with pytest.raises(guards.TokenBudgetExceeded) as stop:
        run(guard(build(), token_budget=3000))
    assert (stop.value.spend.calls, stop.value.spend.tokens) == (model.calls, model.tokens)
    assert model.calls > 2
    assert model.tokens <= 3000


def test_overlapping_tasks_share_the_budget(model):
    model.script = never_stops
    with pytest.raises(guards.CostBudgetExceeded):
        guard(overlapping(), cost_budget=0.01).kickoff()
    assert 0.005 < (model.prompt_tokens * 2.5 + model.completion_tokens * 10) / 1e6 <= 0.01


def test_a_healthy_run_is_unchanged(model):
    model.script = one_lookup
    bare = crew().kickoff()
    totals = []
    guarded = guard_crewai(crew(), cost_budget=100, type_check=True, cost_alert=totals.append)
    assert guarded.kickoff().raw == bare.raw == "It is here."
    assert model.requests[0].body == model.requests[2].body
    assert len(totals) == 2
    assert totals[-1] == spend_of(guarded).cost


def test_sees_the_repeat_of_an_empty_reply_and_structured_output(model):
    class Place(BaseModel):
        name: str

    model.script = in_turn("", "Over there.", '{"name": "there"}')
    scout = agent()
    guarded = guard(Crew(agents=[scout], tasks=[task(scout, output_pydantic=Place)]))
    assert guarded.kickoff().pydantic == Place(name="there")
    assert (spend_of(guarded).calls, spend_of(guarded).tokens) == (model.calls, model.tokens)


def test_missing_usage_is_estimated(model):
    model.script, model.usage = never_stops, False
    with pytest.raises(guards.TokenBudgetExceeded) as stop:
        guard(crew(), token_budget=3000).kickoff()
    assert stop.value.spend.estimated
    assert model.tokens <= 3000


def test_runs_keep_separate_budgets_and_others_are_unaffected(model):
    model.script, model.fixed_usage = never_stops, (1000, 10)
    scout = agent(max_iter=5)
    crews = [guard(crew(), token_budget=2600), guard(crew(), token_budget=4800)]
    crews.append(Crew(agents=[scout], tasks=[task(scout)]))

    async def together():
        return await asyncio.gather(*(each.kickoff_async() for each in crews), return_exceptions=True)

    small, large, bare = asyncio.run(together())
    assert (small.spend.calls, large.spend.calls, model.calls) == (2, 4, 12)
    assert bare.raw


def test_a_repeated_state_is_a_loop(model):
    model.script = call("lookup", query="same")
    with pytest.raises(guards.InfiniteLoopDetected, match="lookup"):
        guard(crew()).kickoff()
    assert model.calls == 3


def test_tasks_that_use_a_tool_alike_are_no_loop(model):
    model.script = one_lookup
    assert len(guard(crew()).kickoff_for_each([{"a": 1}] * 4)) == 4


class Erase(BaseTool):
    name: str = "Erase it"
    description: str = "Erase it."
    grade_w: int = 3

    def _run(self, query: str) -> str:
        pytest.exit("the tool ran")


def test_a_tool_above_the_ceiling_never_runs(model):
    model.script = never_stops
    guarded = guard(crew([Erase()]), max_effect=2)
    clear_all()
    with pytest.raises(guards.EffectCeilingExceeded, match="`Erase it` has grade 3"):
        guarded.kickoff()
    assert model.calls == 1


def test_delegation_is_graded_by_the_tools_behind_it(model):
    model.script = delegating
    with pytest.raises(guards.EffectCeilingExceeded, match="`lookup` has no grade"):
        guard(hierarchy(), max_effect=1).kickoff()
    assert model.calls == 2


def test_tool_input_is_held_to_its_schema(model):
    model.script = call("lookup", query=["a"])
    with pytest.raises(guards.AgentTypeError, match="`query`"):
        guard(crew(), type_check=True).kickoff()
