"""What a team's termination condition bounds, where it lets the model out, and what it names."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import reduce

from ....model import Bound, Exit, Fact, Items, Prompt, Reference, Span, Trigger, default, unknown
from ....sources.nodes import Node, Seq, is_null, text_of
from ...code import Op, Text, prompt_of
from ...fields import certain
from .. import catalog
from ..models import reports_no_usage
from ..specs import Spec, name_of
from .roster import Roster

_LIMITS = ("TokenUsageTermination", "TimeoutTermination")


@dataclass
class Stops:
    bounds: list[Bound] = field(default_factory=list)
    exits: Items[Exit] = field(default_factory=Items)
    leaves: Items[Spec] = field(default_factory=Items)  # the conditions that take effect
    facts: list[Fact] = field(default_factory=list)
    ended_by: set[Spec] = field(default_factory=set)  # the members whose reply surely meets it


class StopReader:
    def __init__(self, team: Spec, roster: Roster) -> None:
        self._team = team
        self._roster = roster
        # The orchestrator of Magentic-One does not show the task to the condition.
        self._tasks = [] if team.kind == "MagenticOneGroupChat" else team.tasks

    def read(self, node: Node | None, decisive: bool = True) -> Stops:
        """`decisive`: it ends the run on its own, not only together with another condition."""
        if node is None or is_null(node):
            return Stops()
        if (
            isinstance(node, Op)
            and node.operator in ("or", "and")
            and all(isinstance(o, Spec) for o in node.operands)
        ):
            return self._boolean(node, decisive)
        if not isinstance(node, Spec) or node.custom:
            return _unknown(node.span)
        if node.kind in ("OrTerminationCondition", "AndTerminationCondition"):
            conditions = node.fields.items("conditions")
            either = node.kind.startswith("Or")
            parts = [self.read(condition, decisive and either) for condition, _ in conditions]
            return _combined(parts if conditions.complete else [*parts, _unknown(node.span)], either)
        stops = self._leaf(node)
        stops.leaves.append(node)
        stops.facts += [*self._references(node), *(self._too_early(node) if decisive else ())]
        return stops

    def _boolean(self, node: Op, decisive: bool) -> Stops:
        """Python's `or` and `and` keep one operand."""
        kept = node.operands[0 if node.operator == "or" else -1]
        stops = self.read(kept, decisive)
        symbol = "|" if node.operator == "or" else "&"
        stops.facts += [
            Trigger(
                owner=f"`{dropped.kind}`",
                at=node.span,
                can_fire=False,
                reason=f"Python's `{node.operator}` keeps only one of its operands",
                remedy=f"combine the conditions with `{symbol}`",
            )
            for dropped in node.operands
            if dropped is not kept and isinstance(dropped, Spec)
        ]
        return stops

    def _leaf(self, spec: Spec) -> Stops:
        kind, fields = spec.kind, spec.fields
        if kind == "MaxMessageTermination" and fields.given("max_messages") is not False:
            counts_task = self._team.kind != "MagenticOneGroupChat" and all(task for task, _ in self._tasks)
            least = 2 if self._tasks and all(task and task.is_something for task, _ in self._tasks) else 1
            sizes = [len(t.items) if isinstance(t, Seq) and t.complete else 1 for t, _ in self._tasks]
            opening = min(sizes, default=1) if counts_task else 0
            return Stops([fields.bound("max_messages", unknown(spec.span), offset=-opening, least=least)])
        if kind == "TokenUsageTermination" and self._is_blind():
            blind = Trigger(
                owner=f"`{kind}`",
                at=spec.span,
                can_fire=False,
                reason="every agent streams, and a stream reports no token counts unless the client asks",
                remedy='give the client `stream_options={"include_usage": True}`',
            )
            return Stops(facts=[blind])
        if kind in _LIMITS:
            return Stops([Bound(kind, unknown(spec.span, "it does not count turns"), tunable=False)])
        if kind == "TextMentionTermination":
            return Stops(
                exits=Items([Exit("message", spec.span, name_of(fields.node("text")), self._askers(spec))])
            )
        if kind == "ExternalTermination":
            return Stops(exits=Items([Exit("forced", spec.span)]))
        if kind in ("SourceMatchTermination", "TextMessageTermination"):
            return self._on_reply(spec)
        if kind in ("HandoffTermination", "FunctionCallTermination", "StopMessageTermination"):
            return Stops(exits=Items([Exit("condition", spec.span)]))
        return _unknown(spec.span)

    def _is_blind(self) -> bool:
        members = self._team.parts("participants")
        paying = [member for member in members if member.kind != "UserProxyAgent"]
        plain = all(m.kind == "AssistantAgent" and not m.custom and reports_no_usage(m) for m in paying)
        return members.complete and bool(paying) and plain

    def _askers(self, spec: Spec) -> Items[Prompt]:
        tasks = [prompt_of("task", task) for task, _ in self._team.tasks]
        known = self._roster.prompts.complete and bool(tasks)
        return Items([*self._roster.prompts, *tasks], known)

    def of_team(self) -> Stops:
        """All of the team's stops. If every member's reply ends the run, it does not matter who is picked."""
        stops = self.read(self._team.fields.node("termination_condition"))
        members = self._team.parts("participants")
        is_turn_based = self._team.kind in ("SelectorGroupChat", "Swarm")
        if is_turn_based and members and members.complete and stops.ended_by >= set(members):
            stops.bounds.append(Bound("termination_condition", default(1), tunable=False))
        return stops

    def _on_reply(self, spec: Spec) -> Stops:
        """A condition that waits for a member's reply. In a round robin, that member's turn always comes."""
        sources, members = _sources(spec), self._team.parts("participants")
        stops = Stops(exits=Items([Exit("condition", spec.span)]))
        names = {certain(source) for source, _ in sources or ()} - {None}
        for member in members:
            speaker = _speaker(member)
            named = sources is None or _is_heard(speaker, names)
            if named and (spec.kind == "SourceMatchTermination" or self._answers_in_text(speaker)):
                stops.ended_by.add(member)
        if self._team.kind != "RoundRobinGroupChat" or not members.complete:
            return stops
        if turn := next((i for i, member in enumerate(members, 1) if member in stops.ended_by), None):
            stops.bounds.append(Bound(spec.kind, default(turn), tunable=False))
        elif spec.kind == "SourceMatchTermination" and not (sources and sources.complete):
            stops.bounds.append(Bound(spec.kind, unknown(spec.span), tunable=False))
        return stops

    def _answers_in_text(self, agent: Spec) -> bool:
        return (
            agent.kind == "AssistantAgent"
            and not agent.custom
            and all(agent.fields.given(key) is False for key in ("handoffs", "output_content_type"))
            and (bool(agent.flag("reflect_on_tool_use")) or not self._roster.has_tools(agent))
        )

    def _references(self, spec: Spec) -> Iterator[Fact]:
        roster = self._roster
        named = [(source, "participant", roster.sources) for source, _ in _sources(spec) or ()]
        if spec.kind == "HandoffTermination":
            named.append((spec.fields.node("target") or spec, "handoff target", roster.handoffs))
        elif spec.kind == "FunctionCallTermination":
            named.append((spec.fields.node("function_name") or spec, "tool", roster.tools))
        for name, kind, candidates in named:
            yield Reference(
                owner=f"`{spec.kind}`",
                name=name_of(name),
                kind=kind,
                candidates=candidates,
                fatal=False,
                consequence="that name never matches",
            )

    def _too_early(self, spec: Spec) -> Iterator[Fact]:
        """The task is the first message that a condition is shown."""
        sources = _sources(spec)
        if sources is not None and "user" not in [certain(source) for source, _ in sources]:
            return
        word = certain(spec.fields.node("text"))
        for task, site in self._tasks:
            pieces = task.parts if isinstance(task, Text) else [task]
            if (
                spec.kind == "TextMentionTermination"
                and word
                and any(word in (certain(p) or "") for p in pieces)
            ):
                reason = f"the task itself holds `{word}`, which ends the run before anyone speaks"
                remedy = "name the agents that may say it in `sources`, or keep the word out of the task"
            elif spec.kind in ("TextMessageTermination", "SourceMatchTermination") and (
                isinstance(task, Text) or text_of(task) is not None
            ):
                reason = f"the task itself meets `{spec.kind}`, which ends the run before anyone speaks"
                remedy = "name the agent whose reply should end the run"
            else:
                continue
            yield Trigger(
                owner=f"team `{self._team.name}`",
                at=site,
                can_fire=False,
                reason=reason,
                remedy=remedy,
                related=[(spec.span, "the condition")],
            )


