"""An agent's tools and its code executor."""

from typing import TYPE_CHECKING, NamedTuple

from lambdagent_lint.extractors import Node, switch, text_of
from lambdagent_lint.extractors.code import (
    External,
    Function,
    fill_tool,
    known_tool,
    label_of,
    name_in,
    options_of,
)
from lambdagent_lint.model import Exit, Items, Span, Step, Tool, unknown, written

from .behaviour import behaviour_of, has_effect, optionally, unread
from .catalog import FRAMEWORK, PACKAGE, PASSIVE_TOOLS, PAUSING_TOOLS, RUNNABLE
from .specs import Spec, options

if TYPE_CHECKING:
    from .agents import Builder

_AS_TOOL = ("single_turn", "task")


class Offered(NamedTuple):
    tool: Tool
    kind: str = ""  # its ADK class, or its name in `google.adk.tools`
    named: bool = False  # `tool.name` is surely what the model calls it
    may_end: bool = False  # on some calls it ends the agent's turn

    @property
    def goes_on(self) -> bool:
        """Whether the model is called again after it."""
        return not self.tool.ends_run and self.kind not in PASSIVE_TOOLS


def is_tool_agent(spec: Spec) -> bool:
    return text_of(spec.fields.node("mode")) in _AS_TOOL


def offered_tools(builder: "Builder", spec: Spec) -> Items[Offered]:
    listed = spec.fields.items("tools")
    found: Items[Offered] = Items(complete=listed.complete, span=listed.span)
    for item, site in listed:
        for node in options_of(item):
            offered = tool_of(builder, node, site)
            found.append(offered if node is item else offered._replace(named=False))
    if spec.fields.given("code_executor") and (executor := spec.fields.node("code_executor")):
        found.append(tool_of(builder, executor, spec.fields.site("code_executor"))._replace(named=False))
    for child, site in builder.specs.children(spec):
        if is_tool_agent(child):
            found.append(Offered(Tool(child.name, site, runs=builder.term(child))))
    for each in found if spec.fields.given("before_tool_callback") else ():
        if each.tool.guarded.is_unset and each.kind != "UnsafeLocalCodeExecutor":
            each.tool.guarded = unknown(spec.fields.site("before_tool_callback"))
    return found


def tool_of(builder: "Builder", node: Node, site: Span) -> Offered:
    spec = builder.specs.of(node)
    if isinstance(node, Function):
        return _function(builder, node, site)
    if spec and spec.kind == "AgentTool":
        return _agent_tool(builder, spec, site)
    if spec and spec.kind in RUNNABLE:
        return Offered(Tool(spec.name, site, runs=builder.term(spec)), spec.kind)
    kind = spec.kind if spec else name_in(node, PACKAGE)
    own_run = spec and spec.cls and spec.cls.member("run_async")
    function = (
        builder.project.python.attribute(node, "run_async") if own_run else spec and spec.fields.node("func")
    )
    if spec and function and (own_run or kind.endswith("FunctionTool")):
        offered = _function(builder, function, site)
        tool, asks = offered.tool, switch(spec.fields.node("require_confirmation"))
        if own_run:
            tool.name = spec.name
        if asks is not False:
            tool.guarded = written(True, spec.span) if asks else unknown(spec.span)
        if kind in PAUSING_TOOLS or asks is not False:
            tool.runs = tool.runs or _step(tool)
            tool.runs.exits.complete = False
        return offered._replace(kind=kind, named=offered.named and not spec.cls)
    name = kind if kind and not (spec and spec.cls) else label_of(node) or "tool"
    tool = known_tool(name, "", site)
    if kind == "exit_loop":
        tool.ends_run, tool.runs = True, _step(tool, Exit("tool", site))
    elif not kind or kind in PAUSING_TOOLS or kind == "transfer_to_agent" or (spec and spec.cls):
        tool.runs = unread(name, site)
        tool.runs.writes.complete = bool(kind) and not (spec and spec.cls)
    elif spec:
        tool = _with_reach(tool, spec)
    return Offered(tool, kind, named=isinstance(node, External) and bool(kind) and kind not in PASSIVE_TOOLS)


def _step(tool: Tool, *exits: Exit) -> Step:
    return Step(
        name=tool.name, noun="tool", framework=FRAMEWORK, span=tool.span, implicit=True, exits=Items(exits)
    )


def _function(builder: "Builder", node: Node, site: Span) -> Offered:
    behaviour = behaviour_of(builder.project, node, "tool", "tool_context")
    name = node.shown.name if isinstance(node, Function) else label_of(node) or "tool"
    tool = fill_tool(builder.project, known_tool(name, "", site), behaviour.trace, FRAMEWORK)
    step = optionally(behaviour.step)
    step.body = tool.runs
    tool.runs, tool.ends_run = step if has_effect(step) else None, behaviour.always("skip_summarization")
    named = isinstance(node, Function) and name.isidentifier() and not node.decorators
    return Offered(tool, "", named, any(action.key == "skip_summarization" for action in behaviour.actions))


def _agent_tool(builder: "Builder", spec: Spec, site: Span) -> Offered:
    agent = builder.specs.of(spec.fields.node("agent"))
    tool = Tool(agent.name if agent else spec.name, site)
    tool.runs = builder.nested_run(agent) if agent else unread(tool.name, site, opaque=True)
    skips = switch(spec.fields.node("skip_summarization"))
    tool.ends_run = bool(skips)
    return Offered(tool, spec.kind, bool(agent and agent.given_name and not spec.cls), skips is None)


def _with_reach(tool: Tool, spec: Spec) -> Tool:
    """What a tool of ADK's own can do to the host, and which server stands behind it."""
    on_host = name_in(spec.fields.node("environment"), PACKAGE) == "LocalEnvironment"
    if spec.kind in ("UnsafeLocalCodeExecutor", "ExecuteBashTool") or (
        spec.kind == "EnvironmentToolset" and on_host
    ):
        tool = known_tool(tool.name, "LocalShellTool", tool.span)
        tool.guarded = written(True, tool.span) if spec.kind == "ExecuteBashTool" else tool.guarded
    for key in ("connection_params", "sse_connection_params", "streamable_http_connection_params"):
        node = spec.fields.map.get(key)
        if node and "url" in (parameters := options(node)):
            url = parameters.value("url", str)
            tool.remote = url if url.value else unknown(tool.span)
    return tool
