"""CrewAI. Its model hooks miss retries and usage, so `call` is wrapped on every LLM class."""

import json
from typing import Any

from crewai import Crew, Flow
from crewai.agents.agent_builder.base_agent import BaseAgent
from crewai.hooks.dispatch import HookAborted, InterceptionPoint, get_hooks, register
from crewai.llms.base_llm import BaseLLM
from crewai.tools.agent_tools.base_agent_tools import BaseAgentTool
from crewai.types.usage_metrics import UsageMetrics
from crewai.utilities.agent_utils import extract_tool_call_info

from ..calls import Message, Reply, Request
from ..guarded import Guard, Guarded
from ..intercept import Sending, Watching, intercept, intercept_subclasses, sending, watch_model, watch_tool
from ..runs import Run, current_run
from ..tools import HARMLESS, ToolUse

TARGETS = (Crew, Flow, BaseAgent)


class GuardedCrew(Guarded):
    ENTRY_POINTS = frozenset(
        [
            "kickoff",
            "kickoff_async",
            "akickoff",
            "kickoff_for_each",
            "kickoff_for_each_async",
            "akickoff_for_each",
            "train",
            "test",
            "replay",
            "resume",
            "resume_async",
            "stream_events",
            "astream",
            "execute_task",
            "aexecute_task",
        ]
    )


def signal(error: Exception) -> Any:
    # CrewAI retries or swallows every other exception, and this one too if its text looks like throttling.
    return HookAborted(f"stopped by the guard: {type(error).__name__}")


def install() -> None:
    intercept_subclasses(BaseLLM, _watch_call, "call", "acall")
    intercept(BaseLLM, "_track_token_usage_internal", _watch_usage)
    intercept(BaseLLM, "_handle_tool_execution", _watch_function)
    _register_tool_hooks()


def attach(target: Any, guard: Guard) -> Any:
    return GuardedCrew(target, guard)


def _register_tool_hooks() -> None:
    hooks = {InterceptionPoint.PRE_TOOL_CALL: _before_tool, InterceptionPoint.POST_TOOL_CALL: _after_tool}
    for point, hook in hooks.items():
        if hook not in get_hooks(point):
            register(point, hook)


def _watch_call(run: Run, llm: Any, messages: Any, tools: Any = None, *_: Any, **options: Any) -> Watching:
    _register_tool_hooks()  # the application may have cleared all hooks since the last call
    listed = [{"content": messages}] if isinstance(messages, str) else messages
    cap = llm._effective_max_tokens()
    request = Request(
        llm.model, [*map(Message.from_openai, listed)], tools or (), int(cap) if cap else None, llm.provider
    )
    sent = Sending(run, llm, messages)

    def read(result: Any) -> Reply:
        if isinstance(result, list) and (calls := [*filter(None, map(extract_tool_call_info, result))]):
            message = Message.of("assistant", None, [call[1:] for call in calls])
            return Reply(message, sent.usage, lambda: {"tool_calls": [_openai_call(*call) for call in calls]})
        if hasattr(result, "model_dump"):
            data = result.model_dump(mode="json", by_alias=True)
            return Reply(Message.of("assistant", data), sent.usage, lambda: {"structured": data})
        return Reply(Message.of("assistant", result), sent.usage, lambda: {"text": result})

    def restore(dump: Any) -> Any:
        if "structured" in dump:
            return (options.get("response_model") or llm.response_format).model_validate(dump["structured"])
        return dump.get("tool_calls") or dump["text"]

    return watch_model(sent, request, read, restore, _lane(options.get("from_task")))


def _openai_call(call_id: str, name: str, arguments: Any) -> dict[str, Any]:
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": text}}


def _watch_usage(run: Run, llm: Any, usage_data: Any) -> Watching:
    if (sent := sending.get()) and (usage := UsageMetrics.from_provider_dict(usage_data)):
        before = sent.usage or (0, 0)
        sent.usage = (before[0] + usage.prompt_tokens, before[1] + usage.completion_tokens)
    return (yield sent)


def _watch_function(
    run: Run, llm: Any, function_name: str, function_args: Any, *_: Any, **__: Any
) -> Watching:
    """`LLM.call(available_functions=...)` runs a tool itself, past the tool hooks."""
    return watch_tool(run, ToolUse(function_name, function_args))


def _lane(task: Any) -> Any:
    return getattr(task, "id", None)


def _tool_use(context: Any) -> ToolUse:
    tool = getattr(context.tool, "_original_tool", None) or context.tool
    declared = {key: getattr(tool, key, None) for key in ("grade_w", "effects_ceiling")}
    return ToolUse(
        getattr(tool, "name", context.tool_name),
        context.tool_input,
        getattr(tool, "args_schema", None),
        HARMLESS if isinstance(tool, BaseAgentTool) else declared,
        type(tool).__name__,
        _lane(context.task),
    )


def _before_tool(context: Any) -> None:
    if (run := current_run()) and context.tool is not None:
        run.begin_tool(_tool_use(context))


def _after_tool(context: Any) -> None:
    if run := current_run():
        run.end_tool(_tool_use(context), context.tool_result)
