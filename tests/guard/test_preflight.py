import pytest

import lambdagent_guard as guards
from lambdagent_guard.options import Options
from lambdagent_guard.preflight import check_config

AGENT = {"systemPrompt": "Help.", "model": {"name": "gpt-4o", "maxTokens": 1000}}


def react(tools=("search", "terminate"), **settings):
    return {"type": "react", "name": "scout", **AGENT, "mcp": {"localTools": list(tools)}, "react": settings}


MISMATCH = {
    "type": "chain",
    "steps": [{**AGENT, "name": "a", "outputType": "Str"}, {**AGENT, "name": "b", "inputType": "Int"}],
}
RACE = {"type": "parallel", "agents": [{**AGENT, "name": name, "writes": ["notes"]} for name in "ab"]}
FAULTS = [
    (MISMATCH, {"type_check": True}, guards.AgentTypeError, "a >> b"),
    (RACE, {"parallel_safety": True}, guards.StoreConflictError, "notes"),
    (react(["search"]), {"terminate_check": True}, guards.UnboundedLoopError, "scout"),
    (react(maxSteps=40), {"cost_budget": 0.05}, guards.CostBudgetExceeded, r"budget of \$0.05"),
    (react(maxSteps=40), {"token_budget": 9000}, guards.TokenBudgetExceeded, "9,000 tokens"),
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("config", "options", "error", "text"), FAULTS)
def test_a_fault_raises_warns_or_is_not_looked_for(config, options, error, text):
    with pytest.raises(error, match=text):
        check_config(config, Options(**options))
    with pytest.warns(guards.GuardWarning, match=text):
        check_config(config, Options(**options, preflight="warn"))
    check_config(config, Options(**{name: False if on is True else None for name, on in options.items()}))


@pytest.mark.parametrize("budget", [0.05, 0.0001])
def test_an_excess_from_a_default_bound_only_warns(budget):
    with pytest.warns(guards.GuardWarning, match="default bounds"):
        check_config(react(), Options(cost_budget=budget))
    with pytest.raises(guards.CostBudgetExceeded):
        check_config(react(), Options(cost_budget=budget, preflight="raise"))


def test_the_breakdown_is_by_stage_at_the_users_prices():
    chain = {"type": "chain", "steps": [{**AGENT, "name": name} for name in "ab"]}
    prices = {"gpt-4o": {"input": 0, "output": 1000}}
    with pytest.raises(guards.CostBudgetExceeded) as refusal:
        check_config(chain, Options(cost_budget=1, prices=prices, preflight="raise"))
    assert [(stage["stage"], stage["cost"]) for stage in refusal.value.breakdown] == [("a", 1), ("b", 1)]
