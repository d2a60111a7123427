"""What COST makes of loops that no data format can express."""

from dataclasses import replace

import pytest

from lambdagent_lint import compute_grade
from lambdagent_lint.changes import Insert
from lambdagent_lint.model import Exit, Items, Pipeline, default, unknown, written
from lambdagent_lint.rules import Context
from lambdagent_lint.rules.builtin.cost_over_threshold import check
from tests.analysis.cost.terms import AT, agent, bound, call, chain, graph, outcome


def problems(term):
    return list(check.run(Pipeline(term), Context(check.options, {}, lambda _: {})))


def revision(outcomes, **fields):
    limit = bound(default(10_007), raises=True, home=(AT, ("limit",)))
    nodes = {name: call(model="gpt-4o") for name in "ab"}
    return graph(nodes, "^>a a>b", {"b": outcomes}, bounds=[limit], **fields)


def test_a_cycle_that_only_the_default_limit_ends():
    [problem] = problems(revision([outcome("a"), outcome()]))
    assert "10,007 model calls" in problem.message
    assert "the default `limit` of 10,007" in problem.message
    assert problem.change == Insert(AT, ("limit",), 50)


@pytest.mark.parametrize(
    "term",
    [
        revision([outcome()]),
        revision([outcome("a", at_most=bound(4)), outcome()]),
        revision([outcome("a", at_most=bound(unknown())), outcome()]),
        revision(Items(complete=False)),
        revision([outcome("a"), outcome()], exits=[Exit("human")]),
        agent([bound(unknown()), bound(default(9999))], model="gpt-4o"),
    ],
)
def test_silent_where_the_default_limit_may_not_be_what_ends_the_run(term):
    assert problems(term) == []


def test_unbounded_even_with_no_price():
    [problem] = problems(agent([], model="homemade"))
    assert "is unbounded" in problem.message


def test_a_token_budget_on_a_part():
    [problem] = problems(chain(call(), agent(20, model="homemade", token_budget=written(50_000))))
    assert "its budget of 50,000 tokens" in problem.message
    assert "`limit: 6`" in problem.help


def test_a_limit_that_is_not_set_is_not_named_as_the_cause():
    costly = agent([bound(default(None)), replace(bound(400), setting="turns")])
    costly.model = call(model="gpt-4o").model
    [problem] = problems(costly)
    assert problem.message.endswith("runs to `turns` of 400")


def test_a_chain_with_no_steps_has_no_figure():
    assert compute_grade(chain()).status == "unknown"
