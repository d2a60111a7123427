"""One turn of an AgentChat agent."""

from collections.abc import Callable

from ....model import Agent, Chain, Exit, Items, Memory, Span, Step, Term, Tool, default, unknown, written
from ....sources.nodes import Node
from ...code import known_tool, label_of, prompt_of
from .. import catalog
from ..models import client_model
from ..specs import Code, Spec, unread
from .roster import handoffs_of, system_message, tool_name, tools_of

Lower = Callable[[Node], Term]


def is_agent(spec: Spec) -> bool:
    named = spec.kind.endswith("Agent") and spec.kind not in (
        "RoutedAgent",
        "BaseAgent",
        "ClosureAgent",
        "ToolAgent",
    )
    return not spec.classic and (named or spec.kind in catalog.EXTENSION_AGENTS)


def lower_agent(spec: Spec, lower: Lower) -> Term:
    heading = spec.heading(noun="agent")
    if spec.kind == "AssistantAgent":
        return _assistant(spec, lower)
    if spec.kind == "CodeExecutorAgent":
        return _executor(spec)
    if spec.kind == "UserProxyAgent":
        return Agent(**heading)
    if spec.kind == "MessageFilterAgent":
        return Step(**heading, body=lower(spec.fields.node("wrapped_agent") or Node(spec.span)))
    if spec.kind == "SocietyOfMindAgent":
        prompts = [prompt_of(key, spec.fields.node(key)) for key in ("instruction", "response_prompt")]
        answer = Agent(**heading, model=client_model(spec), prompts=prompts)
        return Chain(**heading, steps=Items([lower(spec.fields.node("team") or Node(spec.span)), answer]))
    if isinstance(turn := spec.fields.map.get("on_messages"), Code):
        return turn.work(Step(**heading))
    if not spec.fields.given("model_client"):
        return Step(**heading, opaque=True)
    agent = Agent(**heading, model=client_model(spec))
    return agent if spec.kind == "MagenticOneCoderAgent" else Step(**heading, body=agent, opaque=True)


def _assistant(spec: Spec, lower: Lower) -> Agent:
    tools, handoffs = tools_of(spec), handoffs_of(spec)
    agent = Agent(**spec.heading(), noun="agent", model=client_model(spec), prompts=[system_message(spec)])
    agent.tools = Items((_tool(tool, site, lower) for tool, site in tools), tools.complete, tools.span)
    agent.handoffs = Items((name.value for name in handoffs if name.value), handoffs.complete)
    agent.bounds = [spec.fields.bound("max_tool_iterations", default(1, catalog.AGENTCHAT))]
    if not tools.proven_empty:
        structured = spec.fields.given("output_content_type")
        agent.loops = True
        agent.closing_calls = int(spec.flag("reflect_on_tool_use", structured) is not False)
        agent.exits.append(Exit("framework"))
    if spec.fields.items("memory"):
        agent.memory = Memory(enabled=written(True, spec.fields.site("memory")))
    return agent


def _tool(node: Node, site: Span, lower: Lower) -> Tool:
    name = tool_name(node) or (node.name if isinstance(node, Spec) else label_of(node)) or "tool"
    code = node.fields.node("func") if isinstance(node, Spec) else node
    if isinstance(code, Code):
        return code.tool(name, site)
    if not isinstance(node, Spec):
        return Tool(name, site)
    if node.kind in catalog.TOOLS:
        inner = node.fields.node("agent" if node.kind == "AgentTool" else "team")
        return Tool(name, site, runs=lower(inner) if inner else unread(name, site))
    if node.kind == "PythonCodeExecutionTool":
        return _running_code(name, node, "executor")
    if "Mcp" in node.kind:
        server = node.fields.node("server_params")
        address = server.fields.value("url", str) if isinstance(server, Spec) else unknown(site)
        return Tool(name, site, remote=address)
    return known_tool(name, node.kind, site)


def _running_code(name: str, owner: Spec, key: str) -> Tool:
    site, executor = owner.fields.site(key), owner.part(key)
    tool = Tool(name, site)
    if executor and executor.kind in catalog.LOCAL_EXECUTORS:
        site = executor.span if owner.in_file else site
        tool.host_code = written(True, site)
        tool.grade_w = tool.effects_ceiling = default(3, executor.kind)
        approved = owner.fields.given("approval_func")
        tool.guarded = unknown(site) if approved is None or owner.custom else written(approved, site)
    return tool


def _executor(spec: Spec) -> Agent:
    agent = Agent(
        **spec.heading(), noun="agent", tools=Items([_running_code("code_executor", spec, "code_executor")])
    )
    if spec.fields.given("model_client") is not False:
        agent.model, agent.prompts = client_model(spec), [system_message(spec)]
        # Each retry is one call to decide on it and one to write new code; a last call sums up.
        agent.closing_calls = 1 + 2 * max(spec.fields.value("max_retries_on_error", int).value or 0, 0)
    return agent
