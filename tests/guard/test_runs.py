import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lambdagent_guard as guards
from lambdagent_guard.calls import Message, Reply, Request
from lambdagent_guard.options import Options
from lambdagent_guard.runs import Run
from lambdagent_guard.tools import ToolUse


def start(**options):
    return Run(Options(**options), lambda error: error)


def request(cap=None, model="gpt-4o", text="Hello"):
    return Request(model, [Message("user", text)], max_tokens=cap)


def reply(usage, text="Hi"):
    return Reply(Message("assistant", text), usage, dict)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.integers(0, 3000), st.lists(st.tuples(st.integers(1, 400), st.floats(0, 1), st.booleans())))
def test_capped_calls_never_cross_the_budget_however_they_overlap(budget, calls):
    run, in_flight = start(token_budget=budget, loop_detection=False), []
    for cap, share, overlaps in calls:
        try:
            in_flight.append((run.begin_call(request(cap)), int(cap * share)))
        except guards.TokenBudgetExceeded:
            break
        while in_flight and not overlaps:
            call, output = in_flight.pop()
            call.finish(reply((5, output)))
    for call, output in in_flight:
        call.finish(reply((5, output)))
    assert run.spend.tokens <= budget


def test_an_uncapped_reply_may_overshoot_once():
    run = start(token_budget=100)
    run.begin_call(request()).finish(reply((10, 500)))
    with pytest.warns(guards.GuardWarning, match="over its budget"):
        run.finish()
    with pytest.raises(guards.TokenBudgetExceeded):
        run.begin_call(request())


def test_a_tripped_run_refuses_calls_that_would_fit_and_tools():
    run = start(token_budget=100)
    for refused in (request(cap=500), request(cap=1)):
        with pytest.raises(guards.TokenBudgetExceeded):
            run.begin_call(refused)
    with pytest.raises(guards.TokenBudgetExceeded):
        run.begin_tool(ToolUse("lookup", {}))


def test_a_failed_call_is_free_and_a_cancelled_one_is_not():
    run = start(token_budget=100)
    run.begin_call(request(cap=80)).fail(OSError())
    assert run.spend.tokens == 0
    run.begin_call(request(cap=80)).fail(GeneratorExit())
    assert run.spend.estimated
    assert run.spend.input_tokens > 0


@pytest.mark.parametrize("budget", [None, math.inf])
def test_an_unknown_cost_is_not_zero(budget):
    alerts = []
    run = start(cost_budget=budget, cost_alert=alerts.append)
    with pytest.warns(guards.GuardWarning, match="no price"):
        run.begin_call(request(model="house")).finish(reply((1, 1)))
    assert (run.spend.cost, alerts) == (None, [])


def test_the_provider_decides_the_price():
    hosted = Request("llama-3.3-70b-versatile", [], provider="groq")
    start(cost_budget=1).begin_call(hosted)
    hosted.provider = None
    with pytest.raises(guards.UnpricedModelError):
        start(cost_budget=1).begin_call(hosted)


def test_an_alert_that_raises_stops_the_run():
    run = start(cost_alert=lambda total: 1 / 0)
    run.begin_call(request()).finish(reply((1, 1)))
    with pytest.raises(ZeroDivisionError):
        run.begin_call(request())


def test_a_picture_is_not_counted_as_text():
    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64," + "A" * 10**6}}
    assert Message.of("user", [{"type": "text", "text": "What?"}, picture]).estimate_tokens() < 2000


def test_the_same_call_with_a_new_result_is_progress():
    run = start()
    for result in ("10%", "50%", "90%", "90%"):
        run.end_tool(ToolUse("status", {"a": 1, "b": 2}), result)
    run.check()
    run.end_tool(ToolUse("status", {"b": 2, "a": 1}), "90%")
    with pytest.raises(guards.InfiniteLoopDetected):
        run.check()


@pytest.mark.parametrize(
    ("use", "allowed"),
    [
        (ToolUse("t", {}, metadata={"grade_w": 1, "effects_ceiling": 0}), True),
        (ToolUse("t", {}, metadata={"grade_w": 0, "effects_ceiling": 2}), False),
        (ToolUse("t", {}, metadata={"grade_w": "low"}), False),
        (ToolUse("t", {}), False),
        (ToolUse("mine", {}, metadata={"grade_w": 3}), True),
        (ToolUse("t", {}, kind="FileReadTool"), True),
        (ToolUse("t", {}, kind="ShellTool"), False),
    ],
)
def test_max_effect(use, allowed):
    run = start(max_effect=1, tool_grades={"mine": 0})
    if allowed:
        run.begin_tool(use)
    else:
        with pytest.raises(guards.EffectCeilingExceeded):
            run.begin_tool(use)
    assert (run.error is None) == allowed


def test_a_json_schema_is_checked():
    schema = {"type": "object", "properties": {"n": {"type": "integer"}}}
    start(type_check=True).begin_tool(ToolUse("count", {"n": 1}, schema))
    with pytest.raises(guards.AgentTypeError, match="`n`: 'x' is not of type 'integer'"):
        start(type_check=True).begin_tool(ToolUse("count", {"n": "x"}, schema))


@pytest.mark.parametrize(
    "options",
    [
        {"cost_budget": -1},
        {"cost_budget": math.nan},
        {"cost_budget": "5"},
        {"token_budget": True},
        {"max_effect": 4},
        {"preflight": "no"},
        {"prices": {"m": {"input": 1}}},
        {"tool_grades": {"t": 9}},
        {"cost_alert": 1.0},
    ],
)
def test_bad_options_are_refused(options):
    with pytest.raises(ValueError, match=r"must be|needs"):
        guards.guard_langchain(object(), **options)


@pytest.mark.parametrize("guard", [guards.guard_langchain, guards.guard_crewai, guards.guard_autogen])
def test_other_objects_are_refused(guard):
    with pytest.raises(TypeError, match="not dict"):
        guard({})
