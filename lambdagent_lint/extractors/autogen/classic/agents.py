"""A classic agent: one reply of it, its limit, its exit check and its tools."""

from collections.abc import Iterator
from typing import Any

from ....model import (
    Agent,
    Bound,
    Constraint,
    Exit,
    Fact,
    Items,
    Model,
    Prompt,
    Reference,
    Span,
    Tool,
    Trigger,
    default,
    unknown,
    written,
)
from ....sources.nodes import Map, Node, Scalar
from ...code import prompt_of
from ...fields import certain
from .. import catalog
from ..models import classic_model, is_off, no_model
from ..specs import Code, Spec, name_of

LIMIT = "max_consecutive_auto_reply"
CHECK = "is_termination_msg"


def is_agent(spec: Spec) -> bool:
    return spec.classic and (spec.kind.endswith("Agent") or is_manager(spec)) and spec.kind != "Agent"


def is_manager(spec: Spec) -> bool:
    return spec.kind == "GroupChatManager"


def base_of(spec: Spec) -> str | None:
    """The class whose defaults it has; None for an agent of the library that we do not model."""
    return spec.kind if spec.kind in catalog.INPUT_MODES else catalog.PLAIN_RELATIVES.get(spec.kind)


def input_mode(spec: Spec) -> str | None:
    node = spec.fields.node("human_input_mode")
    if node is None:
        return "NEVER" if is_manager(spec) else catalog.INPUT_MODES.get(base_of(spec) or "")
    return certain(node)


def asks_a_person(spec: Spec) -> bool:
    """Whether a person is asked before each of its replies."""
    mode = input_mode(spec)
    return mode == "ALWAYS" or (mode == "TERMINATE" and spec.fields.value(LIMIT, int).value == 0)


def has_model(spec: Spec) -> bool:
    return not is_off(spec.fields.node("llm_config"))


def reply_bound(spec: Spec, **meaning: Any) -> Bound:
    limit = spec.number(LIMIT, default(catalog.AUTO_REPLIES, catalog.CLASSIC))
    return Bound(LIMIT, limit, home=None if spec.implicit else (spec.fields.map.span, (LIMIT,)), **meaning)


def reply_of(spec: Spec) -> Agent:
    agent = Agent(**spec.heading(), noun="agent", model=_model(spec), tools=Items(_tools(spec)))
    agent.tools.complete = spec.parts("offered").complete or not agent.model
    agent.prompts = [_system_message(spec)] if agent.model else []
    return agent


def _model(spec: Spec) -> Model | None:
    config = spec.fields.node("llm_config")
    idle = all(spec.fields.items(key).proven_empty for key in ("executed", "nested"))
    if spec.kind == "AssistantAgent" and spec.fields.given("llm_config") is False and idle:
        other_work = any(spec.fields.given(k) is not False for k in ("default_auto_reply", "function_map"))
        runs_code = not is_off(spec.fields.node("code_execution_config"))
        if input_mode(spec) == "NEVER" and not (spec.custom or other_work or runs_code):
            advice = "give it an `llm_config`; without one it sends blank replies"
            if isinstance(spec.fields.node("system_message"), Map):
                advice = "write `llm_config=` before the dict: the second argument is `system_message`"
            return no_model(spec.span, advice)
    return classic_model(config)


def _system_message(spec: Spec) -> Prompt:
    node = spec.fields.node("system_message")
    if spec.fields.given("update_agent_state_before_reply") is not False or not base_of(spec):
        return Prompt("system_message", unknown(spec.span))
    if node is None and base_of(spec) == "AssistantAgent":
        return Prompt("system_message", default(catalog.ASKS_FOR_EXIT, catalog.CLASSIC))
    return prompt_of("system_message", node)


