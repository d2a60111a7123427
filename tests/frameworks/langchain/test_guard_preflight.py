from typing import TypedDict

import pytest
from langchain.agents import create_agent
from langchain_core.prompts import ChatPromptTemplate
from langgraph.graph import START, StateGraph

import lambdagent_guard as guards
from lambdagent_guard import guard_langchain
from tests.frameworks.langchain.test_guard import INPUT, executor, graph, llm, lookup
from tests.frameworks.scripted_model import never_stops


class State(TypedDict):
    notes: str


def north(state):
    return {"notes": "north"}


def south(state):
    return {"notes": "south"}


def two_nodes(*edges):
    builder = StateGraph(State).add_node(north).add_node(south).add_edge(START, "north")
    for edge in edges:
        builder.add_edge(*edge)
    return builder.compile()


def test_parallel_writers(model):
    with pytest.raises(guards.StoreConflictError, match="notes"):
        guard_langchain(two_nodes((START, "south")))


def test_a_cycle_with_no_way_out(model):
    with pytest.raises(guards.UnboundedLoopError, match="north"):
        guard_langchain(two_nodes(("north", "south"), ("south", "north")))


def test_a_prompt_that_is_fed_a_message(model):
    chain = llm() | ChatPromptTemplate.from_template("{topic} for {reader}")
    with pytest.raises(guards.AgentTypeError):
        guard_langchain(chain, type_check=True)


@pytest.mark.parametrize("build", [executor, graph])
def test_the_users_bound_allows_too_much(model, build):
    with pytest.raises(guards.CostBudgetExceeded) as refusal:
        guard_langchain(build(), cost_budget=0.01)
    assert refusal.value.breakdown


def test_a_default_bound_warns_and_the_budget_holds(model):
    model.script = never_stops
    with pytest.warns(guards.GuardWarning, match="default bounds"):
        guarded = guard_langchain(create_agent(llm(), [lookup]), token_budget=1500)
    with pytest.raises(guards.TokenBudgetExceeded):
        guarded.invoke(INPUT)
    assert 0 < model.tokens <= 1500
