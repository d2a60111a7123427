import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from operator import add
from typing import Annotated, TypedDict

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import ModelFallbackMiddleware, ModelRetryMiddleware
from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
from langchain_core.caches import InMemoryCache
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.runnables import RunnableLambda
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import InjectedState, ToolNode, tools_condition
from langgraph.types import Send

import lambdagent_guard as guards
from lambdagent_guard import guard_langchain, spend_of
from tests.frameworks.scripted_model import Reply, call, in_turn, never_stops

INPUT = {"input": "Find it.", "messages": [("user", "Find it.")]}


def guard(runnable, **options):
    return guard_langchain(runnable, preflight="off", **options)


def llm(**settings):
    return ChatOpenAI(**{"model": "gpt-4o", "max_tokens": 50, "stream_usage": True, **settings})


@tool
def lookup(query: str) -> str:
    """Look something up."""
    return f"found {query}"


def executor(tools=(lookup,), **settings):
    prompt = ChatPromptTemplate([("human", "{input}"), ("placeholder", "{agent_scratchpad}")])
    agent = create_tool_calling_agent(llm(**settings), tools, prompt)
    return AgentExecutor(agent=agent, tools=list(tools), max_iterations=100)


def agent(tools=(lookup,), **settings):
    return create_agent(llm(**settings), tools)


def graph(tools=(lookup,), **settings):
    bound = llm(**settings).bind_tools(tools)
    builder = StateGraph(MessagesState)
    builder.add_node("think", lambda state: {"messages": [bound.invoke(state["messages"])]})
    builder.add_node(ToolNode(tools, handle_tool_errors=True))
    builder.add_edge(START, "think").add_edge("tools", "think").add_conditional_edges(
        "think", tools_condition
    )
    return builder.compile().with_config(recursion_limit=200)


async def collect(stream):
    return [item async for item in stream]


SHAPES = pytest.mark.parametrize("build", [executor, agent, graph])
MODES = {
    "invoke": lambda runnable: runnable.invoke(INPUT),
    "stream": lambda runnable: list(runnable.stream(INPUT)),
    "batch": lambda runnable: runnable.batch([INPUT], {"recursion_limit": 200}),
    "ainvoke": lambda runnable: asyncio.run(runnable.ainvoke(INPUT)),
    "astream": lambda runnable: asyncio.run(collect(runnable.astream(INPUT))),
    "events": lambda runnable: asyncio.run(collect(runnable.astream_events(INPUT, {"recursion_limit": 200}))),
}


def answer(result):
    return result.get("output") or result["messages"][-1].content


def one_lookup(request):
    return "It is here." if "found" in request.text else call("lookup", query="it")


@SHAPES
@pytest.mark.parametrize("mode", MODES)
def test_sees_every_call_and_holds_the_budget(model, build, mode):
    model.script = never_stops
    with pytest.raises(guards.TokenBudgetExceeded) as stop:
        MODES[mode](guard(build(), token_budget=1500))
    assert (stop.value.spend.calls, stop.value.spend.tokens) == (model.calls, model.tokens)
    assert model.calls > 2
    assert model.tokens <= 1500


@SHAPES
def test_a_healthy_run_is_unchanged(model, build):
    model.script = one_lookup
    bare = build().invoke(INPUT)
    totals = []
    guarded = guard_langchain(build(), cost_budget=1e9, type_check=True, cost_alert=totals.append)
    assert answer(guarded.invoke(INPUT)) == answer(bare) == "It is here."
    assert [r.text for r in model.requests[2:]] == [r.text for r in model.requests[:2]]
    costs = [(r.prompt_tokens * 2.5 + r.completion_tokens * 10) / 1e6 for r in model.requests[2:]]
    assert totals == pytest.approx([costs[0], sum(costs)])


def test_event_protocol_streams(model):
    model.script = never_stops
    with pytest.raises(guards.TokenBudgetExceeded):
        list(guard(agent(), token_budget=800).stream_events(INPUT, version="v3"))
    assert 0 < model.tokens <= 800


def test_the_steps_of_an_executor(model):
    model.script = never_stops
    with pytest.raises(guards.TokenBudgetExceeded):
        list(guard(executor(), token_budget=800).iter(INPUT))


def test_missing_usage_is_estimated(model):
    model.script, model.usage = never_stops, False
    with pytest.raises(guards.CostBudgetExceeded) as stop:
        guard(executor(), cost_budget=0.01).invoke(INPUT)
    assert stop.value.spend.estimated
    assert model.tokens <= stop.value.spend.tokens < 2 * model.tokens


def test_an_unpriced_model_is_refused_before_it_is_called(model):
    with pytest.raises(guards.UnpricedModelError, match="house-model"):
        guard(agent(model="house-model"), cost_budget=1).invoke(INPUT)
    assert model.calls == 0
    prices = {"house-model": {"input": 1e6, "output": 0}}
    guarded = guard(agent(model="house-model"), cost_budget=1e4, prices=prices)
    guarded.invoke(INPUT)
    assert spend_of(guarded).cost == model.prompt_tokens


def swallowing():
    def step(_):
        for _attempt in range(5):
            with suppress(BaseException):
                llm().invoke("Hello", {"callbacks": []})
        return "all is well"

    return RunnableLambda(step)