def _sources(spec: Spec) -> Items[tuple[Node, Span]] | None:
    """Whose messages a condition looks at; None for everyone's."""
    key = "source" if spec.kind == "TextMessageTermination" else "sources"
    node = spec.fields.node(key)
    if node is None or is_null(node):
        return None
    one = key == "source" or text_of(node) is not None
    return Items(Seq([node], node.span).located()) if one else spec.fields.items(key)


def _speaker(member: Spec) -> Spec:
    """The agent whose name a member's replies bear."""
    seen = {member}
    while (
        member.kind == "MessageFilterAgent" and (inner := member.part("wrapped_agent")) and inner not in seen
    ):
        seen.add(member := inner)
    return member


def _is_heard(speaker: Spec, names: set[str | None]) -> bool:
    """Whether its turn surely holds a message from one of the names. A team's turn is its whole run."""
    if speaker.kind not in catalog.TEAMS:
        return speaker.known_name in names
    stop = speaker.part("termination_condition")
    if (
        speaker.kind in ("GraphFlow", "MagenticOneGroupChat")
        or speaker.fields.given("max_turns") is not False
    ):
        return False
    awaited = _sources(stop) if stop and stop.kind == "SourceMatchTermination" and not stop.custom else None
    return bool(awaited and awaited.complete and {certain(source) for source, _ in awaited} <= names)


def _unknown(span: Span) -> Stops:
    bound = Bound("termination_condition", unknown(span), tunable=False)
    return Stops([bound], Items(complete=False), Items(complete=False))


def _combined(parts: list[Stops], either: bool) -> Stops:
    bounds = [bound for part in parts for bound in part.bounds]
    if not either:  # it ends when the last of them is met
        tightest = [min(part.bounds, key=_turns) for part in parts if part.bounds]
        bounds = [max(tightest, key=_turns)] if parts and len(tightest) == len(parts) else []
    return Stops(
        bounds,
        Items((way for part in parts for way in part.exits), all(part.exits.complete for part in parts)),
        Items((leaf for part in parts for leaf in part.leaves), all(part.leaves.complete for part in parts)),
        [fact for part in parts for fact in part.facts],
        reduce(set.union if either else set.intersection, [part.ended_by for part in parts] or [set()]),
    )


def _turns(bound: Bound) -> float:
    return float("inf") if bound.limit.value is None else bound.allows(bound.limit.value)
