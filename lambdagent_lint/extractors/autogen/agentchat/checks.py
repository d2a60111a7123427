"""What AgentChat demands of one object's settings."""

from collections.abc import Iterator
from dataclasses import replace

from ....model import Constraint, Fact, Namespace, written
from ....sources.nodes import Node, Scalar, Seq
from ....suggest import listing
from ...fields import Fields, certain
from .. import catalog
from ..classic.checks import untyped_facts
from ..models import client_facts
from ..specs import Code, Spec, name_of
from .agents import is_agent
from .roster import handoffs_of, tool_name

_RAISES = "AgentChat raises ValueError when it is built"
_CLIENT = "pass a client, such as `OpenAIChatCompletionClient(model=...)`"
_CLASSIC = "it belongs to the classic API; "
_ELSEWHERE = {
    "llm_config": f"{_CLASSIC}pass a `model_client`",
    "is_termination_msg": f"{_CLASSIC}give the team a `termination_condition`",
    "max_consecutive_auto_reply": f"{_CLASSIC}give the team `max_turns`",
    "max_round": f"{_CLASSIC}call it `max_turns`",
    "human_input_mode": f"{_CLASSIC}a `UserProxyAgent` always asks",
    "code_execution_config": f"{_CLASSIC}use a `CodeExecutorAgent`",
}


def agentchat_facts(spec: Spec) -> Iterator[Fact]:
    if not spec.arguments:
        return
    noun = "agent" if is_agent(spec) else "team" if spec.kind in catalog.TEAMS else ""
    owner = f"{noun} `{spec.name}`" if noun else f"`{spec.kind}`"
    given, now = Fields(spec.arguments.map, owner, spec.span), Fields(spec.fields.map, owner, spec.span)
    yield from client_facts(spec)
    if signature := catalog.AGENTCHAT_SIGNATURES.get(spec.kind):
        yield from _key_facts(spec, given, signature.keys)
    if spec.kind in catalog.AGENTS and (name := certain(given.node("name"))) is not None:
        fixed = "_".join("".join(c if c.isalnum() else " " for c in name).split())
        remedy = f"call it `{fixed}`" if fixed.isidentifier() else "use only letters, digits and underscores"
        demand = "needs a name that is a Python identifier"
        yield given.demand(name.isidentifier(), "name", demand, consequence=_RAISES, remedy=remedy)
    calls_it = noun and not spec.custom and now.given("selector_func") is False
    if calls_it and certain(now.node("model_client")) is not None:
        demand, remedy = "needs a client for `model_client`, not a name", _CLIENT
        yield now.demand(False, "model_client", demand, consequence="its first call raises", remedy=remedy)
    if spec.kind == "AssistantAgent":
        yield from _assistant_facts(spec, now)
    elif spec.kind in catalog.TEAMS:
        yield from _team_facts(spec, now)
    elif spec.kind == "MaxMessageTermination" and now.given("max_messages") is False:
        demand = "needs a number for `max_messages`"
        yield now.demand(False, "max_messages", demand, consequence="AgentChat raises", remedy="set a limit")
    elif spec.kind == "TokenUsageTermination" and now.complete and not now.map.entries and not spec.in_file:
        yield now.demand(False, "", "needs a limit", consequence=_RAISES, remedy="set `max_total_token`")
    elif spec.kind == "FunctionTool" and isinstance(code := now.node("func"), Code):
        yield from untyped_facts(code, True, "AgentChat raises when the tool is built")


def _key_facts(spec: Spec, given: Fields, keys: frozenset[str]) -> Iterator[Fact]:
    if not spec.in_file:
        # The previews of 0.4 had keys that we have not recorded.
        fatal = not spec.release.may_precede("0.4")
        if spec.release.may_reach("0.4.1"):
            yield given.keys(keys, _ELSEWHERE, fatal=fatal, consequence="AgentChat raises TypeError")
        return
    extra = catalog.ONLY_IN_FILES.get(spec.kind, frozenset())
    lacking = catalog.NOT_IN_FILES.get(spec.kind, frozenset())
    hints = _ELSEWHERE | dict.fromkeys(lacking, "it can only be set in Python")
    fact = given.keys((keys | extra) - lacking, hints)
    yield replace(fact, present=[key for key in fact.present if given.given(str(key.value))])
    required = catalog.REQUIRED_IN_FILES.get(spec.kind, set()) | ({"name"} if is_agent(spec) else set())
    if missing := sorted(key for key in required if given.node(key) is None):
        demand, remedy = f"needs {listing(missing)} in its `config`", f"add {listing(missing)}"
        yield given.demand(False, "", demand, consequence="AgentChat raises when it is loaded", remedy=remedy)
    if effect := spec.since("0.6.2", "AgentChat raises when it is loaded"):
        yield from given.kinds({"workbench": list}, **effect)


