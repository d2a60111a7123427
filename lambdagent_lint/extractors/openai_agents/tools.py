"""An agent's tools and MCP servers."""

from collections.abc import Iterator
from typing import NamedTuple

from lambdagent_lint.extractors import Fields, Node, Seq, is_null, switch, text_of
from lambdagent_lint.extractors.code import (
    Call,
    Function,
    arguments_of,
    known_tool,
    label_of,
    name_in,
    options_of,
)
from lambdagent_lint.model import UNSET, Items, Span, Tool, Value, unknown, written

from .catalog import HOSTED_TOOLS, LOCAL_TOOLS, PACKAGE, REMOTE_SERVERS, TOOL_DECORATORS
from .specs import AgentSpec, Specs, options, tool_style


class Offered(NamedTuple):
    """A tool, before what it runs is known."""

    tool: Tool
    settings: Fields
    function_name: str | None = None  # what the model calls it, where that is certain
    function: Node | None = None
    agent: AgentSpec | None = None  # for `agent.as_tool(...)`
    built_in: str = ""  # the class of a tool that is not a function


def offered_tools(specs: Specs, spec: AgentSpec) -> Items[Offered]:
    listed, servers = spec.fields.items("tools"), spec.fields.items("mcp_servers")
    # A sandbox adds tools of its own.
    complete = listed.complete and servers.complete and spec.kind != "SandboxAgent"
    found: Items[Offered] = Items(complete=complete, span=listed.span)
    for item, site in listed:
        for node in options_of(item):
            if offered := _offered(specs, node, site):
                found.append(offered if node is item else offered._replace(function_name=None))
            else:
                found.complete = False
    found += (_server(node, site) for node, site in servers)
    stops = stop_names(spec)
    stops_on_any = text_of(spec.fields.node("tool_use_behavior")) == "stop_on_first_tool"
    for each in found:
        named = any(text_of(node) == each.tool.name for node, _ in stops)
        each.tool.ends_run = not each.built_in and (stops_on_any or named)
        each.tool.guarded = _approval(each.settings)
    return found


def stop_names(spec: AgentSpec) -> Items[tuple[Node, Span]]:
    behaviour = spec.fields.node("tool_use_behavior")
    return Items() if text_of(behaviour) else options(behaviour, "StopAtTools").items("stop_at_tool_names")


def function_tool(node: Node) -> tuple[Node | None, Call] | None:
    """The function behind a function tool, and the call that holds its settings."""
    if isinstance(node, Function):
        decorator = node.decorator(TOOL_DECORATORS, PACKAGE)
        return (node, decorator) if decorator else None
    if isinstance(node, Call) and name_in(node, PACKAGE) in TOOL_DECORATORS:
        return node.argument(0, "func") or node.decorates, node
    if isinstance(node, Call) and isinstance(node.callee, Call):  # `function_tool(...)(function)`
        return (node.argument(0), node.callee) if name_in(node.callee, PACKAGE) in TOOL_DECORATORS else None
    return None


def _offered(specs: Specs, node: Node, site: Span) -> Offered | None:
    if made := function_tool(node):
        function, given = made[0], arguments_of(made[1])
        own = function.shown.name if isinstance(function, Function) else None
        name = _name(node, given, "name_override", own)
        return Offered(known_tool(name or label_of(function) or "tool", "", site), given, name, function)
    if not isinstance(node, Call):
        return None
    if node.method == "as_tool" and (agent := specs.of(node.receiver)):
        given = arguments_of(node, ("tool_name", "tool_description"))
        name = _name(node, given, "tool_name", agent.given_name and tool_style(agent.given_name))
        return Offered(Tool(name or agent.name, site), given, name, agent=agent)
    kind = name_in(node, PACKAGE)
    if kind == "FunctionTool":
        name = _name(node, given := arguments_of(node, ("name",)), "name", None)
        return Offered(Tool(name or label_of(node), site), given, name, given.node("on_invoke_tool"))
    if kind not in (*HOSTED_TOOLS, *LOCAL_TOOLS):
        return None
    given = arguments_of(node, ("tool_config",) if kind == "HostedMCPTool" else ("executor",))
    tool = known_tool(kind, "" if kind == "FileSearchTool" else kind, site)
    if kind == "ShellTool" and not is_local_shell(given):
        tool.host_code = UNSET
    elif kind == "HostedMCPTool":
        tool.remote = _address(options(given.node("tool_config"), "Mcp"), "server_url", site)
    return Offered(tool, given, built_in=kind)


def _name(node: Node, given: Fields, key: str, otherwise: str | None) -> str | None:
    if isinstance(node, Call) and "name" in node.attributes:
        return text_of(node.attributes.get("name"))
    return otherwise if given.given(key) is False else text_of(given.node(key))


def is_local_shell(given: Fields) -> bool:
    return (
        given.given("environment") is False or text_of(given.section("environment").node("type")) == "local"
    )


def _server(node: Node, site: Span) -> Offered:
    given = arguments_of(node, ("params",)) if isinstance(node, Call) else Fields(Node(site))
    tool = Tool(text_of(given.node("name")) or label_of(node) or "MCP server", site)
    if (kind := name_in(node, PACKAGE)) in REMOTE_SERVERS:
        tool.remote = _address(options(given.node("params"), f"{kind}Params"), "url", site)
    return Offered(tool, given)


def _address(given: Fields, key: str, site: Span) -> Value[str]:
    address = given.value(key, str)
    return address if address.value else unknown(site)


def _approval(given: Fields) -> Value[bool]:
    asks = switch(given.node("needs_approval"), False)
    if asks or given.given("tool_input_guardrails"):
        return written(True, given.site("needs_approval"))
    return unknown(given.span) if asks is None else UNSET


def sandbox_tools(spec: AgentSpec, config: Fields) -> Iterator[Tool]:
    """The shell of a sandbox agent whose sandbox is the host itself."""
    client = options(config.node("sandbox"), "SandboxRunConfig").node("client")
    capabilities = spec.fields.node("capabilities")
    has_shell = capabilities is None or is_null(capabilities)
    if isinstance(capabilities, Seq):
        has_shell = any(_is_plain_shell(item) for item in capabilities.items)
    if spec.kind == "SandboxAgent" and has_shell and client and name_in(client, PACKAGE) == _LOCAL_CLIENT:
        yield known_tool(_LOCAL_CLIENT, "LocalShellTool", client.span)


_LOCAL_CLIENT = "UnixLocalSandboxClient"


def _is_plain_shell(capability: Node) -> bool:
    """One that is configured may ask for approval."""
    is_shell = isinstance(capability, Call) and name_in(capability, PACKAGE) == "Shell"
    return is_shell and isinstance(capability, Call) and not capability.kwargs.entries
