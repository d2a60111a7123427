"""AutoGen AgentChat. It has no hooks, so the model clients and the tools are wrapped on their classes."""

from typing import Any

from autogen_agentchat.agents import BaseChatAgent
from autogen_agentchat.base import Team
from autogen_agentchat.conditions import TextMentionTermination
from autogen_agentchat.messages import StopMessage, TextMessage
from autogen_agentchat.tools import AgentTool, TeamTool
from autogen_core import FunctionCall
from autogen_core.code_executor import CodeExecutor
from autogen_core.models import ChatCompletionClient, CreateResult
from autogen_core.tools import BaseStreamTool, BaseTool, StaticWorkbench, Workbench

from ..calls import Message, Reply, Request
from ..errors import GuardError
from ..guarded import Guard, Guarded
from ..intercept import (
    Sending,
    Watching,
    intercept,
    intercept_subclasses,
    watch_code,
    watch_model,
    watch_tool,
)
from ..progress import asks_to_end
from ..runs import Run
from ..tools import HARMLESS, ToolUse

TARGETS = (Team, BaseChatAgent)


class GuardedTeam(Guarded):
    ENTRY_POINTS = frozenset({"run", "run_stream", "on_messages", "on_messages_stream"})

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """A team accepts only real agents and teams as its members."""
        return type(self._guarded)


def signal(error: Exception) -> BaseException:
    return error


def install() -> None:
    intercept_subclasses(ChatCompletionClient, _watch_call, "create", "create_stream")
    intercept_subclasses(CodeExecutor, watch_code, "execute_code_blocks")
    intercept_subclasses(Workbench, _watch_workbench, "call_tool")
    intercept(BaseTool, "run_json", _watch_tool)
    intercept(BaseStreamTool, "run_json_stream", _watch_tool)
    intercept(TextMentionTermination, "__call__", _watch_exit)


def attach(target: Any, guard: Guard) -> Any:
    if not getattr(target, "_embedded_runtime", True):
        raise GuardError(
            "a team with its own `runtime` cannot be guarded: its calls are made outside the run"
        )
    return GuardedTeam(target, guard)


def _watch_call(run: Run, client: Any, messages: Any, **options: Any) -> Watching:
    inner = client
    while isinstance(getattr(inner, "client", None), ChatCompletionClient):  # a cache around the real one
        inner = inner.client
    settings = {**getattr(inner, "_create_args", {}), **options.get("extra_create_args", {})}
    request = Request(
        str(settings.get("model") or type(inner).__name__),
        [_message(message.type, message.content) for message in messages],
        [getattr(tool, "schema", tool) for tool in options.get("tools", ())],
        settings.get("max_completion_tokens") or settings.get("max_tokens"),
        type(inner).__name__.removesuffix("ChatCompletionClient"),
    )

    def read(result: Any) -> Reply:
        usage = (result.usage.prompt_tokens, result.usage.completion_tokens)
        cached = result.cached and inner is not client
        return Reply(_message("AssistantMessage", result.content), usage, result.model_dump, cached)

    return watch_model(Sending(run, client, messages), request, read, CreateResult.model_validate)


def _message(role: str, content: Any) -> Message:
    if not isinstance(content, list):
        return Message.of(role, content)
    calls = [(part.name, part.arguments) for part in content if isinstance(part, FunctionCall)]
    parts = [getattr(part, "content", part) for part in content if not isinstance(part, FunctionCall)]
    return Message.of(role, parts, calls)


def _watch_tool(run: Run, tool: Any, args: Any, *_: Any, **__: Any) -> Watching:
    is_handoff = getattr(getattr(tool, "_func", None), "__name__", "") == "_handoff_tool"
    if is_handoff:  # it gives the same result every time, and that is no loop
        return (yield None)
    metadata = HARMLESS if isinstance(tool, AgentTool | TeamTool) else None
    use = ToolUse(tool.name, dict(args), tool.args_type(), metadata, type(tool).__name__)
    return (yield from watch_tool(run, use, tool.return_value_as_string))


def _watch_workbench(run: Run, bench: Any, name: str, arguments: Any = None, *_: Any, **__: Any) -> Watching:
    """For tools that are not objects, such as those of an MCP server."""
    if isinstance(bench, StaticWorkbench):
        return (yield None)
    return (yield from watch_tool(run, ToolUse(name, dict(arguments or {}))))


def _watch_exit(run: Run, condition: Any, messages: Any) -> Watching:
    stop = yield None
    if stop or not any(each.options.terminate_robustness for each in run.chain):
        return stop
    word, sources = condition._termination_text, condition._sources
    for message in messages:
        listened_to = message.source != "user" if sources is None else message.source in sources
        if listened_to and isinstance(message, TextMessage) and asks_to_end(message.content, word):
            condition._terminated = True
            return StopMessage(content=f"Text '{word}' mentioned", source="TextMentionTermination")
    return None
