import pytest

import lambdagent_guard as guards
from lambdagent_guard import guard_autogen
from tests.frameworks.autogen.test_guard_agentchat import round_robin
from tests.frameworks.autogen.test_guard_classic import group


def test_a_team_that_never_stops(model):
    with pytest.raises(guards.UnboundedLoopError):
        guard_autogen(round_robin(max_turns=None))


@pytest.mark.parametrize("build", [round_robin, lambda: group(50)[1]])
def test_the_users_bound_allows_too_much(model, build):
    with pytest.raises(guards.CostBudgetExceeded) as refusal:
        guard_autogen(build(), cost_budget=0.01)
    assert refusal.value.breakdown
