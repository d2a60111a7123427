"""LangChain and LangGraph: a callback handler sees the model calls, and `BaseTool.run` the tools."""

from collections.abc import Hashable
from contextlib import nullcontext
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.runnables import Runnable, RunnableSequence
from langchain_core.tools import BaseTool
from langchain_core.tracers.context import register_configure_hook

from ..calls import Message, Reply, Request
from ..errors import GuardError
from ..guarded import Guard, Guarded
from ..intercept import Watching, intercept, watch_tool
from ..runs import Call, Halt, Run, current_run
from ..tools import HARMLESS, ToolUse

TARGETS = Runnable
signal = Halt
_CAPS = ("max_completion_tokens", "max_tokens", "max_output_tokens", "num_predict")
_FEEDBACK = ("InvalidTool", "ExceptionTool")  # how AgentExecutor tells the model of its mistake


class GuardedRunnable(Guarded):
    ENTRY_POINTS = frozenset(
        prefix + name
        for name in [
            "invoke",
            "batch",
            "batch_as_completed",
            "stream",
            "stream_events",
            "stream_log",
            "transform",
            "run",
            "call",
            "apply",
            "predict",
            "generate",
            "generate_prompt",
        ]
        for prefix in ("", "a")
    ) | {"__call__"}

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.__getattr__("__call__")(*args, **kwargs)

    def __or__(self, other: Any) -> Any:
        return RunnableSequence(self, other)

    def __ror__(self, other: Any) -> Any:
        return RunnableSequence(other, self)

    def as_tool(self, *args: Any, **kwargs: Any) -> Any:
        return Runnable.as_tool(self, *args, **kwargs)

    def iter(self, *args: Any, **kwargs: Any) -> Any:
        """The steps of an AgentExecutor, for a plain `for` loop."""
        return self._entry_point(lambda: iter(self._guarded.iter(*args, **kwargs)))()

    def _is_variant(self, result: Any) -> bool:
        return isinstance(result, Runnable)


class _Handler(BaseCallbackHandler):
    """Holds the calls in flight of one run."""

    raise_error = True
    run_inline = True

    def __init__(self, run: Run) -> None:
        self._run = run
        self.calls: dict[UUID, Call] = {}
        self._roots: dict[UUID | None, UUID] = {}

    def lane(self, parent: UUID | None) -> Hashable:
        """The outermost chain around a step: one input of a batch."""
        return self._roots.get(parent, parent)

    def on_chain_start(self, *_: Any, run_id: UUID, parent_run_id: UUID | None = None, **__: Any) -> None:
        self._roots[run_id] = self._roots.get(parent_run_id, parent_run_id or run_id)

    on_tool_start = on_chain_start

    def on_chat_model_start(self, serialized: Any, messages: Any, **details: Any) -> None:
        self._begin([_message(message) for message in messages[0]], **details)

    def on_llm_start(self, serialized: Any, prompts: Any, **details: Any) -> None:
        call = self._begin([Message("human", prompt) for prompt in prompts], **details)
        if call.recorded:
            call.run.stop(GuardError(f"`{call.request.model}` is not a chat model, and cannot be replayed"))

    def _begin(self, messages: list[Message], *, run_id: UUID, **details: Any) -> Call:
        metadata, params = details.get("metadata") or {}, details.get("invocation_params") or {}
        names = (metadata.get("ls_model_name"), *map(params.get, ("model", "model_name", "_type")))
        caps = (*map(params.get, _CAPS), metadata.get("ls_max_tokens"))
        cap = next((cap for cap in caps if isinstance(cap, int) and cap > 0), None)
        request = Request(
            str(next(filter(None, names), "unnamed")),
            messages,
            params.get("tools") or params.get("functions") or (),
            cap and cap * (params.get("n") or 1),
            metadata.get("ls_provider"),
        )
        lane, run = self.lane(details.get("parent_run_id")) or run_id, current_run()
        with nullcontext() if run else self._run.scope():  # a thread or a stream that was handed the config
            self.calls[run_id] = (run or self._run).begin_call(request, lane)
        return self.calls[run_id]

    def on_llm_end(self, response: Any, *, run_id: UUID, **_: Any) -> None:
        if call := self.calls.pop(run_id, None):
            call.finish(_reply(response))

    def on_llm_error(self, error: BaseException, *, run_id: UUID, **_: Any) -> None:
        if call := self.calls.pop(run_id, None):
            call.fail(error)


