"""Seeded properties of the bounds."""

import json
import random
from itertools import pairwise
from math import inf

import pytest

from lambdagent_lint.analysis.cost import compute_grade, schedule
from lambdagent_lint.analysis.cost.summary import pipeline_cost
from lambdagent_lint.analysis.cost.walks import Machine
from lambdagent_lint.model import Parallel, Route, Router, Team
from tests.analysis.cost.terms import AT, agent, bound, call, chain, graph, loop, make, outcome, retry, send

MODELS = ["gpt-4o", "gpt-4o-mini", "gpt-4", "gemini-2.5-pro"]


def random_graph(rng, body, limit):
    names = [f"n{i}" for i in range(rng.randint(2, 5))]
    pick = lambda: rng.choice(names)  # noqa: E731
    edges = ["^>n0", *(f"{pick()}>{pick()}" for _ in names), f"{pick()},{pick()}>{pick()}"]
    routes = {
        pick(): [outcome(pick()), outcome(pick(), at_most=bound(limit()))],
        names[0]: [outcome(send(rng.choice(names[1:]), rng.randint(1, 3))), outcome()],
    }
    return graph(
        {name: body() for name in names},
        " ".join(edges),
        routes,
        limit(),
        deferred=[pick()],
        schedule=rng.choice(["superstep", "superstep", "dataflow"]),
        keeps_history=rng.random() < 0.5,
    )


def random_term(rng, limit, depth=2):
    def part():
        return random_term(rng, limit, depth - 1)

    model, history = rng.choice(MODELS), rng.random() < 0.5
    kinds = [
        lambda: call(model=model),
        lambda: agent(limit(), model=model),
        lambda: agent(limit(), part(), model=model),
        lambda: chain(part(), part(), keeps_history=history, guards=[retry(limit())]),
        lambda: chain(part(), part(), keeps_history=history, bounds=[bound(limit(), "calls")]),
        lambda: make(Parallel, branches=[part(), part()]),
        lambda: make(Router, routes=[Route("", AT, part())], default=part()),
        lambda: loop(limit(), part(), keeps_history=history),
        lambda: make(
            Team,
            members=[part(), part()],
            order=rng.choice(["any", "round_robin"]),
            selector=call(model=model),
            bounds=[bound(limit())],
        ),
        lambda: random_graph(rng, lambda: random_term(rng, limit, 0), limit),
    ]
    return rng.choice(kinds[2:] if depth else kinds[:2])()


def with_limits(seed, raised, by):
    rng, places = random.Random(seed), iter(range(1000))
    return random_term(rng, lambda: rng.randint(1, 6) + by * (next(places) % 3 == raised))


@pytest.mark.parametrize("seed", range(40))
def test_cost_never_falls_when_a_bound_rises(seed):
    grades = [compute_grade(with_limits(seed, seed % 3, by)) for by in (0, 1, 5, 200, 10**9)]
    for figure in ("calls", "tokens", "seconds", "cost"):
        values = [inf if (value := getattr(grade, figure)) is None else value for grade in grades]
        assert all(a <= b * (1 + 1e-9) for a, b in pairwise(values)), (figure, values)


@pytest.mark.parametrize("seed", range(30))
def test_stages_add_up(seed):
    shape = pipeline_cost(compute_grade(with_limits(seed, 0, 0)), path="a", threshold=0.01)
    taken = [stage["cost"] for stage in shape["breakdown"] if stage["share"] is not None]
    assert sum(taken) == pytest.approx(shape["cost_upper_bound_usd"])
    assert json.dumps(shape, allow_nan=False)


@pytest.mark.parametrize("seed", range(40))
def test_a_long_walk_is_bounded_within_one_pass(seed):
    rng = random.Random(seed)
    size, steps = rng.randint(2, 9), 200
    moves = [rng.sample(range(1, size), rng.randint(0, min(2, size - 1))) for _ in range(size)]
    moves[0] = list(range(1, size))
    weights = [0, *(rng.choice([0, 1, 2, 7]) for _ in range(size - 1))]
    best = [0] * size
    for _ in range(steps):
        best = [max((weights[t] + best[t] for t in targets), default=0) for targets in moves]
    assert best[0] - 1e-6 <= Machine(moves).heaviest(weights, steps).weight <= best[0] + sum(weights)


@pytest.mark.parametrize("seed", range(100))
def test_the_rough_bound_covers_the_exact_one(seed, monkeypatch):
    rng = random.Random(seed)
    term = random_graph(rng, lambda: agent(rng.randint(1, 3)), lambda: rng.randint(1, 7))
    term.schedule = rng.choice(["superstep", "event", "dataflow"])
    exact = compute_grade(term).calls
    monkeypatch.setattr(schedule, "_WORK", -(10**6))
    assert compute_grade(term).calls >= exact
