import pytest
from crewai import Crew

import lambdagent_guard as guards
from lambdagent_guard import guard_crewai
from tests.frameworks.crewai.test_guard import agent, crew, task
from tests.frameworks.scripted_model import never_stops


def test_overlapping_tasks_write_one_file(model):
    agents = [agent(role) for role in ("north", "south", "chief")]
    tasks = [task(owner, async_execution=True, output_file="notes.md") for owner in agents[:2]]
    with pytest.raises(guards.StoreConflictError, match=r"notes\.md"):
        guard_crewai(Crew(agents=agents, tasks=[*tasks, task(agents[2])]))


def test_the_users_bound_allows_too_much(model):
    scout = agent(max_iter=40)
    with pytest.raises(guards.CostBudgetExceeded) as refusal:
        guard_crewai(Crew(agents=[scout], tasks=[task(scout)]), cost_budget=0.05)
    assert refusal.value.breakdown


def test_a_default_bound_warns_and_the_budget_holds(model):
    model.script = never_stops
    with pytest.warns(guards.GuardWarning, match="default bounds"):
        guarded = guard_crewai(crew(), token_budget=3000)
    with pytest.raises(guards.TokenBudgetExceeded):
        guarded.kickoff()
    assert 0 < model.tokens <= 3000
