"""Compiled LangGraph graphs. The wiring comes from the object, and what a function does from its source."""

import inspect
import operator
import os
from dataclasses import is_dataclass
from importlib import import_module
from importlib.metadata import version
from typing import Any

from ...model import (
    NOWHERE,
    UNKNOWN_TYPE,
    UNSET,
    Agent,
    Chain,
    Channel,
    Edge,
    Exit,
    Graph,
    Items,
    Model,
    Prompt,
    Step,
    Term,
    Type,
    Value,
    default,
    from_schema,
    unknown,
    walk,
    written,
)
from ...sources.nodes import Node
from ...sources.versions import parse_release
from ..langgraph.blueprint import FRAMEWORK, Blueprint, Built, NodePlan, RouterPlan, Routes
from ..langgraph.builder import MAX_ATTEMPTS, retry_guard
from ..langgraph.graphs import Lowered, new_graph
from ..langgraph.limits import SETTING, default_limit, step_bound
from ..langgraph.prebuilt import HOOKS, add_hook, agent_bound
from ..langgraph.schemas import ADD, ADD_MESSAGES, WHOLE, Kind, Schema, channel_of
from ..langgraph.ways import Way
from . import TermExtractor, is_instance, lower_object
from .langchain import is_created_agent, live_model, live_tools
from .langgraph_source import Sources, function_of, values_used

_OVERRIDE = "LANGGRAPH_DEFAULT_RECURSION_LIMIT"


class LangGraphExtractor(TermExtractor):
    supports = "a compiled LangGraph graph, `create_react_agent` or `@entrypoint`"

    def detect(self, obj: object) -> bool:
        return is_instance(obj, "langgraph", "Pregel") and not is_created_agent(obj)

    def lower(self, obj: Any) -> Term:
        return _lower(obj, limit_of(obj)).term


def limit_of(graph: Any) -> Value[int]:
    """The limit that a graph has when its caller gives none."""
    if (limit := (graph.config or {}).get(SETTING)) is not None:
        return written(limit)
    shipped = default_limit(parse_release("langgraph", f"=={version('langgraph')}"))
    override = os.environ.get(_OVERRIDE, "")
    return default(int(override), _OVERRIDE) if override.isdecimal() else shipped


def _lower(graph: Any, limit: Value[int]) -> Lowered:
    if not hasattr(graph, "builder"):
        return Lowered(_entrypoint(graph))
    nodes = graph.builder.nodes
    if "agent" in nodes and _is_shipped(nodes["agent"].runnable):
        return _react_agent(graph, limit)
    branches = [branch for each in graph.builder.branches.values() for branch in each.values()]
    sources = Sources([*(node.runnable for node in nodes.values()), *(branch.path for branch in branches)])
    plan = _Reader(graph, sources, limit).blueprint()
    lowered = new_graph(plan, step_bound(limit))
    sources.lowering.assemble(plan, lowered)
    assert isinstance(lowered.term, Graph)
    for node in lowered.term.nodes:
        _add_live_models(node, nodes[node.id].runnable)
    return lowered


def _is_shipped(runnable: Any) -> bool:
    return getattr(function_of(runnable), "__module__", "").startswith("langgraph.prebuilt")


def _name(graph: Any, fallback: str) -> str:
    return fallback if graph.name == "LangGraph" else str(graph.name)


