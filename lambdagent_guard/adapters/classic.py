"""Classic AutoGen. Agents know each other by identity, so they are marked, not wrapped.

A run is a chat that a marked agent takes part in, whoever starts it.
"""

import inspect
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from types import MethodType
from typing import Any

from autogen import ConversableAgent, GroupChatManager, OpenAIWrapper
from autogen.code_utils import content_str
from autogen.oai import client as oai
from autogen.oai.oai_models import ChatCompletion
from autogen.tools.function_utils import get_typed_signature
from pydantic import create_model

from ..calls import Message, Reply, Request, parsed
from ..guarded import Guard
from ..intercept import Method, Sending, Watching, intercept, patch, watch_code, watch_model, watch_tool
from ..progress import BLANKS, asks_to_end
from ..runs import Run, current_run
from ..tools import ToolUse

TARGETS = ConversableAgent
_ENTRY_POINTS = ("initiate_chat", "initiate_chats", "generate_reply")


def signal(error: Exception) -> BaseException:
    return error


def install() -> None:
    intercept(OpenAIWrapper, "create", _watch_clients)
    for prefix in ("", "a_"):
        intercept(ConversableAgent, f"{prefix}execute_function", _watch_function)
        for name in _ENTRY_POINTS:
            patch(ConversableAgent, prefix + name, _starting_runs)
    intercept(ConversableAgent, "execute_code_blocks", watch_code)
    intercept(ConversableAgent, "_process_message_before_send", _watch_message)


def attach(target: Any, guard: Guard) -> Any:
    target._lambdagent_guard = guard
    # For a chat that starts with `send`. Not on the class: chats recurse, and each frame shortens them all.
    for name in ("receive", "a_receive"):
        setattr(target, name, MethodType(_starting_runs(getattr(type(target), name)), target))
    return target


def _starting_runs(original: Method) -> Method:
    def plain(*args: Any, **kwargs: Any) -> Any:
        with _chat(args, kwargs):
            return original(*args, **kwargs)

    async def awaited(*args: Any, **kwargs: Any) -> Any:
        with _chat(args, kwargs):
            return await original(*args, **kwargs)

    return awaited if inspect.iscoroutinefunction(original) else plain


@contextmanager
def _chat(args: tuple[Any, ...], kwargs: dict[str, Any]) -> Iterator[None]:
    agents = list(dict.fromkeys(_participants([*args, *kwargs.values()])))
    with ExitStack() as stack:
        for agent in agents:
            guard, outer = getattr(agent, "_lambdagent_guard", None), current_run()
            if guard and not (outer and any(run.options is guard.options for run in outer.chain)):
                run = guard.start()
                stack.enter_context(_finishing(run))
        if active := current_run():
            robust = any(run.options.terminate_robustness for run in active.chain)
            for agent in agents:
                if executor := agent.code_executor:
                    intercept(type(executor), "execute_code_blocks", watch_code)
                if robust and not isinstance(agent._is_termination_msg, _RobustExit):
                    stack.callback(setattr, agent, "_is_termination_msg", agent._is_termination_msg)
                    agent._is_termination_msg = _RobustExit(agent._is_termination_msg, kwargs.get("message"))
        yield


@contextmanager
def _finishing(run: Run) -> Iterator[None]:
    with run.scope():
        yield
    run.finish()


def _participants(values: Any) -> Iterator[Any]:
    for value in values:
        if isinstance(value, ConversableAgent):
            yield value
        if isinstance(value, GroupChatManager):
            yield from _participants(value.groupchat.agents)
        elif isinstance(value, list) and value and isinstance(value[0], dict) and "recipient" in value[0]:
            yield from _participants(chat.get(side) for chat in value for side in ("sender", "recipient"))


class _RobustExit:
    def __init__(self, own_check: Method, opening: object) -> None:
        self._own_check = own_check
        self._opening = opening

    def __call__(self, message: Any) -> bool:
        if self._own_check(message):
            return True
        text = content_str(message.get("content"))
        quoted = text == self._opening or message.get("role") in ("tool", "function")
        return not quoted and not message.get("tool_calls") and asks_to_end(text)


def _watch_message(run: Run, sender: Any, message: Any, recipient: Any, *_: Any, **__: Any) -> Watching:
    """Agents with no model trade blank messages too, and no model call would show it."""
    if not isinstance(sender, GroupChatManager):  # which only passes on what the speaker sent
        latest = [*sender.chat_messages.get(recipient, [])[1 - BLANKS :], message]
        blanks = sum(map(_is_blank, latest))
        for each in run.chain:
            each.saw_blanks(blanks)
    run.check()
    return (yield None)


def _is_blank(message: Any) -> bool:
    message = message if isinstance(message, dict) else {"content": message}
    is_tool_traffic = message.get("function_call") or message.get("role") in ("tool", "function")
    return not is_tool_traffic and Message.from_openai(message).is_blank


def _watch_clients(run: Run, wrapper: Any, **_: Any) -> Watching:
    """One level down, a cache hit is no call, and each fallback in `config_list` is its own."""
    for client in wrapper._clients:
        if hasattr(client, "create"):
            intercept(type(client), "create", _watch_call)
    return (yield None)


def _watch_call(run: Run, client: Any, params: Any) -> Watching:
    messages = params.get("messages") or [{"content": params.get("prompt")}]
    cap = params.get("max_completion_tokens") or params.get("max_tokens")
    request = Request(
        str(params.get("model") or "unnamed"),
        [*map(Message.from_openai, messages)],
        params.get("tools") or params.get("functions") or (),
        cap and cap * (params.get("n") or 1),
        type(client).__name__.removesuffix("Client"),
    )

    def read(response: Any) -> Reply:
        said = next(iter(client.message_retrieval(response)), None)
        said = said.model_dump() if said and hasattr(said, "model_dump") else said
        message = Message.from_openai(said) if isinstance(said, dict) else Message.of("assistant", said)
        usage = client.get_usage(response) or {}
        tokens = (usage.get("prompt_tokens") or 0, usage.get("completion_tokens") or 0)
        return Reply(message, tokens, lambda: response.model_dump(mode="json", exclude_none=True))

    def restore(dump: Any) -> Any:
        if isinstance(client, oai.OpenAIClient):  # which wants the SDK's own class
            return oai.ChatCompletion.construct(**dump)
        return ChatCompletion.model_validate(dump)

    return watch_model(Sending(run, client, params), request, read, restore)


def _watch_function(run: Run, agent: Any, func_call: Any, *_: Any, **__: Any) -> Watching:
    name = func_call.get("name", "")
    if name not in agent.function_map:
        return (yield None)  # nothing runs, and the model is told so
    use = ToolUse(name, parsed(func_call.get("arguments") or "{}"))
    if any(each.options.type_check for each in run.chain):
        use.schema = _schema(agent.function_map[name])
    return (yield from watch_tool(run, use, lambda outcome: outcome[1].get("content")))


@lru_cache(maxsize=256)
def _schema(function: Any) -> Any:
    """A model of the function's parameters, which coerces as the framework does."""
    fields: dict[str, Any] = {
        name: (Any if p.annotation is p.empty else p.annotation, ... if p.default is p.empty else p.default)
        for name, p in get_typed_signature(function).parameters.items()
        if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    }
    return create_model("Arguments", __config__={"arbitrary_types_allowed": True}, **fields)
