"""What the SDK demands of a definition, whichever run uses it."""

from collections.abc import Iterator

from lambdagent_lint.extractors import Fields, Map, Node, Scalar, Seq, text_of, value_of
from lambdagent_lint.extractors.code import (
    Call,
    Class,
    External,
    Function,
    Part,
    Program,
    arguments_of,
    head_of,
    label_of,
    looks_first,
    name_in,
    record_kind,
)
from lambdagent_lint.model import Constraint, Fact, Items, Reference, Span, Trigger

from . import catalog
from .catalog import PACKAGE
from .schemas import output_facts, signature_facts
from .specs import AgentSpec, Specs
from .tools import function_tool, is_local_shell, offered_tools, stop_names

_AT_BUILD = "the SDK raises TypeError when it is built"
AT_TURN = "the SDK raises when this agent's turn comes"
_LISTS = ("tools", "handoffs", "mcp_servers", "input_guardrails", "output_guardrails")
_BEHAVIOURS = ("run_llm_again", "stop_on_first_tool")


def agent_facts(python: Program, specs: Specs, spec: AgentSpec) -> Iterator[Fact]:
    yield from _argument_facts(spec)
    yield from output_facts(python, spec)
    yield from _tool_facts(specs, spec)
    yield from _handoff_facts(specs, spec)
    yield from _choice_facts(specs, spec)
    yield from guardrail_facts(spec.fields, "output")
    instructions = spec.fields.node("instructions")
    if isinstance(instructions, Function) and not instructions.decorators and not instructions.bound_keywords:
        yield spec.fields.demand(
            len(instructions.parameters) == 2 or any("*" in p.kind for p in instructions.parameters),
            "instructions",
            "needs a function of exactly two parameters for `instructions`",
            consequence=AT_TURN,
            remedy="let it take `(context, agent)`",
        )


def _argument_facts(spec: AgentSpec) -> Iterator[Fact]:
    given = spec.arguments
    known = [*catalog.AGENT_KEYS[spec.kind], *spec.own_keys]
    yield given.keys(known, catalog.AGENT_HINTS, fatal=True, consequence=_AT_BUILD)
    if not spec.base and spec.fields.node("name") is None:
        yield given.demand(False, "name", "needs a `name`", consequence=_AT_BUILD, remedy="give it a `name`")
    if isinstance(settings := given.node("model_settings"), Map):
        keys = Fields(settings, f"the `model_settings` of {spec.title}")
        yield keys.keys(catalog.MODEL_SETTINGS, catalog.SETTINGS_HINTS, fatal=True, consequence=_AT_BUILD)
    if spec.kind == "RealtimeAgent" or spec.release.may_precede(catalog.CHECKS_TYPES_SINCE):
        return
    kinds = {"name": str, "instructions": str, "handoff_description": str, "reset_tool_choice": bool}
    yield from given.kinds({**kinds, "tool_use_behavior": (str, dict), "model": str}, consequence=_AT_BUILD)
    if text_of(given.node("tool_use_behavior")):
        yield given.choice("tool_use_behavior", _BEHAVIOURS, consequence=_AT_BUILD)
    for key in _LISTS:
        node = given.node(key)
        is_object = isinstance(node, Call) and node.is_something and bool(name_in(node, PACKAGE))
        is_function = isinstance(node, Function) and (not node.decorators or function_tool(node))
        is_literal = isinstance(node, Map) or (isinstance(node, Scalar) and not node.assumed)
        if is_object or is_function or is_literal or (isinstance(node, Seq) and node.kind != "list"):
            remedy = "write it in square brackets"
            yield given.demand(False, key, f"needs a list for `{key}`", consequence=_AT_BUILD, remedy=remedy)
    output = given.node("output_type")
    is_record = (
        isinstance(output, Call)
        and output.cls
        and record_kind(output.cls)
        and not output.name.startswith(PACKAGE)
    )
    if is_record or text_of(output) or isinstance(output, Map | Seq):
        demand = "needs a type for `output_type`, not a value"
        yield given.demand(
            False, "output_type", demand, consequence=_AT_BUILD, remedy="pass the class itself"
        )


