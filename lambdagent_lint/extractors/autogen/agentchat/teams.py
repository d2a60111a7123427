"""AgentChat's teams, and the way from any participant to its term."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import Formatter

from ....model import (
    UNSET,
    Agent,
    Bound,
    Chain,
    Exit,
    Fact,
    Guard,
    Items,
    Reference,
    Team,
    Template,
    Term,
    Trigger,
    default,
    written,
)
from ....sources.nodes import Node, Seq, is_null
from ...code import Symbol, label_of, prompt_of
from ...fields import certain
from .. import catalog
from ..models import client_model
from ..specs import Code, Spec, name_of, names_of, unread
from .agents import is_agent, lower_agent
from .graphs import lower_graph
from .roster import Roster, handoffs_of
from .stops import StopReader, Stops

_PROMPT = "selector_prompt"


def lower(node: Node) -> Term:
    if not isinstance(node, Spec) or node.classic:
        return unread(label_of(node) or "participant", node.span)
    if None not in node.terms:
        node.terms[None] = unread(node.name, node.span)  # it stands in if a tool leads back to it
        node.terms[None] = _team(node) if node.kind in catalog.TEAMS else lower_agent(node, lower)
    return node.terms[None]


def _team(spec: Spec) -> Term:
    listed = spec.fields.items("participants")
    members = Items((lower(member) for member, _ in listed), listed.complete, listed.span)
    stops = StopReader(spec, Roster(spec)).of_team()
    usual = catalog.MAGENTIC_TURNS if spec.kind == "MagenticOneGroupChat" and not spec.in_file else None
    turns = spec.fields.bound("max_turns", default(usual, catalog.AGENTCHAT) if usual else UNSET)
    if usual is None and is_null(spec.fields.node("max_turns")):  # None is the default, written out
        turns.limit = UNSET
    term: Term
    if spec.kind == "GraphFlow":
        term = lower_graph(spec, members)
    else:
        term = team = Team(**spec.heading(), noun="team", members=members)
        if spec.kind == "RoundRobinGroupChat":
            team.order = "round_robin" if members.complete else "any"
        elif spec.kind == "Swarm" and names_of(spec.parts("participants")).complete:
            team.order, team.stays = "handoff", frozenset(member.name for member in members)
        elif spec.kind == "SelectorGroupChat":
            _select(team, spec)
        elif spec.kind == "MagenticOneGroupChat":
            _orchestrate(team, spec, turns, stops)
        team.facts += _handoff_facts(spec, stops, turns)
    # A limit on time or tokens adds nothing to what a counted one tells.
    counted = [bound for bound in (turns, *stops.bounds) if bound.limit.value is not None]
    term.bounds = [turns, *(b for b in stops.bounds if not counted or b.tunable or b in counted)]
    term.exits += stops.exits
    term.exits.complete = stops.exits.complete and not spec.custom
    if "cancellation_token" in spec.fields:  # the caller may cancel a run
        term.exits.append(Exit("forced", spec.fields.site("cancellation_token")))
    people = [member for member in spec.parts("participants") if member.kind == "UserProxyAgent"]
    if people and (term.exits or counted):  # a person can only end a run through one of its stops
        term.exits.append(Exit("human", people[0].span))
    term.facts += stops.facts
    term.prompts += [prompt_of("task", task) for task, _ in spec.tasks[:1]]
    return term


def _helper(spec: Spec, noun: str) -> Agent:
    return Agent(**spec.heading(implicit=True), noun=noun, model=client_model(spec))


def _select(team: Team, spec: Spec) -> None:
    chooser = spec.fields.node("selector_func")
    picks = chooser.results() if isinstance(chooser, Code) else [chooser]
    narrower = spec.fields.node("candidate_func")
    if isinstance(chooser, Code):
        team.facts += _pick_facts(spec, team.title, "selector_func", picks)
    if isinstance(narrower, Code):
        team.facts += _pick_facts(spec, team.title, "candidate_func", narrower.results())
    team.selector = selector = _helper(spec, "the selector of team")
    selector.prompts = [prompt_of(_PROMPT, spec.fields.node(_PROMPT))]
    attempts = spec.fields.value(
        "max_selector_attempts", int, default(catalog.SELECTOR_ATTEMPTS, catalog.AGENTCHAT)
    )
    retries = replace(attempts, value=attempts.value and attempts.value - 1, literal=None)
    selector.guards = [Guard("max_selector_attempts", spec.span, retries, has_fallback=True)]
    free = all(spec.fields.given(key) is False for key in ("selector_func", "candidate_func"))
    if picks and all(isinstance(pick, Symbol) or (pick and pick.is_something) for pick in picks):
        team.selections = 0 if isinstance(chooser, Code) else None
    elif (
        free
        and team.members.complete
        and len(team.members) == 2
        and spec.flag("allow_repeated_speaker") is False
    ):
        team.selections = 1
    if team.selections != 0:
        team.facts += _prompt_facts(spec, team.title, sure=free or any(map(is_null, picks)))


def _pick_facts(spec: Spec, title: str, key: str, results: Sequence[Node | None]) -> Iterator[Fact]:
    """The functions that pick or narrow down the next speaker have to give names of participants."""
    owner = f"the `{key}` of {title}"
    for result in results:
        for pick in result.items if isinstance(result, Seq) else [result]:
            if isinstance(pick, Spec) and is_agent(pick):
                demand = f"returns the agent `{pick.name}`, not its name"
                fact = spec.fields.demand(False, key, demand, consequence="the run raises ValueError")
                yield replace(fact, owner=owner, remedy="return the agent's `.name`")
            elif certain(pick) is not None:
                yield Reference(
                    owner=owner,
                    name=name_of(pick),
                    kind="participant",
                    candidates=names_of(spec.parts("participants")),
                    role="route",
                    consequence="the run raises when it returns that name",
                )


def _prompt_facts(spec: Spec, title: str, sure: bool) -> Iterator[Fact]:
    node = spec.fields.node(_PROMPT)
    if node is None or (text := certain(node)) is None:
        return
    owner, raises = f"the `{_PROMPT}` of {title}", "the first selection raises"
    try:
        fields = [field for _, field, _, _ in Formatter().parse(text) if field is not None]
    except ValueError:
        fact = spec.fields.demand(False, _PROMPT, "needs its braces in pairs", fatal=sure, consequence=raises)
        yield replace(fact, owner=owner, remedy="write a literal brace twice")
        return
    names = [field.partition(".")[0].partition("[")[0] for field in fields]
    yield Template(
        owner=owner,
        span=node.span,
        placeholders=Items(written(name, spec.locate(node, f"{{{name}}}")) for name in names),
        supplied=Items(["roles", "participants", "history"]),
        fatal=sure,
        consequence=raises,
        remedy="use only `{roles}`, `{participants}` and `{history}`, and write a literal brace twice",
    )


def _orchestrate(team: Team, spec: Spec, turns: Bound, stops: Stops) -> None:
    """A ledger call precedes each turn. A stalled turn makes a new plan, and sends no message."""
    team.selector = call = _helper(spec, "the orchestrator of team")
    around = {"implicit": True, "repeated_step": "fine"}
    if team.members:
        team.members.append(Chain(**spec.heading(name="new plan", **around), steps=Items([call] * 2)))
    team.overhead.append(
        Chain(**spec.heading(name="plan and final answer", **around), steps=Items([call] * 3))
    )
    team.exits.append(Exit("framework"))
    turns.offset = 1
    if turns.limit.value is not None:
        stops.bounds.clear()


def _handoff_facts(spec: Spec, stops: Stops, turns: Bound) -> Iterator[Fact]:
    members = spec.parts("participants")
    names = names_of(members)
    caught = [
        certain(leaf.fields.node("target")) for leaf in stops.leaves if leaf.kind == "HandoffTermination"
    ]
    watched = any(leaf.kind in ("SourceMatchTermination", "FunctionCallTermination") for leaf in stops.leaves)
    known = stops.leaves.complete and None not in caught and not watched and not spec.custom
    # One turn a run leaves the handoff to the caller.
    known &= not any(
        b.tunable and (b.limit.is_unknown or b.allows(b.limit.value or 9) < 2) for b in (turns, *stops.bounds)
    )
    for member in members:
        for target in handoffs_of(member):
            if spec.kind == "Swarm":
                yield Reference(
                    owner=f"a handoff of `{member.name}`",
                    name=target,
                    kind="participant",
                    candidates=Items([*names, *filter(None, caught)], names.complete and known, names.span),
                    role="route",
                    consequence="the run raises after that handoff",
                    remedy=f'add the participant, or stop there with `HandoffTermination("{target.value}")`',
                )
            elif (
                known
                and target.value in set(names) - set(caught)
                and spec.fields.given("selector_func") is False
            ):
                yield Trigger(
                    owner=f"the handoff from `{member.name}` to `{target.value}`",
                    at=target.span or member.span,
                    can_fire=False,
                    reason=f"only a `Swarm` follows handoffs, and `{spec.name}` is a `{spec.kind}`",
                    remedy="make the team a `Swarm`, or remove the handoff",
                )
