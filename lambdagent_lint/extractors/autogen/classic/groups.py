"""Classic group chats: a `GroupChat` under its manager, or a pattern."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ....model import (
    Agent,
    Bound,
    Choice,
    Exit,
    Fact,
    Guard,
    Items,
    Model,
    Prompt,
    Reference,
    Team,
    Term,
    default,
    unknown,
    written,
)
from ....sources.nodes import Node, is_null, text_of
from ...code import Symbol, prompt_of
from ...fields import certain
from .. import catalog
from ..models import classic_model, no_model
from ..specs import FRAMEWORK, Code, Spec, name_of, names_of, unread
from . import agents

Speaker = Callable[[Spec | None, Spec | None, Node], Term]
METHOD = "speaker_selection_method"
TRANSITIONS = "allowed_or_disallowed_speaker_transitions"
_RETRIES = "max_retries_for_selecting_speaker"


def lower_group(manager: Spec, sender: Spec | None, opening: Prompt, speaker: Speaker) -> Term:
    if not (group := manager.part("groupchat")):
        return replace(unread(manager.name, manager.span), implicit=False)
    members = group.parts("agents")
    methods = _methods(group)
    opener = sender or next((member for member in members if not agents.has_model(member)), None)
    if methods == {"round_robin"} and opener and opener in members:  # it goes on from whoever opened it
        first = members.index(opener) + 1
        members = Items([*members[first:], *members[:first]], members.complete, members.span)
    team = _team(group, members, manager, speaker)
    team.bounds = [
        group.fields.bound("max_round", default(catalog.MAX_ROUND, catalog.CLASSIC), offset=-1, least=2)
    ]
    if is_null(group.fields.node("max_round")):  # VALUE reports it
        team.bounds[0].limit = unknown(group.fields.site("max_round"))
    free = all(group.fields.given(key) is False for key in (TRANSITIONS, "eligibility_policies"))
    if methods == {"round_robin"} and free and members.complete and not group.custom:
        _in_turn(team, members)
    team.bounds += _tiring(team, members)
    if methods & {"auto", None}:
        _select(team, group, manager, sender, sure=methods == {"auto"} and free and not group.custom)
    _exits(team, manager, members, opening)
    if "manual" in methods:
        team.exits.append(Exit("human", group.fields.site(METHOD)))
    if isinstance(chooser := group.fields.node(METHOD), Code):
        team.exits.append(Exit("condition", group.fields.site(METHOD)))
        team.facts += _chooser_facts(chooser, members)
    executed = agents.executed_by(members)
    for member in members:
        fatal = group.flag("func_call_filter", True) is True and not executed
        team.facts += agents.executor_facts(member, executed, fatal)
        runs_tools = not member.fields.items("executed").proven_empty
        team.facts += agents.check_facts(
            member, [m for m in members if m is not member] if runs_tools else []
        )
    return team


def _team(group: Spec, members: Items[Spec], manager: Spec, speaker: Speaker) -> Team:
    terms = Items((speaker(member, manager, member) for member in members), members.complete, members.span)
    return Team(**group.heading(), noun="group chat", members=terms)


def _methods(group: Spec) -> set[str | None]:
    """The ways in which speakers are picked: "code" for a function's own pick, None for an unknown one."""
    node = group.fields.node(METHOD)
    if node is None:
        return {"auto"}
    results = node.results() if isinstance(node, Code) else [node]
    return {
        "code" if isinstance(r, Spec | Symbol) or is_null(r) else (certain(r) or "").lower() or None
        for r in results
    }


def _in_turn(team: Team, members: Items[Spec]) -> None:
    """Round robin, in which a tool call goes straight to an agent that runs it."""
    names = names_of(members)
    if not all(member.parts("offered").complete for member in members):
        return
    if not any(member.parts("offered") for member in members):
        team.order = "round_robin"
    elif names.complete and len(set(names)) == len(names) and all(isinstance(m, Agent) for m in team.members):
        team.order = "handoff"
        runners = [m.name for m in members if not m.fields.items("executed").proven_empty]
        for index, (member, term) in enumerate(zip(members, team.members, strict=True)):
            after = [names[(index + 1) % len(names)], *(runners if member.parts("offered") else ())]
            assert isinstance(term, Agent)
            team.members[index] = replace(term, handoffs=Items(dict.fromkeys(after)))


def _tiring(team: Team, members: Items[Spec]) -> list[Bound]:
    """The chat also ends when it picks a member that has used up its automatic replies."""
    bounds = {
        index: bound
        for index, member in enumerate(members)
        if agents.input_mode(member) == "NEVER" and not member.custom
        if (bound := agents.reply_bound(member, scale=len(members), least=None, tunable=False)).limit.value
    }
    if team.order == "round_robin":
        shifted = [replace(bound, offset=index) for index, bound in bounds.items()]
        return sorted(shifted, key=lambda bound: bound.allows(bound.limit.value or 0))[:1]
    if not members.complete or len(bounds) < len(members):
        return []
    # The turn that finds a member used up has still paid for its selection.
    return [replace(b, offset=1) for b in sorted(bounds.values(), key=lambda b: b.limit.value or 0)[-1:]]


def _select(team: Team, group: Spec, manager: Spec, sender: Spec | None, sure: bool) -> None:
    members = group.parts("agents")
    if members.complete and len(members) == 2 and group.flag("allow_repeat_speaker", True) is False:
        if sender in members:
            return  # one candidate is left each time
        team.selections, sure = 1, sure and sender is not None
    own = classic_model(group.fields.node("select_speaker_auto_llm_config"))
    model = own or classic_model(manager.fields.node("llm_config"))
    team.selector = _selector(group, manager, model, missing=sure and not manager.implicit)
    team.selector.guards[0].retries = group.fields.value(_RETRIES, int, team.selector.guards[0].retries)