class _Reader:
    def __init__(self, graph: Any, sources: Sources, limit: Value[int]) -> None:
        self._graph, self._builder, self._sources, self._limit = graph, graph.builder, sources, limit
        self._schemas = {cls: _schema(cls, channels) for cls, channels in self._builder.schemas.items()}

    def blueprint(self) -> Blueprint:
        graph, builder = self._graph, self._builder
        # Before 0.6 they were called `schema`, `input` and `output`.
        names = [("state_schema", "schema"), ("input_schema", "input"), ("output_schema", "output")]
        state, input, output = (self._schemas[_either(builder, *pair)] for pair in names)
        plan = Blueprint(
            _name(graph, "graph"), NOWHERE, state, input, output, remembers=bool(graph.checkpointer)
        )
        plan.nodes += [self._node(n, spec) for n, spec in builder.nodes.items() if not _handles_errors(spec)]
        plan.names += builder.nodes
        plan.edges += [Edge((source,), target, NOWHERE) for source, target in sorted(builder.edges)]
        plan.edges += [
            Edge(tuple(sources), target, NOWHERE) for sources, target in sorted(builder.waiting_edges)
        ]
        for source, branches in builder.branches.items():
            for name, branch in branches.items():
                function = self._sources.find(branch.path, source) or Node(NOWHERE)
                view = self._schemas.get(getattr(branch, "input_schema", None))
                plan.routers.append(
                    RouterPlan(source, name, NOWHERE, function, _routes(branch.ends), view=view)
                )
        for pauses in (graph.interrupt_before_nodes, graph.interrupt_after_nodes):
            plan.pauses += plan.names if pauses == "*" else pauses
        return plan

    def _node(self, name: str, spec: Any) -> NodePlan:
        node = NodePlan(
            name, NOWHERE, self._action(name, spec.runnable), deferred=getattr(spec, "defer", False)
        )
        node.view = self._schemas.get(_either(spec, "input_schema", "input"))
        node.destinations = _routes({end: end for end in spec.ends or ()})
        if handler := self._builder.nodes.get(getattr(spec, "error_handler_node", None)):
            node.handler = self._sources.find(handler.runnable, name) or Node(NOWHERE)
        if policy := spec.retry_policy:
            most = max(
                each.max_attempts for each in ([policy] if hasattr(policy, "max_attempts") else policy)
            )
            node.guards = [
                retry_guard(default(most, "RetryPolicy") if most == MAX_ATTEMPTS else written(most), NOWHERE)
            ]
        return node

    def _action(self, name: str, runnable: Any) -> Node:
        if is_instance(runnable, "langgraph", "ToolNode"):
            tools = live_tools(runnable.tools_by_name.values())
            term = Agent(
                name=name, noun="node", framework=FRAMEWORK, span=NOWHERE, implicit=True, tools=tools
            )
            key = _either(runnable, "_messages_key", "messages_key")
            return Built(NOWHERE, term, (key,), may_command=_may_command(runnable))
        if LangGraphExtractor().detect(runnable):
            inner = _lower(runnable, self._limit if self._limit.is_written else limit_of(runnable))
            return Built(NOWHERE, inner.term, subgraph=inner)
        if function_of(runnable):
            return self._sources.find(runnable, name) or Node(NOWHERE)
        other = lower_object(runnable)
        for bound in other.bounds if other and self._limit.is_written else ():
            bound.limit = self._limit if bound.setting == SETTING else bound.limit
        return Built(NOWHERE, other, may_command=True)


def _either(holder: Any, name: str, old_name: str) -> Any:
    return getattr(holder, name if hasattr(holder, name) else old_name)


def _handles_errors(spec: Any) -> bool:
    return bool(getattr(spec, "is_error_handler", False))


def _may_command(tool_node: Any) -> bool:
    functions = (function_of(tool) for tool in tool_node.tools_by_name.values())
    return any("Command" in values_used(function) for function in functions if function)


def _routes(ends: dict[Any, str] | None) -> Routes | None:
    """An enum's member stands for its value, as it does in the source."""
    targets = {getattr(label, "value", label): written(target) for label, target in (ends or {}).items()}
    return Routes(targets, NOWHERE) if targets else None


def _schema(cls: Any, channels: dict[str, Any]) -> Schema:
    kind: Kind = "whole" if WHOLE in channels else "dataclass" if is_dataclass(cls) else "TypedDict"
    schema = Schema(
        getattr(cls, "__name__", "state"),
        NOWHERE,
        "BaseModel" if hasattr(cls, "model_fields") else kind,
        complete=True,
    )
    schema.channels = {name: _channel(name, channel) for name, channel in channels.items()}
    if schema.is_record:
        required = (p for p in inspect.signature(cls).parameters.values() if p.default is p.empty)
        schema.defaults = dict.fromkeys(channels.keys() - {p.name for p in required}, Node(NOWHERE))
    return schema