def _assistant_facts(spec: Spec, now: Fields) -> Iterator[Fact]:
    tools, handoffs = now.items("tools"), handoffs_of(spec)
    for tool, _ in tools:
        if isinstance(tool, Code):
            yield from untyped_facts(tool, True, "AgentChat raises when the agent is built")
    yield from _misplaced(now, "tools", "wrap an agent in `AgentTool`, and pass a function itself", False)
    yield from _misplaced(now, "handoffs", "give the agent's name", True)
    if tools.complete:
        names = [written(tool_name(tool), site) for tool, site in tools]
        yield Namespace(kind="tool", names=names, fatal=True, owner=now.owner, consequence=_RAISES)
    if handoffs.complete and all(_has_usual_name(handoff) for handoff, _ in now.items("handoffs")):
        yield Namespace(kind="handoff", names=handoffs, fatal=True, owner=now.owner, consequence=_RAISES)
    if tools and tools.complete and now.given("workbench") and not now.items("workbench").proven_empty:
        remedy = "put the tools into a `StaticWorkbench`"
        yield now.demand(
            False,
            "workbench",
            "cannot have both `tools` and a `workbench`",
            consequence=_RAISES,
            remedy=remedy,
        )
    client = spec.part("model_client")
    calling = client and client.fields.section("model_info").node("function_calling")
    if isinstance(calling, Scalar) and calling.value is False and not calling.assumed and (tools or handoffs):
        key = "tools" if tools else "handoffs"
        demand = f"needs a model with `function_calling` for its `{key}`"
        yield now.demand(False, key, demand, consequence=_RAISES, remedy="correct the client's `model_info`")


def _has_usual_name(handoff: Node) -> bool:
    return isinstance(handoff, Scalar) or (
        isinstance(handoff, Spec) and handoff.fields.given("name") is False
    )


def _misplaced(now: Fields, key: str, remedy: str, takes_names: bool) -> Iterator[Fact]:
    """An agent in a list that takes none, or a name in one that takes objects."""
    for item, site in now.items(key):
        is_member = isinstance(item, Spec) and is_agent(item)
        if is_member or (certain(item) is not None and not takes_names):
            demand = f"cannot have {'an agent' if is_member else 'a string'} in `{key}`"
            yield Constraint(
                owner=now.owner, holds=False, at=site, demand=demand, consequence=_RAISES, remedy=remedy
            )


def _team_facts(spec: Spec, now: Fields) -> Iterator[Fact]:
    members = now.items("participants")
    if members.complete:
        # In a file, point at the names themselves.
        names = [
            name_of(m.fields.node("name")) if isinstance(m, Spec) and m.in_file else name_of(m, site)
            for m, site in members
        ]
        yield Namespace(owner=now.owner, kind="participant", names=names, fatal=True, consequence=_RAISES)
        if spec.kind == "SelectorGroupChat" and len(members) == 1:
            demand = "needs at least two participants to select from"
            yield now.demand(False, "participants", demand, consequence=_RAISES, remedy="add a participant")
    if isinstance(graph := now.node("graph"), Spec) and graph.kind == "DiGraphBuilder":
        demand, remedy = "needs a graph for `graph`, not its builder", "call `.build()` on it"
        yield now.demand(False, "graph", demand, consequence="AgentChat raises", remedy=remedy)
    if isinstance(node := now.node("termination_condition"), Seq | Scalar) and node.is_something:
        demand, remedy = (
            "needs one condition for `termination_condition`",
            "combine conditions with `|` or `&`",
        )
        yield now.demand(False, "termination_condition", demand, consequence="the run raises", remedy=remedy)
