"""What a hand-written definition leaves unsaid: inheritance, defaults, and what the runtime demands."""

import re
from dataclasses import replace
from typing import Any

from ...model import (
    UNSET,
    Agent,
    Bound,
    Exit,
    ExitAdvice,
    Items,
    Model,
    Namespace,
    Parallel,
    Prompt,
    Router,
    Team,
    Term,
    Value,
    default,
    unknown,
    written,
)
from ...model.printing.layout import ROUND_LIMITS
from ...sources.nodes import plain
from ..fields import Fields
from .reader import Reader
from .scope import Scope

TERMINATE = "terminate"
_DEFAULT_STEPS, _MOST_STEPS = 10, 1000
_HOST_CODE = re.compile(
    r"(?i)(?:(?:run|exec|execute)[_-]?)?(?:shell|bash|terminal|python)(?:[_-]?(?:command|exec|repl|code))?"
    r"|(?:run|exec|execute)[_-]?(?:code|command)"
)


def inherit(scope: Scope, fields: Fields, values: dict[str, Any]) -> None:
    """Give a term's scope what the term sets for itself and for everything inside it."""
    own, outer = values.get("model") or Model(), scope.model
    if own.name.is_unset or (own.name.is_written and not str(own.name.value).strip()):
        own = replace(
            own,
            name=outer.name,
            provider=own.provider.otherwise(outer.provider),
            context_window=own.context_window.otherwise(outer.context_window),
            own_label=own.own_label or outer.own_label,
        )
    scope.model = replace(
        own,
        temperature=own.temperature.otherwise(outer.temperature),
        max_tokens=own.max_tokens.otherwise(outer.max_tokens),
    )
    guard = fields.section("guard")
    switches = [guard.value(key, bool) for key in ("dangerousCommandBlock", "highRiskConfirmation")]
    for key in ("sandbox", "isolation"):
        settings = plain(fields.node(key))
        if isinstance(settings, dict) and settings:
            off = settings.get("enabled") is False or settings.get("level") == "none"
            switches.append(written(not off, fields.key_span(key)))
        elif fields.given(key) is None:
            switches.append(unknown())
    scope.guarded = next((s for s in switches if s.value or s.is_unknown), scope.guarded)


def complete(term: Term, fields: Fields, values: dict[str, Any], scope: Scope, reader: Reader) -> None:
    for guard in term.guards:
        guard.retries = guard.retries.otherwise(default(0))
    if memory := term.memory:
        memory.enabled = memory.enabled.otherwise(default(False))
        memory.strategy = memory.strategy.otherwise(default("local"))
        memory.size, memory.ttl = memory.size.otherwise(default(20)), memory.ttl.otherwise(default(3600))
    if isinstance(term, Agent):
        _agent(term, fields, values, scope, reader)
    elif isinstance(term, Router):
        section = ("router",) if "router" in fields and "routes" not in fields else ()
        term.default_home = (fields.map.span, (*section, "default"))
        if not term.classifier:
            reader.demand(term.title, term.span, "needs a `classifier`", "add the agent that picks a label")
    elif isinstance(term, Parallel):
        _parallel(term, values, scope, reader)
    elif isinstance(term, Team):
        _team(term, fields, values)
    if isinstance(term, Parallel | Team):
        members = term.branches if isinstance(term, Parallel) else term.members
        names = [written(m.name, m.span) for m in dict.fromkeys(members) if not m.anonymous]
        reader.facts.append(Namespace(owner=term.title, kind="agent", names=names))


