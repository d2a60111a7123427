import asyncio
from typing import Annotated

import pytest
from autogen import AssistantAgent, GroupChat, GroupChatManager, UserProxyAgent, register_function
from autogen.coding import LocalCommandLineCodeExecutor
from autogen.tools import ChatContext

import lambdagent_guard as guards
from lambdagent_guard import guard_autogen, spend_of
from tests.frameworks.scripted_model import Reply, call, in_turn, never_stops

CONFIG = {"config_list": [{"model": "gpt-4o"}], "max_tokens": 50}


def guard(agent, **options):
    return guard_autogen(agent, preflight="off", **options)


def lookup(query: str) -> str:
    return f"found {query}"


def proxy(**settings):
    return UserProxyAgent("user", human_input_mode="NEVER", **{"code_execution_config": False, **settings})


def pair():
    user, helper = proxy(), AssistantAgent("helper", "Help.", llm_config=CONFIG)
    register_function(lookup, caller=helper, executor=user, description="Look something up.")
    return user, helper


def group(max_round=50):
    members = [AssistantAgent(name, "Help.", llm_config=CONFIG) for name in ("writer", "critic")]
    return proxy(), GroupChatManager(GroupChat(members, max_round=max_round), llm_config=CONFIG)


def debate(request):
    return "critic" if "select the next role" in request.text else never_stops(request)


STARTS = {
    "sync": lambda user, other: user.initiate_chat(other, message="Go."),
    "async": lambda user, other: asyncio.run(user.a_initiate_chat(other, message="Go.")),
    "run": lambda user, other: user.run(other, message="Go.").process(),
    "queue": lambda user, other: user.initiate_chats([{"recipient": other, "message": "Go."}]),
}


@pytest.mark.parametrize("build", [pair, group])
@pytest.mark.parametrize("start", STARTS)
def test_sees_every_call_and_holds_the_budget(model, build, start):
    model.script = debate
    user, other = build()
    with pytest.raises(guards.TokenBudgetExceeded) as stop:
        STARTS[start](user, guard(other, token_budget=1500))
    assert (stop.value.spend.calls, stop.value.spend.tokens) == (model.calls, model.tokens)
    assert model.calls > 2
    assert model.tokens <= 1500


def test_a_chat_that_is_continued_with_send_is_one_run(model):
    model.script = lambda request: "TERMINATE" if request.number == 1 else never_stops(request)
    user, helper = pair()
    user.initiate_chat(guard(helper, token_budget=1500), message="Go.")
    with pytest.raises(guards.TokenBudgetExceeded) as stop:
        user.send("Go on.", helper)
    assert stop.value.spend.calls == model.calls - 1


def test_a_long_chat_is_not_cut_short_by_our_stack_frames():
    guard(proxy())
    user, other = (proxy(max_consecutive_auto_reply=210, default_auto_reply="Go on.") for _ in range(2))
    assert len(user.initiate_chat(other, message="Go.", silent=True).chat_history) > 420


def test_a_healthy_run_is_unchanged(model):
    model.script = lambda request: (
        "critic" if "select the next" in request.text else f"{len(request.messages)}"
    )
    user, manager = group(6)
    user.initiate_chat(manager, message="Go.")
    bare, calls = manager.groupchat.messages, model.calls
    user, manager = group(6)
    user.initiate_chat(guard_autogen(manager, cost_budget=100, terminate_robustness=True), message="Go.")
    assert manager.groupchat.messages == bare
    assert spend_of(manager).calls == calls == 10


def test_the_summary_cannot_swallow_the_stop(model):
    model.fixed_usage = (600, 10)
    user, helper = pair()
    with pytest.raises(guards.TokenBudgetExceeded), pytest.warns(UserWarning, match="Cannot extract summary"):
        user.initiate_chat(
            guard(helper, token_budget=1000), message="Go.", max_turns=1, summary_method="reflection_with_llm"
        )
    assert model.calls == 1