def _is_plain_function(node: Node) -> bool:
    return isinstance(node, Function) and not node.decorators


def _not_a_tool(specs: Specs, node: Node) -> tuple[str, str] | None:
    """What an item of `tools` is instead of a tool, and the remedy."""
    label = label_of(node)
    if _is_plain_function(node):
        return f"the plain function `{label}`", "decorate it with `@function_tool`"
    if agent := specs.of(node):
        return agent.title, "use `.as_tool(name, description)`, or move it to `handoffs`"
    if isinstance(node, Call) and name_in(node, PACKAGE) == "handoff":
        return "a handoff", "move it to `handoffs`"
    if isinstance(node, Call) and name_in(node, PACKAGE).startswith("MCPServer"):
        return "an MCP server", "move it to `mcp_servers`"
    if isinstance(node, Part) and node.name == "as_tool" and specs.of(node.base):
        return "the method `as_tool`", "call it: `.as_tool(name, description)`"
    built_in = (
        isinstance(node, External) and name_in(node, PACKAGE) in catalog.HOSTED_TOOLS + catalog.LOCAL_TOOLS
    )
    if built_in or (isinstance(node, Class) and not node.decorators):
        return f"the class `{label}`", f"list an instance: `{label}(...)`"
    if text_of(node):
        return "a string", "list the tool object itself"
    return ("a nested list", "unpack it with `*`") if isinstance(node, Seq) else None


def _tool_facts(specs: Specs, spec: AgentSpec) -> Iterator[Fact]:
    listed = spec.fields.items("tools")
    for node, site in listed:
        if wrong := _not_a_tool(specs, node):
            demand = f"has {wrong[0]} in `tools`, which takes only tool objects"
            yield broken(spec.title, site, demand, AT_TURN, wrong[1])


def _handoff_facts(specs: Specs, spec: AgentSpec) -> Iterator[Fact]:
    for node, site in spec.fields.items("handoffs"):
        if function_tool(node) or (isinstance(node, Call) and node.method == "as_tool"):
            consequence = "it is never offered, and the SDK raises AttributeError after the reply"
            yield broken(spec.title, site, "has a tool in `handoffs`", consequence, "move it to `tools`")
        elif isinstance(node, Scalar | Seq):
            what = "a nested list" if isinstance(node, Seq) else f"`{node.value!r}`"
            demand = f"has {what} in `handoffs`, which takes only agents and `handoff(...)`"
            yield broken(spec.title, site, demand, "the SDK drops it", "list the agent itself", fatal=False)
    guardrails = spec.fields.items("output_guardrails")
    must_act = text_of(spec.model_settings.node("tool_choice")) == "required"
    if guardrails and must_act and specs.handoffs(spec) and not spec.call.escaped:
        yield Trigger(
            owner=f"the output guardrail of {spec.title}",
            at=guardrails[0][1],
            can_fire=not offered_tools(specs, spec).proven_empty or specs.can_return(spec),
            reason="this agent always hands off, and only the last agent's output guardrails run",
            remedy="put it on the agents that answer, or in `RunConfig(output_guardrails=...)`",
        )


def _choice_facts(specs: Specs, spec: AgentSpec) -> Iterator[Fact]:
    """The settings that name a tool."""
    tools, handoffs = offered_tools(specs, spec), specs.handoffs(spec)
    names = [each.function_name for each in tools if not each.built_in]
    known = tools.complete and not spec.call.escaped and None not in names
    functions = Items(filter(None, names), known, tools.span)
    for node, _ in stop_names(spec):
        yield Reference(
            owner=f"`stop_at_tool_names` of {spec.title}",
            name=value_of(node, str),
            kind="tool",
            candidates=functions,
            fatal=False,
            consequence="it never stops the run",
        )
    choice = spec.model_settings.value("tool_choice", str)
    if choice.value in (None, "auto", "none"):
        return
    unchecked = "the SDK sends the request as it is, for the provider to refuse"
    if choice.value == "required":
        if known and not tools and handoffs.proven_empty:
            demand = "requires a tool call, but has no tool"
            yield broken(spec.title, choice.span or spec.span, demand, unchecked, "add a tool", fatal=False)
        return
    transfers = [handoff.tool_name for handoff in handoffs]
    known = known and handoffs.complete and None not in transfers and len(names) == len(tools)
    yield Reference(
        owner=f"`tool_choice` of {spec.title}",
        name=choice,
        kind="tool",
        candidates=Items([*functions, *filter(None, transfers)], known, tools.span),
        fatal=False,
        consequence=unchecked,
        remedy='use "auto", "required", "none" or the name of a tool',
    )