def _agent(agent: Agent, fields: Fields, values: dict[str, Any], scope: Scope, reader: Reader) -> None:
    agent.model = scope.model
    if not agent.prompts:
        key = (
            "prompt"
            if "prompt" in fields and "systemPrompt" not in fields and scope.nested
            else "systemPrompt"
        )
        text = values.get("prompt" if key == "prompt" else "system_prompt", UNSET)
        agent.prompts = [Prompt(key, UNSET if text.is_written and not text.value.strip() else text, True)]
    for tool in agent.tools:
        if tool.remote.is_unset and not tool.runs and _HOST_CODE.fullmatch(tool.name):
            tool.host_code = tool.host_code.otherwise(written(True, tool.span))
        if tool.host_code.value:
            tool.guarded = tool.guarded.otherwise(scope.guarded)
    names = [written(tool.name, tool.span) for tool in agent.tools]
    reader.facts.append(Namespace(owner=agent.title, kind="tool", names=names))
    if agent.loops:
        _tool_loop(agent, fields, values, reader)


def _tool_loop(agent: Agent, fields: Fields, values: dict[str, Any], reader: Reader) -> None:
    agent.needs_tools = values.get("needs_tools", True)
    steps = _headline(agent, fields, values, "react", "maxSteps")
    steps.limit, steps.expected = steps.limit.otherwise(default(_DEFAULT_STEPS)), True
    if (steps.limit.value or 0) > _MOST_STEPS:
        demand = f"needs `maxSteps` to be {_MOST_STEPS:,} or less, not {steps.limit.value:,}"
        reader.demand(agent.title, steps.limit.span or agent.span, demand, "lower it to what the work needs")
    for section in (fields, fields.section("react"), fields.section("multiagent")):
        for key in ("stop_condition", "terminationCondition", *ROUND_LIMITS):
            if key in section and section.given(key) is not False:
                agent.exits.append(Exit("forced", section.key_span(key)))
                agent.bounds += [section.bound(key)] if key in ROUND_LIMITS else []


def terminate(agent: Agent, fields: Fields, tools: Items[Any]) -> None:
    """`terminate` among the local tools is the loop's exit."""
    for tool in tools:
        tool.ends_run |= tool.name == TERMINATE
    if not agent.loops:
        return
    if all(way.kind != "tool" for way in agent.exits):
        agent.exits += [Exit("tool", tool.span) for tool in tools if tool.ends_run][:1]
    agent.exits.complete &= tools.complete
    agent.exits.span = agent.exits.span or tools.span
    agent.exit_advice = ExitAdvice(
        f"`{TERMINATE}` is not among its tools",
        f"add `{TERMINATE}` to `mcp.localTools`",
        TERMINATE,
        (fields.map.span, ("mcp", "localTools")),
    )


def _headline(term: Term, fields: Fields, values: dict[str, Any], section: str, key: str) -> Bound:
    bound: Bound = values.get("headline") or Bound(f"{section}.{key}", UNSET)
    if "headline" not in values:
        term.bounds.insert(0, bound)
    bound.home = (fields.map.span, (section, key))
    return bound


def _parallel(term: Parallel, values: dict[str, Any], scope: Scope, reader: Reader) -> None:
    if term.branches.complete and len(term.branches) == 1:
        at = term.branches.span or term.span
        reader.demand(term.title, at, "needs two or more `agents`", "add another, or run this one by itself")
    if values["merging"] == "custom":
        text: Value[str] = values.get("merge_prompt", UNSET)
        prompts = [Prompt("mergePrompt", text)]
        span = text.span or term.branches.span or term.span
        term.overhead.append(
            Agent(
                name="merge",
                framework="native",
                span=span,
                anonymous=True,
                prompts=prompts,
                model=scope.model,
            )
        )


def _team(team: Team, fields: Fields, values: dict[str, Any]) -> None:
    _headline(team, fields, values, "multiagent", "maxRounds")
    section, key = fields.section("multiagent"), "terminationCondition"
    condition = section.value(key, object)
    if isinstance(condition.value, str) and _is_message(condition.value):
        team.exits.append(Exit("message", section.site(key), section.value(key, str)))
    elif condition.value or condition.is_unknown:
        team.exits.append(Exit("condition", section.site(key)))


def _is_message(condition: str) -> bool:
    """Whether it is a text to wait for, rather than code or a description."""
    return (condition.isupper() and "(" not in condition) or condition.isalpha()