def test_a_fallback_is_priced_as_its_own_model(model):
    model.script = in_turn(Reply(status=400), "TERMINATE")
    helper = AssistantAgent("helper", llm_config={"config_list": [{"model": "gpt-4o"}, {"model": "house"}]})
    with pytest.raises(guards.UnpricedModelError, match="house"):
        proxy().initiate_chat(guard(helper, cost_budget=1), message="Go.")
    assert model.calls == 1


def test_runs_keep_separate_budgets_and_others_are_unaffected(model):
    model.script, model.fixed_usage = never_stops, (1000, 10)

    async def chat(budget):
        user, helper = pair()
        helper = guard(helper, token_budget=budget) if budget else helper
        return await user.a_initiate_chat(helper, message="Go.", max_turns=6)

    async def together():
        return await asyncio.gather(chat(2600), chat(4800), chat(None), return_exceptions=True)

    small, large, bare = asyncio.run(together())
    assert (small.spend.calls, large.spend.calls, model.calls) == (2, 4, 12)
    assert len(bare.chat_history) == 12


@pytest.mark.parametrize("script", [call("lookup", query="same"), "Is there anything else?"])
def test_a_repeated_state_is_a_loop(model, script):
    model.script = script
    user, helper = pair()
    with pytest.raises(guards.InfiniteLoopDetected):
        user.initiate_chat(guard(helper), message="Go.")
    assert model.calls <= 4


def test_blank_messages_stop_even_with_no_model():
    user = proxy()
    with pytest.raises(guards.InfiniteLoopDetected, match="blank"):
        user.initiate_chat(guard(AssistantAgent("helper")), message="Go.")
    assert len(next(iter(user.chat_messages.values()))) == 3


def test_blank_messages_stop_a_group(model):
    model.script = lambda request: "critic" if "select the next role" in request.text else " "
    user, manager = group()
    with pytest.raises(guards.InfiniteLoopDetected, match="blank"):
        user.initiate_chat(guard(manager, loop_detection=False), message="Go.")
    assert model.calls == 6


@pytest.mark.parametrize("build", [pair, group])
def test_a_loose_terminate_ends_the_chat(model, build):
    replies = iter(["Do not terminate yet.", "Done.  terminate \n"])
    model.script = lambda request: "critic" if "select the next role" in request.text else next(replies)
    user, other = build()
    own_check = user._is_termination_msg
    user.initiate_chat(guard(other, terminate_robustness=True), message="Write, then end. TERMINATE")
    assert next(replies, None) is None
    assert user._is_termination_msg is own_check


def test_tools_are_held_to_their_grade_and_schema(model):
    model.script = call("lookup", query=["a"])
    user, helper = pair()
    with pytest.raises(guards.EffectCeilingExceeded, match="grade 2"):
        user.initiate_chat(guard(helper, max_effect=1, tool_grades={"lookup": 2}), message="Go.")
    with pytest.raises(guards.AgentTypeError, match="`query`"):
        user.initiate_chat(guard(helper, type_check=True), message="Go.")


def test_what_the_framework_coerces_fits(model):
    def count(times: Annotated[int, "How often"], context: ChatContext, step: int = 1) -> str:
        return "counted"

    model.script = in_turn(call("count", times="3"), "TERMINATE")
    user, helper = pair()
    register_function(count, caller=helper, executor=user, description="Count.")
    chat = user.initiate_chat(guard(helper, type_check=True), message="Go.")
    assert chat.chat_history[2]["content"] == "counted"


@pytest.mark.parametrize("modern", [True, False])
def test_running_code_has_the_highest_grade(model, tmp_path, modern):
    model.script = "```python\nopen('ran', 'w')\n```"
    settings = {"executor": LocalCommandLineCodeExecutor(work_dir=".")} if modern else {"work_dir": "."}
    with pytest.raises(guards.EffectCeilingExceeded, match="code_execution"):
        proxy(code_execution_config=settings).initiate_chat(guard(pair()[1], max_effect=2), message="Go.")
    assert not list(tmp_path.rglob("ran"))