class _ActiveHandler:
    """What LangChain asks for a handler whenever it sets up callbacks, even those that a caller gave."""

    def of(self, run: Run) -> _Handler:
        # Nested runs share one handler, or a child would inherit one and be given a second.
        outermost = run.chain[-1]
        handler: _Handler = outermost.kept.setdefault(_Handler, _Handler(outermost))
        return handler

    def get(self) -> _Handler | None:
        run = current_run()
        return self.of(run) if run else None


_handler = _ActiveHandler()


def install() -> None:
    Runnable.register(GuardedRunnable)
    register_configure_hook(_handler, inheritable=True)
    intercept(BaseTool, "run", _watch_tool)
    intercept(BaseTool, "arun", _watch_tool)


def install_replay() -> None:
    """A handler can refuse a call but not answer it, so a replay goes one level deeper."""
    intercept(BaseChatModel, "_generate_with_cache", _answer)
    intercept(BaseChatModel, "_agenerate_with_cache", _answer)
    BaseChatModel._should_stream = lambda *_, **__: False  # `stream` then falls back on `invoke`
    for name in ("_iter_v2_events", "_aiter_v2_events"):
        setattr(BaseChatModel, name, _refuse_events)


def attach(target: Any, guard: Guard) -> Any:
    return GuardedRunnable(target, guard)


def _message(message: Any) -> Message:
    calls = [(call["name"], call["args"]) for call in getattr(message, "tool_calls", ())]
    calls += [(call["name"], call["args"]) for call in getattr(message, "invalid_tool_calls", ())]
    if legacy := message.additional_kwargs.get("function_call"):
        calls.append((legacy.get("name"), legacy.get("arguments")))
    role = "ai" if isinstance(message, AIMessage) else message.type
    return Message.of(role, message.content, calls)


def _reply(response: Any) -> Reply:
    generations = [generation for batch in response.generations for generation in batch]
    messages = [getattr(one, "message", None) or AIMessage(one.text) for one in generations] or [
        AIMessage("")
    ]
    usage = getattr(messages[0], "usage_metadata", None) or {}
    totals = (response.llm_output or {}).get("token_usage") or {}
    tokens = (
        usage.get("input_tokens") or totals.get("prompt_tokens") or 0,
        usage.get("output_tokens") or totals.get("completion_tokens") or 0,
    )

    def dump() -> Any:
        fields = set(AIMessage.model_fields) - {"type"}  # a streamed reply is a chunk, with more fields
        return [message.model_dump(include=fields) for message in messages]

    return Reply(_message(messages[0]), tokens, dump, cached=usage.get("total_cost") == 0)


def _answer(run: Run, model: Any, *_: Any, run_manager: Any, **__: Any) -> Watching:
    dumps = _handler.of(run).calls[run_manager.run_id].replayed()
    return ChatResult(generations=[ChatGeneration(message=AIMessage(**dump)) for dump in dumps])
    yield


def _refuse_events(*_: Any, **__: Any) -> None:
    raise GuardError('a model\'s own `stream_events(version="v3")` cannot be replayed')


def _watch_tool(run: Run, tool: Any, tool_input: Any, *_: Any, callbacks: Any = None, **__: Any) -> Watching:
    arguments, schema = tool_input, None
    if isinstance(tool_input, dict) and tool.args_schema is not None:
        arguments = tool._filter_injected_args(tool_input)
        schema = tool.args_schema if _takes_no_injection(tool) else tool.tool_call_schema
    lane = _handler.of(run).lane(getattr(callbacks, "parent_run_id", None))
    kind = type(tool).__name__
    use = ToolUse(tool.name, arguments, schema, HARMLESS if kind in _FEEDBACK else tool.metadata, kind, lane)
    return watch_tool(run, use, lambda output: getattr(output, "content", output))


def _takes_no_injection(tool: Any) -> bool:
    """Then its full schema applies, which alone has the author's validators."""
    schemas = (tool.args_schema, tool.tool_call_schema)
    full, offered = (getattr(schema, "model_fields", {}).keys() for schema in schemas)
    return bool(full == offered)
