import json

import pytest

from lambdagent_lint.analysis.cost import compute_grade
from lambdagent_lint.analysis.cost.prices import find_price
from lambdagent_lint.analysis.cost.summary import pipeline_cost, total_cost
from lambdagent_lint.model import (
    Agent,
    Items,
    Model,
    Parallel,
    Pipeline,
    Prompt,
    Route,
    Router,
    Step,
    Team,
    default,
    unknown,
    written,
)
from tests.analysis.cost.terms import (
    AT,
    COST,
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

ROUND = {**COST, "assumptions": {"input_tokens": 100, "reply_tokens": 10, "tool_schema_tokens": 0}}


def stage(dollars, p):
    model = Model(written("flat"), max_tokens=written(round(dollars * 100)))
    return make(Agent, f"${dollars}", model=model, success_rate=written(p))


def flat(term):
    return compute_grade(term, {"prices": {"flat": {"input": 0, "output": 10_000}}})


def cycle(limit, **fields):
    return graph({"a": call(), "b": call()}, "^>a a>b", {"b": [outcome("a"), outcome()]}, limit, **fields)


def test_five_parallel_steps():
    grade, one = flat(make(Parallel, branches=[stage(1, 0.46) for _ in range(5)])), flat(stage(1, 0.46))
    assert (round(grade.success * 100, 1), grade.cost, grade.seconds) == (2.1, 5, one.seconds)


def test_three_stages_in_a_chain():
    grade = flat(chain(stage(0.18, 0.021), stage(0.60, 0.12), stage(0.96, 0.62)))
    assert (round(grade.cost, 6), round(grade.success * 100, 2)) == (1.74, 0.16)
    figures = [(round(s.cost, 6), round(s.probability, 6)) for s in grade.breakdown]
    assert figures == [(0.18, 0.021), (0.6, 0.12), (0.96, 0.62)]
    assert grade.bottleneck.name == "$0.96"


def test_a_route_takes_each_figure_on_its_own():
    routes = [Route("", AT, stage(2, 0.9)), Route("", AT, stage(1, 0.5))]
    grade = flat(make(Router, classifier=stage(0.5, 0.8), routes=routes))
    assert (grade.cost, grade.success) == pytest.approx((2.5, 0.4))
    assert [s.share for s in grade.breakdown] == [pytest.approx(0.2), pytest.approx(0.8), None]


def test_a_guard_multiplies_the_cost_and_raises_the_chance():
    grade = flat(chain(stage(1, 0.5), guards=[retry(2)]))
    assert (grade.cost, grade.success) == pytest.approx((3, 0.875))


def test_assumed_failure_rates():
    assert compute_grade(agent(10)).success == pytest.approx((0.99 * 0.98) ** 10)


@pytest.mark.parametrize("rounds", [1, 2, 7, 196, 197, 198, 1000])
def test_a_loop_resends_its_history_up_to_the_window(rounds):
    sent = sum(min(100 + 510 * i, 100_000) for i in range(rounds))
    grade = compute_grade(agent(rounds), ROUND)
    assert (grade.tokens, grade.cost) == pytest.approx((sent + 10 * rounds, (sent + 20 * rounds) / 1000))


@pytest.mark.parametrize(
    "term",
    [
        loop(3, chain(call(), call()), keeps_history=True),
        make(Team, members=[call(), call()], order="round_robin", bounds=[bound(6)]),
        make(Team, members=[call(), call()], bounds=[bound(6)]),
        cycle(6, keeps_history=True),
        chain(loop(9, call()), keeps_history=True, bounds=[bound(6, "calls")]),
    ],
)
def test_six_calls_that_share_a_history(term):
    assert compute_grade(term, ROUND).tokens == sum(110 + 10 * i for i in range(6))


def test_calls_that_share_no_history():
    assert compute_grade(cycle(6), ROUND).tokens == compute_grade(loop(6, call()), ROUND).tokens == 660


def test_a_sub_agent_starts_afresh():
    assert compute_grade(agent(5, call()), ROUND).tokens == compute_grade(agent(5), ROUND).tokens + 5 * 110


def test_a_task_adds_its_prompt_to_every_call():
    task = make(Step, body=agent(4), prompts=[Prompt("description", written("x" * 300))])
    assert compute_grade(task, ROUND).tokens == compute_grade(agent(4), ROUND).tokens + 4 * 100


def test_long_calls_pay_the_higher_rate():
    price = find_price("gemini-2.5-pro")
    for rounds in (10, 400):
        real = sum(price.cost(100 + 510 * i, 10) for i in range(rounds))
        ours = compute_grade(agent(rounds, model=price.model), ROUND).cost
        assert real * 0.999999 <= ours <= real * (1.000001 if rounds == 10 else 2)


def own_tool():
    term = agent(3)
    term.tools[0].runs = term
    return term


@pytest.mark.parametrize(
    ("term", "words"),
    [
        (chain(call(), agent(None, name="scout")), "agent `scout`"),
        (cycle(None), "`a`, `b`"),
        (own_tool(), "can start itself"),
        (loop(10**60, loop(10**60, call())), "10^100"),
        (loop(10**400, call()), "10^100"),
        (graph({"a": call()}, "^>a", {"a": [outcome(send("a", 2))]}, 10_007), "10^100"),
    ],
)
def test_unbounded_names_the_loop(term, words):
    grade = compute_grade(term, COST)
    assert (grade.status, grade.calls, grade.tokens, grade.cost) == ("unbounded", None, None, None)
    assert words in grade.reasons[0]
    assert json.dumps(pipeline_cost(grade, path="a"), allow_nan=False)


def test_an_endless_loop_that_never_runs_or_never_calls_is_bounded():
    assert compute_grade(chain(loop(0, agent(None)), loop(None, make(Step)), call())).calls == 1


def test_an_unknown_model_keeps_calls_and_tokens():
    grade = compute_grade(chain(call(), call("odd", "homemade")), ROUND)
    assert (grade.status, grade.calls, grade.tokens, grade.cost) == ("unknown", 2, 220, None)
    assert [s.cost for s in grade.breakdown] == [pytest.approx(0.12), None]
    assert "cost.prices" in grade.recommendation()


@pytest.mark.parametrize(
    "part",
    [
        make(Step, opaque=True),
        agent(unknown()),
        call(guards=[retry(unknown())]),
        call(tools=[tool(make(Step, opaque=True))]),
        make(Parallel, branches=Items(complete=False)),
        graph({"a": None, "b": call()}, "^>a", {"a": [outcome(send("b", unknown()))]}, 25),
        graph({"a": call()}, "^>a", {"a": Items(complete=False)}),
        cycle(unknown()),
        chain(agent([]), bounds=[bound(unknown(), "calls")]),
    ],
)
def test_an_unknown_count_is_never_a_figure(part):
    shape = pipeline_cost(compute_grade(chain(call(), part), COST), path="a")
    assert shape["status"] == "unknown"
    assert shape["llm_calls_upper_bound"] is shape["cost_upper_bound_usd"] is None
    assert [stage["llm_calls"] for stage in shape["breakdown"]] == [1, None]
    assert shape["known"]["llm_calls"] >= 1


def test_a_term_that_stands_in_many_places_is_worked_out_once():
    term = call()
    for _ in range(60):
        term = chain(term, term)
    assert compute_grade(term).calls == 2**60


def test_nesting_past_the_stack_is_unknown():
    term = call()
    for _ in range(3000):
        term = chain(term)
    assert pipeline_cost(compute_grade(term), path="a")["status"] == "unknown"


@pytest.mark.parametrize(
    ("term", "whose"),
    [
        (agent(1), None),
        (agent(25), "written"),
        (agent(None), "written"),
        (agent(default(25)), "default"),
        (chain(agent(25), agent(default(25))), "written"),
        (agent([bound(30), bound(default(9999))]), "written"),
        (cycle(default(10_007)), "default"),
        (cycle(100), "written"),
        (chain(agent([]), bounds=[bound(default(500), "calls")]), "default"),
        (chain(agent([]), bounds=[bound(400, "calls")]), "written"),
    ],
)
def test_whose_bounds_exceed_a_budget(term, whose):
    assert compute_grade(term, COST).excess(20) == whose


@pytest.mark.parametrize("build", [agent, cycle, lambda n: chain(agent(2), agent(n))])
@pytest.mark.parametrize("limit", [40, 10**9, None])
def test_advice_is_the_highest_value_that_fits(build, limit):
    advice = compute_grade(build(written(limit)), COST).advice(50)
    costs = [compute_grade(build(n), COST).cost for n in (advice.value, advice.value + 1)]
    assert costs[0] <= 50 < costs[1]
    assert f"${costs[0]:.2f}" in advice.sentence


def test_advice_leaves_a_graph_the_steps_to_finish():
    term = graph({n: call() for n in "abcd"}, "^>a a>b b>c c>d", {"d": [outcome("a")]})
    term.bounds = [bound(default(10_007), raises=True)]
    advice = compute_grade(term, COST).advice(1)
    assert advice.value >= 5
    assert not advice.fits


def test_total():
    priced, unpriced, endless = (Pipeline(t) for t in (call(), call(model="?"), agent(None)))
    assert total_cost([priced, priced], COST) == "$8.00"
    assert total_cost([priced, unpriced], COST) == "$4.00, plus 1 pipeline of unknown cost"
    assert (total_cost([unpriced]), total_cost([priced, endless])) == ("unknown", "unbounded")
