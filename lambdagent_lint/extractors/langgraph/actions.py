"""Lowers what a node runs: a function, a `ToolNode`, a subgraph, or another framework's Runnable."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ...model import Access, Agent, Exit, Items, Span, Step, Value
from ...model import Node as GraphNode
from ...sources.nodes import Entry, Node, Scalar, Seq, text_of
from ..code import (
    Call,
    External,
    Function,
    StateUse,
    Symbol,
    Trace,
    head_of,
    name_in,
    root_of,
    state_use,
    work_of,
)
from .blueprint import FRAMEWORK, Built, NodePlan
from .runs import run_at, unwrap
from .schemas import Schema
from .values import CONFIG, STATE, is_state
from .ways import Way, tool_commands, ways_of

if TYPE_CHECKING:
    from .graphs import Lowered
    from .lowering import LangGraphLowering

_AGENTS = ("create_react_agent", "create_agent")
_PAUSES = ("interrupt", "NodeInterrupt")
_ENDS = ("sys.exit", "builtins.exit", "builtins.quit")


@dataclass
class Code:
    """A function that LangGraph calls with the state."""

    step: Step
    trace: Trace | None
    use: StateUse


@dataclass
class Action:
    node: GraphNode
    view: Schema
    ways: list[Way] = field(default_factory=list)
    code: Code | None = None
    reads: Items[Access] = field(default_factory=Items)
    subgraph: "Lowered | None" = None
    is_async: bool = False


def _function_in(lowering: "LangGraphLowering", value: Node) -> Function | None:
    wraps = isinstance(value, Call) and name_in(value, "langchain*") == "RunnableLambda"
    return lowering.project.python.function(
        value.argument(0, "func") if isinstance(value, Call) and wraps else value
    )


def run_code(lowering: "LangGraphLowering", function: Node, at: Call | None, step: Step) -> Code:
    """Trace a node, router or hook, and give `step` its model calls."""
    python, callee = lowering.project.python, _function_in(lowering, function)
    span, others = function.span, {parameter.name for parameter in callee.parameters[1:]} if callee else ()
    supplied = {"config": Symbol(CONFIG, span), "writer": External("langgraph.types.StreamWriter", span)}
    keywords = {name: value for name, value in supplied.items() if name in others}
    trace = python.trace(callee or function, Symbol(STATE, span), keywords=keywords, at=at)
    work_of(lowering.project, trace, step)
    unread = StateUse(Items(complete=False), Items(complete=False))
    return Code(step, trace, state_use(python, trace, is_state) if trace else unread)


def lower_action(lowering: "LangGraphLowering", plan: NodePlan, view: Schema, limit: Value[int]) -> Action:
    """`limit` is that of the graph which the node is in."""
    node = GraphNode(id=plan.name, name=plan.name, noun="node", framework=FRAMEWORK, span=plan.span)
    node.deferred, node.guards = plan.deferred, list(plan.guards)
    action, given = Action(node, view), plan.action
    maker, run = root_of(given), unwrap(given)
    inner = given.subgraph if isinstance(given, Built) else run and lowering.nested(run, limit)
    if inner:
        node.body, action.subgraph = inner.term, inner
        action.ways = [_writing(() if inner.output else inner.writes, plan.span), *_from_child(inner.jumps)]
    elif isinstance(given, Built):
        node.body, node.opaque = given.term, given.term is None
        action.ways = [_writing(given.writes, plan.span), *[_writing(None, plan.span)] * given.may_command]
    elif isinstance(maker, Call) and name_in(maker, "langgraph", "langchain") == "ToolNode":
        _tool_node(lowering, action, maker)
    elif _function_in(lowering, given) or not _runnable(lowering, action, given, limit):
        _function(lowering, action, given, plan.at)
    if plan.handler:
        handler = Step(
            name=plan.name, noun="error handler of", framework=FRAMEWORK, span=plan.span, implicit=True
        )
        trace = run_code(lowering, plan.handler, plan.at, handler).trace
        action.ways += ways_of(trace) if trace else [_writing(None, plan.span)]
        node.overhead += [handler] if handler.body or handler.opaque else []
    return action


def _writing(keys: tuple[str, ...] | None, span: Span) -> Way:
    updates = {key: Entry(Scalar(key, span), Node(span), span) for key in keys or ()}
    return Way(span, updates=updates, complete=keys is not None, unread=keys is None)


def _from_child(jumps: list[Way]) -> list[Way]:
    """`Command(graph=Command.PARENT)` from inside a node acts as the node's own."""
    return [
        replace(way, to_parent=False, echoes=False, conditions=())
        for way in jumps
        if way.to_parent or way.unread
    ]


def _function(lowering: "LangGraphLowering", action: Action, function: Node, at: Call | None) -> None:
    node = action.node
    action.code = code = run_code(lowering, function, at, node)
    action.reads = code.use.reads
    if not (trace := code.trace):
        action.ways = [_writing(None, node.span)]
        node.exits.complete = False
        return
    action.ways = ways_of(trace) + ([] if trace.complete else [_writing(None, node.span)])
    action.is_async = getattr(_function_in(lowering, function), "is_async", False)
    for call in trace.calls:
        if name_in(call, "langgraph") in _PAUSES or call.name == "builtins.input":
            node.exits.append(Exit("human", call.span))
        elif call.name in _ENDS:
            node.exits.append(Exit("condition", call.span))
        elif run := run_at(call):
            action.ways += _from_child(lowering.jumps_of(run.made))
    node.exits += [Exit("condition", node.span)] if trace.raises else []


def _tool_node(lowering: "LangGraphLowering", action: Action, made: Call) -> None:
    from ..langchain import tool_facts, tools_of

    node, listed = action.node, made.argument(0, "tools")
    tools = tools_of(lowering.project, listed or Seq((), made.span), made.span)
    node.body = Agent(
        name=node.name, noun="node", framework=FRAMEWORK, span=head_of(made), implicit=True, tools=tools
    )
    node.facts.append(tool_facts(tools, node.title))
    key = text_of(made.argument(None, "messages_key") or Scalar("messages", made.span))
    usual = _writing((key,) if key and not made.cls else None, node.span)
    if key in usual.updates:
        usual.updates[key] = usual.updates[key]._replace(value=Seq([Node(node.span)], node.span))
        action.reads.append(Access(key, head_of(made), required=True))
    action.ways = [
        usual,
        *(replace(way, conditions=()) for way in tool_commands(lowering.project, listed, made)),
    ]


def _runnable(lowering: "LangGraphLowering", action: Action, given: Node, limit: Value[int]) -> bool:
    from ..langchain import node_keys, runnable_of

    project, node = lowering.project, action.node
    if not (term := runnable_of(project, given, limit if limit.is_written else None)):
        return False
    node.body = term
    reads, writes = node_keys(project, given) or (
        Items[Access](complete=False),
        Items[Access](complete=False),
    )
    action.reads = reads
    way = Way(node.span, complete=writes.complete)
    way.updates = {w.key: Entry(Scalar(w.key, w.span), Node(w.span), w.span) for w in writes}
    run = unwrap(given)
    action.ways = [way, *_from_child(lowering.jumps_of(run.made) if run else [])]
    return True


def agent_commands(lowering: "LangGraphLowering", made: Call) -> list[Way]:
    """What the tools of a ready-made agent can return to the graph around it."""
    if name_in(made, "langgraph", "langchain") not in _AGENTS:
        return []
    return tool_commands(lowering.project, made.argument(1, "tools"), made)