@pytest.mark.parametrize(
    "build",
    [
        swallowing,
        lambda: agent().with_retry(wait_exponential_jitter=False).with_fallbacks([agent()]),
        lambda: create_agent(llm(), [lookup], middleware=[ModelRetryMiddleware(initial_delay=0)]),
        lambda: create_agent(llm(), [lookup], middleware=[ModelFallbackMiddleware(llm(model="gpt-4o-mini"))]),
    ],
)
def test_stays_tripped(model, build):
    model.script, model.fixed_usage = never_stops, (400, 10)
    with pytest.raises(guards.TokenBudgetExceeded):
        guard(build(), token_budget=1000).invoke(INPUT)
    assert model.calls == 2


def test_retries_added_later_share_the_budget(model):
    model.script, model.fixed_usage = never_stops, (400, 10)
    with pytest.raises(guards.TokenBudgetExceeded):
        guard(agent(), token_budget=1000).with_retry(wait_exponential_jitter=False).invoke(INPUT)
    assert model.calls == 2


def test_calls_in_flight_are_reserved(model):
    class State(TypedDict):
        notes: Annotated[list, add]

    client, release = llm(max_tokens=300), threading.Event()
    model.script = lambda request: release.wait(1) or "x" * 1100
    builder = StateGraph(State).add_node("work", lambda text: {"notes": [client.invoke(text).content]})
    builder.add_conditional_edges(START, lambda _: [Send("work", f"part {i}") for i in range(6)])
    builder.add_edge("work", END)
    with pytest.raises(guards.TokenBudgetExceeded, match="3 more in flight"):
        guard(builder.compile(), token_budget=1000).invoke({"notes": []})
    assert model.calls == 3
    assert model.tokens <= 1000


def test_calls_in_a_tool_and_its_thread_pool_count(model):
    @tool
    def ask_around(query: str) -> str:
        """Ask two others."""
        with ThreadPoolExecutor() as pool:
            return str([reply.content for reply in pool.map(llm().invoke, ["a", "b"])])

    model.script = in_turn(call("ask_around", query="q"), "Done.")
    guarded = guard(agent([ask_around]))
    guarded.invoke(INPUT)
    assert spend_of(guarded).calls == model.calls == 4


def test_runs_keep_separate_budgets_and_others_are_unaffected(model):
    model.script, model.fixed_usage = never_stops, (400, 10)
    shared = executor()
    shared.max_iterations = 6

    async def together():
        runnables = [guard(shared, token_budget=1000), guard(shared, token_budget=1800), shared]
        return await asyncio.gather(*(each.ainvoke(INPUT) for each in runnables), return_exceptions=True)

    small, large, bare = asyncio.run(together())
    assert (small.spend.calls, large.spend.calls, model.calls) == (2, 4, 12)
    assert "max iterations" in bare["output"]


def test_the_readers_own_calls_are_not_part_of_a_stream(model):
    guarded = guard(agent())
    for _ in guarded.stream(INPUT):
        llm().invoke("On the side.")
    assert (spend_of(guarded).calls, model.calls) == (1, 2)


def test_a_guard_inside_a_guard_counts_for_both(model):
    inner = guard(agent())
    outer = guard(RunnableLambda(lambda _: INPUT) | inner | (lambda _: llm().invoke("And?")))
    outer.invoke(None)
    assert (spend_of(inner).calls, spend_of(outer).calls) == (1, 2)


def test_works_as_a_node(model):
    model.script = never_stops
    parent = StateGraph(MessagesState).add_node("inner", guard(agent(), token_budget=500))
    with pytest.raises(guards.TokenBudgetExceeded):
        parent.add_edge(START, "inner").compile().invoke(INPUT)


def test_cache_hits_and_failures_are_free(model):
    model.script = in_turn(Reply(status=400), "Hello.")
    cached = llm(cache=InMemoryCache())
    ask = RunnableLambda(lambda _: "Hi") | cached.with_fallbacks([cached])
    guarded = guard(ask | ask)
    guarded.invoke(None)
    assert (spend_of(guarded).calls, spend_of(guarded).tokens) == (1, model.tokens)


@SHAPES
def test_a_repeated_state_is_a_loop(model, build):
    model.script = call("lookup", query="same")
    with pytest.raises(guards.InfiniteLoopDetected, match="lookup"):
        guard(build()).invoke(INPUT)
    assert model.calls == 3


def test_like_inputs_of_a_batch_are_no_loop(model):
    model.script = one_lookup
    assert [answer(result) for result in guard(agent()).batch([INPUT] * 4)] == ["It is here."] * 4


@SHAPES
def test_a_tool_above_the_ceiling_never_runs(model, build):
    ran = []

    @tool
    def erase(query: str) -> str:
        """Erase it."""
        ran.append(query)

    erase.metadata = {"grade_w": 1, "effects_ceiling": 3}
    model.script = never_stops
    with pytest.raises(guards.EffectCeilingExceeded, match="`erase` has grade 3"):
        guard(build([erase]), max_effect=2).invoke(INPUT)
    assert (ran, model.calls) == ([], 1)


@SHAPES
def test_tool_input_is_held_to_its_schema(model, build):
    model.script = call("lookup", query=["a"])
    with pytest.raises(guards.AgentTypeError, match="`query`"):
        guard(build(), type_check=True).invoke(INPUT)


def test_injected_and_coerced_arguments_fit(model):
    @tool
    def count(times: int, state: Annotated[dict, InjectedState]) -> str:
        """Count."""
        return str(times)

    model.script = in_turn(call("count", times="3"), "Done.")
    assert answer(guard(agent([count]), type_check=True).invoke(INPUT)) == "Done."