def _channel(name: str, channel: Any) -> Channel:
    if is_instance(channel, "langgraph", "LastValue"):
        return Channel(name, NOWHERE, _type(channel.typ), UNSET)
    if not is_instance(channel, "langgraph", "BinaryOperatorAggregate"):
        return Channel(name, NOWHERE, reducer=unknown())
    reducer = channel.operator
    if reducer is operator.add:
        return channel_of(name, NOWHERE, _type(channel.typ), written(ADD))
    is_messages = getattr(reducer, "__module__", "") == "langgraph.graph.message"
    return Channel(
        name,
        NOWHERE,
        reducer=written(ADD_MESSAGES if is_messages else getattr(reducer, "__name__", "reducer")),
    )


def _type(annotation: Any) -> Type:
    pydantic = import_module("pydantic")
    try:
        return from_schema(pydantic.TypeAdapter(annotation).json_schema())
    except (pydantic.PydanticUserError, pydantic.PydanticUndefinedAnnotation):
        return UNKNOWN_TYPE


def _add_live_models(step: Step, runnable: Any) -> None:
    """The models that a function really holds, in place of what its source left open."""
    function = function_of(runnable)
    held = values_used(function).values() if function else ()
    models = [model for value in held if (model := live_model(value))]
    calls = [term for term in walk(step) if isinstance(term, Agent) and term.model]
    names = {call.model.name.value for call in calls if call.model}
    if len({model.name.value for model in models}) == 1:
        for call in calls:
            if call.model and (len(names) == 1 or call.model.name.is_unknown):
                call.model = models[0]
    if step.opaque and not step.body and models:
        same: dict[str, Any] = {"name": step.name, "framework": FRAMEWORK, "span": NOWHERE, "implicit": True}
        step.body = Chain(**same, steps=Items(Agent(**same, model=model) for model in models))


def _react_agent(graph: Any, limit: Value[int]) -> Lowered:
    nodes = graph.builder.nodes
    before, after = (hook in nodes for hook in HOOKS)
    agent = Agent(
        name=_name(graph, "agent"),
        framework=FRAMEWORK,
        span=NOWHERE,
        bounds=[agent_bound(limit, before, after)],
    )
    held = values_used(function_of(nodes["agent"].runnable))
    steps = getattr(held.get("static_model") or held.get("model_runnable"), "steps", [None])
    agent.model = live_model(steps[-1]) or Model(unknown())
    if prompt := function_of(steps[0]):
        texts = [
            value.content
            for value in values_used(prompt).values()
            if is_instance(value, "langchain", "SystemMessage")
        ]
        agent.prompts = [Prompt("prompt", written(text)) for text in texts if isinstance(text, str)]
    agent.tools = live_tools(nodes["tools"].runnable.tools_by_name.values() if "tools" in nodes else ())
    agent.loops, agent.closing_calls = bool(agent.tools), int("generate_structured_response" in nodes)
    agent.exits += [
        Exit("framework"),
        *[Exit("human")] * bool(graph.interrupt_before_nodes or graph.interrupt_after_nodes),
    ]
    for hook in (nodes[name].runnable for name in HOOKS if name in nodes):
        sources = Sources([hook])
        add_hook(sources.lowering, agent, "hook", sources.find(hook, "") or Node(NOWHERE), None)
    hands_over = "tools" in nodes and _may_command(nodes["tools"].runnable)
    jumps = [Way(NOWHERE, unread=True)] if hands_over else []
    return Lowered(agent, writes=tuple(graph.builder.channels), jumps=jumps)


def _entrypoint(workflow: Any) -> Term:
    [(name, node), *others] = workflow.nodes.items()
    sources = Sources([node.bound])
    found = None if others else sources.lowering.entrypoint(sources.find(node.bound, name))
    step = found or Step(name=name, noun="entrypoint", framework=FRAMEWORK, span=NOWHERE, opaque=True)
    _add_live_models(step, node.bound)
    return step
