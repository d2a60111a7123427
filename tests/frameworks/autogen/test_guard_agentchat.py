import asyncio

import pytest
from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.conditions import TextMentionTermination
from autogen_agentchat.teams import RoundRobinGroupChat, SelectorGroupChat, Swarm
from autogen_agentchat.tools import AgentTool
from autogen_core import SingleThreadedAgentRuntime
from autogen_ext.models.cache import ChatCompletionCache
from autogen_ext.models.openai import OpenAIChatCompletionClient

import lambdagent_guard as guards
from lambdagent_guard import guard_autogen, spend_of
from tests.frameworks.scripted_model import call, in_turn, never_stops


def guard(team, **options):
    return guard_autogen(team, preflight="off", **options)


def client(**settings):
    return OpenAIChatCompletionClient(model="gpt-4o", max_tokens=50, **settings)


def lookup(query: str) -> str:
    """Look something up."""
    return f"found {query}"


def agent(name="scout", model_client=None, **settings):
    return AssistantAgent(name, model_client or client(), **{"tools": [lookup], **settings})


def round_robin(**settings):
    return RoundRobinGroupChat([agent("scout"), agent("critic")], **{"max_turns": 50, **settings})


def streaming():
    usage = client(stream_options={"include_usage": True})
    return RoundRobinGroupChat([agent(model_client=usage, model_client_stream=True)], max_turns=50)


BUILDS = {
    "agent": lambda: agent(max_tool_iterations=50),
    "round robin": round_robin,
    "selector": lambda: SelectorGroupChat([agent(name) for name in "abc"], client(), max_turns=50),
    "streaming": streaming,
    "cached": lambda: agent(model_client=ChatCompletionCache(client()), max_tool_iterations=50),
    "agent as a tool": lambda: agent(tools=[AgentTool(agent("inner", max_tool_iterations=50))]),
}


def run(team):
    return asyncio.run(team.run(task="Go."))


def run_stream(team):
    async def read():
        return [item async for item in team.run_stream(task="Go.")]

    return asyncio.run(read())


@pytest.mark.parametrize("name", BUILDS)
@pytest.mark.parametrize("start", [run, run_stream])
def test_sees_every_call_and_holds_the_budget(model, name, start):
    model.script = never_stops
    with pytest.raises(guards.TokenBudgetExceeded) as stop:
        start(guard(BUILDS[name](), token_budget=2000))
    assert (stop.value.spend.calls, stop.value.spend.tokens) == (model.calls, model.tokens)
    assert model.calls > 2
    assert model.tokens <= 2000


def test_a_healthy_run_is_unchanged(model):
    model.script = lambda request: "TERMINATE" if "found" in request.text else call("lookup", query="it")
    bare = run(round_robin(termination_condition=TextMentionTermination("TERMINATE")))
    team = round_robin(termination_condition=TextMentionTermination("TERMINATE"))
    result = run(guard_autogen(team, cost_budget=1000, type_check=True))
    assert [type(message) for message in result.messages] == [type(message) for message in bare.messages]
    assert (result.stop_reason, result.messages[-1].content) == (bare.stop_reason, "TERMINATE")


def test_a_stream_with_no_usage_is_estimated(model):
    model.script = never_stops
    with pytest.raises(guards.TokenBudgetExceeded) as stop:
        run(guard(agent(model_client_stream=True, max_tool_iterations=50), token_budget=2000))
    assert stop.value.spend.estimated
    assert model.tokens <= 2000


def test_runs_keep_separate_budgets_and_others_are_unaffected(model):
    model.script, model.fixed_usage = never_stops, (1000, 10)
    shared = client()
    small, large, bare = (RoundRobinGroupChat([agent(model_client=shared)], max_turns=6) for _ in range(3))
    teams = [guard(small, token_budget=2600), guard(large, token_budget=4800), bare]

    async def together():
        return await asyncio.gather(*(team.run(task="Go.") for team in teams), return_exceptions=True)

    small, large, bare = asyncio.run(together())
    assert (small.spend.calls, large.spend.calls, model.calls) == (2, 4, 12)
    assert "Maximum number of turns" in bare.stop_reason


def test_a_guarded_agent_can_join_a_team(model):
    member = guard(agent())
    run(RoundRobinGroupChat([member], max_turns=1))
    assert spend_of(member).calls == 1


@pytest.mark.parametrize(("script", "why"), [(call("lookup", query="same"), "lookup"), (" ", "blank")])
def test_a_run_that_goes_nowhere_is_stopped(model, script, why):
    model.script = script
    with pytest.raises(guards.InfiniteLoopDetected, match=why):
        run(guard(round_robin()))
    assert model.calls == 3


def test_a_loose_terminate_ends_the_run(model):
    model.script = in_turn("do not terminate yet", "Done. Terminate", "Too late.")
    team = round_robin(termination_condition=TextMentionTermination("TERMINATE"))
    assert run(guard(team, terminate_robustness=True)).messages[-1].content == "Done. Terminate"


def test_tools_are_held_to_their_grade_and_schema(model):
    model.script = call("lookup", query=["a"])
    with pytest.raises(guards.EffectCeilingExceeded, match="no grade"):
        run(guard(round_robin(), max_effect=2))
    with pytest.raises(guards.AgentTypeError, match="`query`"):
        run(guard(round_robin(), type_check=True))


def test_handoffs_are_neither_effects_nor_repeats(model):
    model.script = lambda request: (
        call(next(iter(request.tools))) if request.number % 2 else f"{request.number}"
    )
    swarm = Swarm([agent("a", tools=[], handoffs=["b"]), agent("b", tools=[], handoffs=["a"])], max_turns=12)
    assert "Maximum number of turns" in run(guard(swarm, max_effect=0)).stop_reason


def test_a_team_on_a_runtime_of_its_own_is_refused(model):
    with pytest.raises(guards.GuardError, match="runtime"):
        guard(round_robin(runtime=SingleThreadedAgentRuntime()))