def _selector(group: Spec, manager: Spec, model: Model | None, missing: bool) -> Agent:
    advice = "give the manager an `llm_config`, or pick the speakers without a model"
    model = model or (no_model(manager.span, advice) if missing else Model(unknown(manager.span)))
    retries = default(catalog.SELECTION_RETRIES, catalog.CLASSIC)
    return Agent(
        name=manager.name,
        noun="speaker selection by",
        framework=FRAMEWORK,
        span=manager.span,
        implicit=manager.implicit,
        model=model,
        guards=[Guard(_RETRIES, group.span, retries, has_fallback=True)],
    )


def _exits(team: Team, manager: Spec, members: Items[Spec], opening: Prompt) -> None:
    asked = [agents.askers(member, opening) for member in members]
    prompts = [prompt for prompts in asked for prompt in prompts]
    known = members.complete and all(prompts.complete for prompts in asked)
    for checker in (manager, *members):
        # A group is counted, so nobody has to say the default word.
        if checker is manager or agents.has_own_check(checker):
            team.exits += agents.exits_of(checker, Items(prompts, known and agents.has_own_check(checker)))
    if not agents.has_own_check(manager) and len(team.exits) > 1:
        del team.exits[0]
    team.exits += [
        Exit("human", m.fields.site("human_input_mode")) for m in members if agents.asks_a_person(m)
    ]
    team.exits.complete = members.complete
    team.facts += agents.check_facts(manager, members)


def _chooser_facts(chooser: Code, members: Items[Spec]) -> Iterator[Fact]:
    owner, effect = f"`{chooser.name}`", "the chat raises ValueError when it returns this"
    for result in chooser.results():
        if isinstance(result, Spec):
            name, names = name_of(result, chooser.span), names_of(members)
            yield Reference(
                owner=owner, name=name, kind="member", candidates=names, role="route", consequence=effect
            )
        elif (text := certain(result)) is not None:
            value, allowed = written(text.lower(), result.span), catalog.SELECTION_METHODS
            remedy = "return the agent itself, not its name, or the name of a selection method"
            yield Choice(
                owner=owner, setting="return", value=value, allowed=allowed, consequence=effect, remedy=remedy
            )


def manager_of(pattern: Spec) -> Spec:
    manager = Spec("GroupChatManager", pattern.span, True, pattern.release, "group manager")
    manager.fields = pattern.fields.section("group_manager_args")
    return manager


def lower_pattern(run: Spec, speaker: Speaker) -> Term:
    """`initiate_group_chat` and its relatives."""
    if not (pattern := run.part("pattern")):
        return replace(unread(run.name, run.span), implicit=False)
    listed, first, user = pattern.parts("agents"), pattern.part("initial_agent"), pattern.part("user_agent")
    members = Items(dict.fromkeys(filter(None, [first, *listed, user])), listed.complete, listed.span)
    manager = manager_of(pattern)
    targets = [(member, target) for member in members for target, _ in member.fields.items("targets")]
    targets += [(pattern, after) for after in filter(None, [pattern.fields.node("group_after_work")])]
    kinds = {target.kind if isinstance(target, Spec) else "" for _, target in targets if not is_null(target)}
    team = _team(pattern, members, manager, speaker)
    team.span = run.span
    team.members.complete &= not kinds & {"NestedChatTarget", "GroupChatTarget"}
    rounds = run.fields.bound(
        "max_rounds", default(catalog.PATTERN_ROUNDS, catalog.CLASSIC), offset=-1, least=2
    )
    team.bounds = [rounds]
    unrouted = not kinds and all(
        m.fields.items(k).proven_empty for m in members for k in ("targets", "offered")
    )
    if unrouted and first and pattern.kind in ("RoundRobinPattern", "DefaultPattern") and not pattern.custom:
        # With no handoff, the default pattern ends after its first agent.
        team.order = "round_robin" if pattern.kind == "RoundRobinPattern" else "handoff"
    if pattern.kind == "AutoPattern" or "GroupManagerTarget" in kinds:
        team.selector = _selector(pattern, manager, classic_model(manager.fields.node("llm_config")), True)
        team.selections = None if rounds.limit.value is None else max(rounds.limit.value - 2, 0)
    messages = run.fields.node("messages")
    opening = prompt_of("messages", messages if text_of(messages) else Node(run.span))
    team.prompts.append(opening)
    _exits(team, manager, members, opening)
    if pattern.kind == "ManualPattern":
        team.exits.append(Exit("human", pattern.span))
    elif pattern.kind == "DefaultPattern" or not unrouted:
        team.exits.append(Exit("condition", pattern.span))
    team.facts += agents.opening_facts(manager, messages, run.fields.site("messages"), team.title)
    for owner, target in targets:
        if (
            isinstance(target, Spec)
            and target.kind in ("AgentTarget", "AgentNameTarget")
            and target.order < run.order
        ):
            key = "agent" if target.kind == "AgentTarget" else "agent_name"
            team.facts.append(
                Reference(
                    owner=f"a handoff of `{owner.name}`",
                    name=name_of(target.fields.node(key), target.fields.site(key)),
                    kind="member",
                    candidates=names_of(members),
                    role="route",
                    consequence="AutoGen raises ValueError",
                    remedy="add the agent to the pattern's `agents`",
                )
            )
    return team
