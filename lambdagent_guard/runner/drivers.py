"""How each adapter runs what an entrypoint gave it. A driver reports as it goes, and returns the result."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import Any, Protocol

from lambdagent_lint import UsageError

from .. import adapters
from ..intercept import Method, patch
from .job import Job


class Reporter(Protocol):
    run_id: str

    def emit(self, data: Any) -> None: ...

    def checkpoint(self, state: Any) -> None: ...


@dataclass(frozen=True)
class Driver:
    adapters: tuple[str, ...]
    inputs: tuple[str, ...]  # the keys of `adapter_inputs`
    expects: str
    prepare: Callable[[Any], Any]  # from what the entrypoint returned, to the object to check and run
    drive: Callable[[Any, Job, Reporter], Any]


def _compiled(target: Any) -> Any:
    return target.compile() if hasattr(target, "add_node") and hasattr(target, "compile") else target


def _drive_graph(graph: Any, job: Job, report: Reporter) -> Any:
    state = {} if job.state is None else job.state
    config = dict(job.adapter_inputs.get("config") or {})
    config["configurable"] = {"thread_id": job.namespace or report.run_id, **config.get("configurable", {})}
    if not hasattr(graph, "stream_channels_asis"):  # some other Runnable, such as an AgentExecutor
        return graph.invoke(state, config)
    latest: Any = None
    interrupts: list[Any] = []

    def take(mode: str, data: Any) -> None:
        nonlocal latest
        if mode == "updates":
            interrupts.extend(data.get("__interrupt__", ()))
            report.emit(data)
        else:
            latest = data
            report.checkpoint(data)

    async def take_all(chunks: AsyncIterator[Any]) -> None:
        async for chunk in chunks:
            take(*chunk)

    options = {"stream_mode": ["updates", "values"], "context": job.adapter_inputs.get("context")}
    if _is_async(graph):
        asyncio.run(take_all(graph.astream(state, config, **options)))
    else:
        for chunk in graph.stream(state, config, **options):
            take(*chunk)
    if isinstance(latest, dict) and not isinstance(graph.output_channels, str):
        latest = {key: latest[key] for key in graph.output_channels if key in latest}
        latest |= {"__interrupt__": interrupts} if interrupts else {}
    return latest


def _is_async(graph: Any) -> bool:
    """Whether some node, router or tool has no synchronous form."""
    graphs = [graph, *(subgraph for _, subgraph in graph.get_subgraphs(recurse=True))]
    steps = [node.bound for each in graphs for node in each.nodes.values()]
    steps += [tool for step in steps for tool in getattr(step, "tools_by_name", {}).values()]
    for each in graphs:
        routers = getattr(getattr(each, "builder", None), "branches", {}).values()
        steps += [branch.path for branches in routers for branch in branches.values()]
    return any(
        getattr(step, "func", None) is None
        and (getattr(step, "afunc", None) or getattr(step, "coroutine", None))
        for step in steps
    )


def _crew_of(target: Any) -> Any:
    """A @CrewBase class builds its crew in a method."""
    return target.crew() if inspect.isroutine(getattr(target, "crew", None)) else target


def _drive_crew(crew: Any, job: Job, report: Reporter) -> Any:
    from crewai import Task

    def reporting(execute: Method) -> Method:
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            output = execute(*args, **kwargs)
            report.emit({"task": output.name or output.description, **_task_result(output)})
            return output

        return wrapper

    patch(Task, "_execute_core", reporting)
    state = job.state or {}
    if not isinstance(state, dict):
        raise UsageError("the input of a crew is an object of its placeholders")
    if list(state) == ["inputs"] and isinstance(state["inputs"], dict):
        state = state["inputs"]
    if hasattr(crew, "role"):
        output = crew.kickoff(_task_text(job))
    else:
        output = crew.kickoff(inputs={**state, **job.adapter_inputs.get("inputs", {})} or None)
    if getattr(crew, "stream", False):
        for _ in output:
            pass
        output = output.result
    if not type(output).__module__.startswith("crewai"):  # a flow returns what its last method does
        return output
    tasks = [_task_result(task) for task in getattr(output, "tasks_output", ())]
    return {"raw": output.raw, "structured": _structured(output), "tasks": tasks}


def _task_result(output: Any) -> dict[str, Any]:
    return {"agent": output.agent, "raw": output.raw, "structured": _structured(output)}


def _structured(output: Any) -> Any:
    return output.pydantic or getattr(output, "json_dict", None)


def _task_text(job: Job) -> Any:
    task = job.adapter_inputs.get("task", job.state.get("task") if isinstance(job.state, dict) else job.state)
    if not isinstance(task, str):
        raise UsageError('this entrypoint needs a task: --input \'{"task": "..."}\'')
    return task


def _drive_chat(target: Any, job: Job, report: Reporter) -> Any:
    if adapters.adapter_for(target, "agentchat"):
        return asyncio.run(_drive_team(target, _task_text(job), report))
    from autogen import GroupChatManager, UserProxyAgent

    def emit(sender: Any, message: Any, recipient: Any, silent: bool) -> Any:
        report.emit({**(message if isinstance(message, dict) else {"content": message}), "name": sender.name})
        return message

    if not isinstance(target, tuple):
        quiet = {"human_input_mode": "NEVER", "code_execution_config": False, "max_consecutive_auto_reply": 0}
        target = (UserProxyAgent("user", **quiet), target)
    sender, recipient = target
    is_group = isinstance(recipient, GroupChatManager)
    for agent in dict.fromkeys([sender, *(recipient.groupchat.agents if is_group else [recipient])]):
        agent.register_hook("process_message_before_send", emit)
    options = {key: value for key, value in job.adapter_inputs.items() if key != "task"}
    chat = sender.initiate_chat(recipient, message=_task_text(job), **options)
    messages = recipient.groupchat.messages if is_group else chat.chat_history
    summary = messages[-1].get("content") if is_group and "summary_method" not in options else chat.summary
    return {"summary": summary, "messages": messages}


async def _drive_team(team: Any, task: str, report: Reporter) -> Any:
    from autogen_agentchat.base import TaskResult
    from autogen_agentchat.messages import ModelClientStreamingChunkEvent

    result = None
    async for item in team.run_stream(task=task):
        if isinstance(item, TaskResult):
            result = item
        elif not isinstance(item, ModelClientStreamingChunkEvent):  # half an address cannot be redacted
            report.emit(item)
    return result


DRIVERS = {
    "langgraph": Driver(
        ("langchain",), ("config", "context"), "a graph or a Runnable", _compiled, _drive_graph
    ),
    "crewai": Driver(("crewai",), ("inputs", "task"), "a Crew, a Flow or an Agent", _crew_of, _drive_crew),
    "autogen": Driver(
        ("agentchat", "classic"),
        ("task", "max_turns", "summary_method"),
        "a team, an agent, a manager or a (sender, recipient) pair",
        lambda target: target,
        _drive_chat,
    ),
}
