"""The numbers of calls that the real frameworks make, from terms that describe them."""

import pytest

from lambdagent_lint.analysis.cost import compute_grade
from lambdagent_lint.model import Agent, Parallel, Team, default
from tests.analysis.cost.terms import (
    agent,
    bound,
    call,
    chain,
    graph,
    loop,
    make,
    outcome,
    retry,
    send,
    tool,
)


def crew_agent(max_iter, peer=None, **fields):
    return agent(max_iter, peer, closing_calls=1, **fields)


def team(order, members, *bounds, **fields):
    return make(Team, order=order, members=members, bounds=list(bounds), **fields)


def two_agents(sender, s, r, t=None):
    limits = bound(s, scale=2, offset=1), bound(r, scale=2), bound(t, scale=2, offset=-1)
    return team("round_robin", [call(), sender], *limits)


def selector():
    return call("selector", guards=[retry(2)])


def tool_loop(limit, body=None):
    nodes = {"model": body or call(), "tools": None}
    return graph(nodes, "^>model tools>model", {"model": [outcome("tools"), outcome()]}, limit)


def revision(rounds, limit=10_007):
    routes = {"b": [outcome("a", at_most=bound(rounds, offset=-1)), outcome("end")]}
    return graph({"a": call(), "b": call(), "end": None}, "^>a a>b", routes, limit)


def run(limit, term):
    return chain(term, bounds=[bound(limit, "calls")])


def calls(*names):
    return {name: call(name) for name in names}


PROXY = make(Agent, "proxy")
RING = [call(name, handoffs=[peer]) for name, peer in ("ab", "bc", "ca")]

FORMULAS = {
    "crew of two tasks": (chain(crew_agent(4), crew_agent(25)), 31),
    "delegation": (crew_agent(3, crew_agent(2)), 13),
    "manager": (crew_agent(25, crew_agent(2)), 101),
    "two guardrails": (chain(crew_agent(3), guards=[retry(3), retry(3)]), 28),
    "string guardrail": (chain(crew_agent(3), guards=[retry(3, check=call())]), 20),
    "retry that is not counted": (crew_agent(3, guards=[retry(2, counted=False)]), 4),
    "planning": (chain(crew_agent(3), overhead=[call()]), 5),
    "flow cycle": (
        graph(
            {"a": agent(10), "end": agent(50)},
            "^>a",
            {"a": [outcome("a"), outcome("end")]},
            schedule="event",
            bounds=[bound(100, "visits")],
        ),
        1050,
    ),
    "flow cycle with no router": (
        graph(calls(*"ab"), "^>a a>b b>a", schedule="event", plain_cycles="once"),
        2,
    ),
    "event fan-in": (graph(calls(*"abc"), "^>a ^>b a>c b>c", schedule="event"), 4),
    "event join": (graph(calls(*"abc"), "^>a ^>b a,b>c", schedule="event"), 3),
    **{f"tool loop in {n} supersteps": (tool_loop(n), (n + 1) // 2) for n in (9, 10, 25, 10_007, 10**9)},
    "cycle of two calls": (graph(calls(*"ab"), "^>a a>b b>a", limit=10_007), 10_007),
    "parallel nodes": (graph(calls(*"abcd"), "^>a a>b a>c a>d b,c,d>a", limit=10), 20),
    "sends": (graph({"a": None, "b": call()}, "^>a", {"a": [outcome(send("b", 50))]}, 3), 50),
    "uneven join by plain edges": (graph(calls(*"abcj"), "^>a ^>b b>c a>j c>j", limit=25), 5),
    "deferred join": (graph(calls(*"abcj"), "^>a ^>b b>c a>j c>j", limit=25, deferred="j"), 4),
    "counter": (revision(4), 8),
    "high counter": (revision(1000), 2000),
    "counter with no limit": (revision(10**9, None), 2 * 10**9),
    "counter above the limit": (revision(1000, 25), 25),
    "subgraph": (tool_loop(10, tool_loop(6)), 15),
    "pre-model hook": (agent(bound(25, offset=-1, divisor=3)), 8),
    "call limit middleware": (agent([bound(30), bound(40, offset=-1, divisor=4)]), 10),
    "executor that never runs": (agent(-1), 0),
    "two agents": (two_agents(call(), 100, 100), 200),
    "proxy with 3 replies": (two_agents(PROXY, 3, 100), 4),
    "two agents, 4 turns": (two_agents(call(), 100, 100, 4), 7),
    "round robin with a proxy": (team("round_robin", [call(), call(), PROXY], bound(10, offset=-1)), 6),
    "auto group": (team("any", [call(), PROXY], bound(8, offset=-1), selector=selector()), 28),
    "round robin with tools": (team("round_robin", [crew_agent(3), call()], bound(7, offset=-1)), 15),
    "one selection": (team("any", [call(), call()], bound(4), selector=selector(), selections=1), 7),
    "agent as a tool": (agent(4, agent(3, agent(2))), 40),
    "tool that ends the run": (call(tools=[tool(agent(10), ends_run=True)]), 11),
    "ring of handoffs": (team("handoff", RING, bound(10), overhead=[call()]), 11),
    "acyclic handoffs": (team("handoff", [*RING[:2], call("c")]), 3),
    "tool behind a handoff": (
        team("handoff", [RING[0], call("b", tools=[tool(agent(3))])], bound(5), stays={"b"}),
        17,
    ),
    "shared call limit": (run(default(500), loop(3, agent([]))), 500),
    "call limit that is not reached": (
        run(
            500,
            chain(call(), loop(4, chain(make(Parallel, branches=[call(), call()]), call(), call())), call()),
        ),
        18,
    ),
    "call limit that is reached": (run(10, loop(4, chain(agent(3), call()))), 10),
    "tool with a fresh counter": (run(5, agent([], run(5, agent(3)))), 20),
    "run beside a call limit": (run(4, agent([], overhead=[run(10, call())])), 5),
    "transfers under a call limit": (run(500, team("handoff", RING)), 500),
    "exclusive branches that join": (
        graph(
            {"if": call(), "a": agent(3), "b": agent(5), "c": call(), "join": call()},
            "^>if a>join b>c c>join",
            {"if": [outcome("a"), outcome("b")]},
            schedule="dataflow",
        ),
        8,
    ),
    "uneven dataflow join": (graph(calls(*"abcj"), "^>a ^>b b>c a>j c>j", schedule="dataflow"), 4),
    "loop with a retry": (chain(call(), loop(5, chain(call(guards=[retry(1)]), call()))), 16),
}


@pytest.mark.parametrize(("term", "real"), FORMULAS.values(), ids=FORMULAS)
def test_calls(term, real):
    grade = compute_grade(term)
    assert grade.calls == real
    assert abs(sum(stage.calls for stage in grade.breakdown if stage.share) - real) <= 1