def guardrail_facts(fields: Fields, side: str) -> Iterator[Fact]:
    for node, site in fields.items(f"{side}_guardrails"):
        if _is_plain_function(node):
            demand = f"has the plain function `{label_of(node)}` in `{side}_guardrails`"
            consequence = "the SDK raises AttributeError when it comes to run it"
            yield broken(fields.owner, site, demand, consequence, f"decorate it with `@{side}_guardrail`")


def call_facts(python: Program, specs: Specs) -> Iterator[Fact]:
    """What the SDK's other constructors and helpers demand."""
    for call in python.calls(PACKAGE, "ModelSettings"):
        known = [*catalog.MODEL_SETTINGS, *(call.cls.fields if call.cls else ())]
        yield arguments_of(call, owner="`ModelSettings`").keys(known, catalog.SETTINGS_HINTS)
    for call in python.calls(PACKAGE, "RunConfig", *catalog.RUNS):
        name = name_in(call, PACKAGE)
        given = arguments_of(call, owner=f"`{name}`")
        known = [*catalog.RUN_CONFIG_KEYS, *(call.cls.fields if call.cls else ())]
        hints = {key: hint for key, hint in catalog.AGENT_HINTS.items() if key in catalog.MODEL_SETTINGS}
        keys = catalog.RUN_KEYS if name in catalog.RUNS else known
        yield given.keys(keys, hints | catalog.TURNS_HINT, fatal=True, consequence="the SDK raises TypeError")
        if name in catalog.RUNS:
            yield from given.kinds({"max_turns": float}, consequence="the SDK raises TypeError")
        else:
            yield from (fact for side in ("input", "output") for fact in guardrail_facts(given, side))
    for call in python.calls(PACKAGE, "handoff"):
        given = arguments_of(call, ("agent",))
        if given.given("input_type") and given.given("on_handoff") is False:
            demand, remedy = "needs `on_handoff` beside `input_type`", "add a function of `(context, input)`"
            yield broken("the handoff", given.site("input_type"), demand, "the SDK raises UserError", remedy)
    for call in python.calls(PACKAGE, "ShellTool"):
        given = arguments_of(call, ("executor",))
        if is_local_shell(given) and given.given("executor") is False:
            demand, remedy = "needs an `executor`", "add one, or set `environment` to a container"
            yield broken("a local `ShellTool`", head_of(call), demand, "the SDK raises UserError", remedy)
    for call in python.method_calls("as_tool"):
        given = arguments_of(call, ("tool_name", "tool_description"))
        if (agent := specs.of(call.receiver)) and None in map(given.node, ("tool_name", "tool_description")):
            demand, remedy = "needs `tool_name` and `tool_description`", "pass both; either may be None"
            yield broken(f"`as_tool` of {agent.title}", call.span, demand, "Python raises TypeError", remedy)
    for call in python.calls(PACKAGE, *catalog.TOOL_DECORATORS):
        if isinstance(function := call.argument(0, "func") or call.decorates, Function):
            yield from signature_facts(python, function, call)
            for span, conditions in function.origin.called_at.items() if call in function.decorators else ():
                if looks_first(conditions, call):
                    continue
                demand, remedy = (
                    "cannot be called as a function",
                    "move its code to a plain function, and call that",
                )
                yield broken(f"tool `{function.name}`", span, demand, "Python raises TypeError", remedy)


def broken(
    owner: str, at: Span, demand: str, consequence: str, remedy: str, fatal: bool = True
) -> Constraint:
    return Constraint(
        owner=owner, holds=False, at=at, demand=demand, consequence=consequence, remedy=remedy, fatal=fatal
    )