def _tools(spec: Spec) -> Iterator[Tool]:
    for tool in spec.parts("offered"):
        code = tool.fields.node("func")
        yield code.tool(tool.name, tool.span) if isinstance(code, Code) else Tool(tool.name, tool.span)
    key = "code_execution_config"
    config = spec.fields.section(key)
    executor, docker = config.map.get("executor"), config.map.get("use_docker")
    local = (executor.kind if isinstance(executor, Spec) else certain(executor)) in catalog.LOCAL_EXECUTORS
    if local or (isinstance(docker, Scalar) and docker.value is False and not docker.assumed):
        at = config.site("executor" if local else "use_docker")
        unsure = input_mode(spec) is None or spec.custom
        guarded = unknown(at) if unsure else written(asks_a_person(spec), at)
        grade = default(3, key)
        yield Tool(key, at, None, False, written(True, at), guarded, grade_w=grade, effects_ceiling=grade)


def askers(speaker: Spec, opening: Prompt) -> Items[Prompt]:
    """What could put a word into the replies of an agent."""
    plain = base_of(speaker) and not speaker.custom and input_mode(speaker) in ("NEVER", "TERMINATE")
    alone = all(speaker.fields.items(key).proven_empty for key in ("executed", "nested"))
    prompts = [prompt_of("default_auto_reply", speaker.fields.node("default_auto_reply"))]
    if has_model(speaker):
        prompts += [_system_message(speaker), opening]
    lacks_a_model = (model := _model(speaker)) and model.name.is_unset  # that is the fault to report
    return Items(prompts, bool(plain and alone) and not lacks_a_model)


def has_own_check(spec: Spec) -> bool:
    return spec.fields.given(CHECK) is not False


def exits_of(spec: Spec, said_by: Items[Prompt]) -> list[Exit]:
    """The exits that an agent's check gives a chat."""
    check, site = spec.fields.node(CHECK), spec.fields.site(CHECK)
    if not has_own_check(spec):
        return [Exit("message", None, default(catalog.EXIT_WORD, catalog.CLASSIC), said_by)]
    words = check.check().words if isinstance(check, Code) else Items(complete=False)
    exits = [Exit("message", site, word, said_by) for word in words]
    return exits if words.complete else [*exits, Exit("condition", site)]


def opening_facts(checker: Spec, message: Node | None, site: Span, title: str) -> Iterator[Fact]:
    """Whether the opening message passes the exit check of the agent that gets it."""
    text, check = certain(message), checker.fields.node(CHECK)
    if text is None or (input_mode(checker) != "NEVER" and not is_manager(checker)) or checker.custom:
        return
    ends = isinstance(check, Code) and check.accepts(text)
    yield Trigger(
        owner=title,
        at=site,
        can_fire=not (ends if has_own_check(checker) else text == catalog.EXIT_WORD),
        reason=f"the opening message already passes the exit check of `{checker.name}`",
        related=[(checker.fields.site(CHECK), "the check")],
        remedy="ask for the exit word in a system message, not in the opening message",
    )


def check_facts(checker: Spec, speakers: list[Spec]) -> Iterator[Fact]:
    """Whether an exit check can take the tool calls that it will be shown."""
    caller = next((speaker for speaker in speakers if speaker.parts("offered")), None)
    check = checker.fields.node(CHECK)
    if caller and isinstance(check, Code) and (at := check.check().fails_on_none):
        yield Constraint(
            owner=f"the exit check of `{checker.name}`",
            holds=False,
            at=at,
            demand=f"has to accept a `content` of None, which `{caller.name}` sends with each tool call",
            consequence="it raises at the first tool call",
            remedy='read it as `(msg.get("content") or "")`',
            related=[(caller.parts("offered")[0].span, "the tool")],
        )


def executed_by(agents: Items[Spec]) -> Items[str]:
    found = [(agent.fields.items("executed"), agent.custom or not base_of(agent)) for agent in agents]
    names = [certain(name) for functions, _ in found for name, _ in functions]
    known = agents.complete and all(functions.complete and not custom for functions, custom in found)
    return Items(filter(None, names), known and None not in names)


def executor_facts(caller: Spec, executed: Items[str], fatal: bool) -> Iterator[Fact]:
    for tool in caller.parts("offered"):
        yield Reference(
            owner=f"agent `{caller.name}`",
            name=name_of(tool.fields.node("name")),
            kind="registered executor",
            candidates=executed,
            fatal=fatal,
            consequence="the chat raises ValueError when the model calls the tool"
            if fatal
            else "the model is told that the function was not found",
            remedy="register the function with `register_for_execution` on an agent of the chat",
        )
