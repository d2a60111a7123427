"""The keys that each node of a graph reads and writes, and the store that they make up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ...analysis.graphs import first_steps, fully_wired
from ...analysis.paths import Paths
from ...model import (
    START,
    UNKNOWN_TYPE,
    Access,
    Channel,
    Constraint,
    Graph,
    Items,
    Span,
    Store,
    Type,
    object_of,
)
from ...sources.nodes import Map, Node, Scalar, Seq, is_null
from ...suggest import listing
from ..code import Call, OneOf, Program, exclusive, implies, options_of
from ..code.counters import Change, Changes, key_read
from .actions import Action
from .blueprint import Blueprint
from .schemas import ADD, ADD_MESSAGES, WHOLE, merged_channels
from .values import NUMBERS, is_reply, is_state, outline, type_of
from .ways import Way


class State:
    """`inputs` are those of every run of the graph; None where some are not seen."""

    def __init__(self, program: Program, plan: Blueprint, inputs: Sequence[Map] | None) -> None:
        self.program, self.plan, self.inputs = program, plan, inputs
        self.channels = merged_channels(plan.schemas)
        self.is_whole = WHOLE in self.channels
        self.complete = (
            plan.nodes.complete and plan.routers.complete and all(s.complete for s in plan.schemas)
        )

    def reducer(self, key: str) -> str | None:
        return self.channels[key].reducer.value if key in self.channels else None

    def record_writes(self, action: Action) -> None:
        node = action.node
        ways = [way for way in action.ways if not way.to_parent]
        node.writes.complete = all(way.complete for way in ways)
        if self.is_whole:
            node.writes.complete &= len(self.channels) == 1
            returning = [way for way in ways if way.updates or (way.value and not is_null(way.value))]
            if returning and len(self.channels) == 1:
                certain = len(returning) == len(ways) and not any(way.unread for way in ways)
                node.writes.append(Access(WHOLE, returning[0].span, label="state", certain=certain))
            return
        for way in ways:
            for key, entry in way.updates.items():
                certain = all(_surely_writes(other, key) for other in ways)
                if key in self.channels or not self.complete:
                    node.writes.append(
                        Access(
                            key, entry.key.span, type=self._written_type(key, entry.value), certain=certain
                        )
                    )

    def _written_type(self, key: str, value: Node) -> Type:
        """The type of a write, unless it is one that sound code makes to a key of another type."""
        channel = self.channels.get(key)
        if not channel or isinstance(value, OneOf):
            return UNKNOWN_TYPE
        if is_reply(value) and channel.reducer.value == ADD:
            return object_of({}, name="one message", open=True)
        found, checked = outline(type_of(self.program, value)), self.plan.state.kind == "BaseModel"
        wanted = channel.type.members if channel.type.kind == "union" else (channel.type,)
        literal = value.value if isinstance(value, Scalar) and not value.assumed else ...
        clears = not literal and not checked and channel.reducer.is_unset
        # Pydantic turns a string into a number if it can.
        parses = checked and found.kind == "str" and not (isinstance(literal, str) and " " in literal.strip())
        if clears or (any(option.kind in NUMBERS for option in wanted) and (parses or found.kind in NUMBERS)):
            return UNKNOWN_TYPE
        chooses = literal not in (..., None) and any(option.choices for option in wanted)
        return replace(found, choices=(literal,)) if chooses else found

    def changes(self, action: Action, way: Way) -> Changes:
        """What a way through a node does to each key, for the counters."""
        if not way.complete or action.subgraph:
            known = action.subgraph.writes if action.subgraph else None
            return None if known is None else {key: Change(Node(way.span)) for key in known}
        values = {key: entry.value for key, entry in way.updates.items()}
        trace = action.code.trace if action.code and way.echoes else None
        for write in reversed(trace.writes) if trace else ():
            target = write.target
            if is_state(target.base) and not exclusive(target.conditions, way.conditions):
                maybe = OneOf([write.value, target], [(), ()], target.span)
                values.setdefault(
                    target.name, write.value if implies(way.conditions, target.conditions) else maybe
                )
        if way.echoes:
            values = {
                key: Node(way.span) for key in action.view.channels if self.reducer(key) == ADD
            } | values
        return {key: self._change(key, value) for key, value in values.items()}

    def _change(self, key: str, value: Node) -> Change:
        reducer = self.channels[key].reducer if key in self.channels else None
        if reducer and reducer.value == ADD_MESSAGES:
            items = value.items if isinstance(value, Seq) else [value]
            if any(getattr(item, "name", "") == "langchain_core.messages.RemoveMessage" for item in items):
                return Change(Node(value.span), adds=True)
            is_one = is_reply(value) or (isinstance(value, Call) and value.name.endswith("Message"))
            return Change(Seq([value], value.span) if is_one else value, adds=True)
        if reducer and not reducer.is_unset:
            return Change(value if reducer.value == ADD else Node(value.span), adds=True)
        return Change(value)

    def first_values(self, key: str) -> list[Node]:
        default = self.plan.state.defaults.get(key)
        values = [given.get(key) or default for given in self.inputs or ()] or [default]
        return [value or Node(self.plan.span) for value in values] if any(values) else []

    def size_of(self, actions: Iterable[Action], source: Action | None, value: Node) -> int | None:
        """The most items of a list in the state, if the inputs and all that is written to it are literals."""
        key = key_read(value, is_state)
        if not key or key not in self.channels or not self.channels[key].reducer.is_unset:
            return None
        fresh = source and source.ways and all(_surely_writes(way, key) for way in source.ways)
        writers = [source] if source and fresh else list(actions)
        ways = [way for action in writers for way in action.ways]
        uses = [action.code.use for action in writers if action.code]
        changed = any(access.key == key for use in uses for access in (*use.assigned, *use.mutated))
        hidden = any(a.subgraph for a in writers) or not self.complete or not all(w.complete for w in ways)
        if changed or hidden or (not fresh and self.inputs is None):
            return None
        lists = [
            option for way in ways if key in way.updates for option in options_of(way.updates[key].value)
        ]
        lists += [] if fresh else self.first_values(key)
        sizes = [len(items.items) for items in lists if isinstance(items, Seq) and items.complete]
        return max(sizes) if sizes and len(sizes) == len(lists) else None

    def record_echoes(self, graph: Graph, actions: Sequence[Action]) -> None:
        """A subgraph, and a node that returns its state, write every key that has a value by then."""
        echoing = [a for a in actions if any(w.echoes for w in a.ways) or (a.subgraph and a.subgraph.output)]
        if self.is_whole or not echoing:
            return
        paths = Paths(graph)
        for action in echoing:
            self._record_own_changes(action)
        may, will = defaultdict[str, int](int), defaultdict[str, int](int)
        for node in graph.nodes:
            for write in node.writes:
                may[write.key] |= paths.bit.get(node.id, 0)
                will[write.key] |= paths.bit.get(node.id, 0) if write.certain else 0
        for action in (action for action in echoing if action.node.id in paths.vertex):
            node, vertex = action.node, paths.vertex[action.node.id]
            always = bool(action.subgraph) or all(way.echoes for way in action.ways)
            span = next((way.span for way in action.ways if way.echoes), node.span)
            needed = {read.key for read in action.reads if read.required and read.certain}
            own, doubled = {write.key for write in node.writes}, []
            for key in self._echoed(action):
                given = [key in each for each in self.inputs or ()]
                unseen = self.inputs is None and (key in needed or not may[key])
                earlier = may[key] & paths.upstream[vertex]
                if key not in own and (
                    earlier or (key in self.plan.input.channels and (unseen or any(given)))
                ):
                    sure = (
                        key in needed or (any(given) and all(given)) or will[key] & paths.dominators[vertex]
                    )
                    node.writes.append(Access(key, span, certain=always and bool(sure)))
                if earlier and self.reducer(key) == ADD and (action.subgraph or key not in own):
                    doubled.append(self.channels[key])
            node.facts += [_added_again(action, doubled, span)] if doubled else []

    def _record_own_changes(self, action: Action) -> None:
        inner, node = action.subgraph, action.node
        if inner and inner.output:
            node.writes.complete &= inner.writes is not None
            keys = (
                key for key in inner.writes or () if key in self.channels and key in inner.output.channels
            )
            node.writes += [Access(key, node.span, certain=key in inner.assured) for key in keys]
        elif action.code:
            always, assigned = all(way.echoes for way in action.ways), action.code.use.assigned
            node.writes.complete &= assigned.complete
            node.writes += [
                Access(write.key, write.span, certain=write.certain and always)
                for write in assigned
                if write.key in self.channels
            ]

    def _echoed(self, action: Action) -> list[str]:
        sides = [action.view, *([action.subgraph.input, action.subgraph.output] if action.subgraph else [])]
        return [key for key in self.channels if all(side and key in side.channels for side in sides)]

    def store(self, graph: Graph, guarded: set[str]) -> Store:
        """`guarded` are the keys that a decision looks for before they are read."""
        plan, unavoidable = self.plan, first_steps(graph.edges)
        store = Store(Items(self.channels.values(), self.complete), clash_raises=True)
        store.checks_types = plan.state.kind == "BaseModel"
        given = (
            {key for each in self.inputs for key in each.entries}
            if self.inputs is not None
            else plan.input.channels
        )
        initial = {key for key in plan.input.channels if key in given} | guarded
        written_keys = {write.key for node in graph.nodes for write in node.writes}
        # The runs that we see are examples: another caller may give what only some paths need.
        needed = {read.key for node in graph.nodes if node.id in unavoidable for read in node.reads}
        initial |= plan.input.channels.keys() - written_keys - needed
        initial |= written_keys if plan.remembers else set()
        store.initial = Items(sorted(initial), plan.input.complete and self.complete and not self.is_whole)
        entered = any(router.source == START for router in plan.routers)  # its reads belong to no node
        shown_alone = self.inputs is not None and not plan.streamed and not entered
        store.results = Items(plan.output.channels, plan.output.complete and shown_alone)
        return store

    def demands(self, graph: Graph, actions: Sequence[Action]) -> Iterator[tuple[str, Access]]:
        """The reads that fail in any run whose input lacks the key, each with its reader.

        A key that no run gives is left to the store, which reports it at the read if it knows the wiring.
        """
        plan, steps = self.plan, first_steps(graph.edges)
        if plan.remembers or plan.pauses or plan.state.kind != "TypedDict" or not graph.store:
            return
        first = {edge.target for edge in graph.edges if edge.sources == (START,)}
        known = self.complete and all(node.writes.complete for node in graph.nodes)
        written_keys = {write.key for node in graph.nodes for write in node.writes}
        wired = fully_wired(graph)
        for action in (action for action in actions if action.node.id in steps):
            node = action.node
            for read in node.reads:
                at_once = node.id in first and not node.deferred and not read.late
                if (
                    read.required
                    and read.certain
                    and (read.key in graph.store.initial or not wired)
                    and read.key in plan.input.channels
                    and self.channels[read.key].reducer.is_unset
                    and (at_once or (known and read.key not in written_keys))
                ):
                    yield node.title, read


def _surely_writes(way: Way, key: str) -> bool:
    """A key that only some paths put in a dict has an unread value as its first option."""
    entry = way.updates.get(key)
    return entry is not None and not any(type(option) is Node for option in options_of(entry.value)[:-1])


def _added_again(action: Action, channels: list[Channel], at: Span) -> Constraint:
    remedy = (
        "leave the key out of the subgraph's input schema" if action.subgraph else "return only what changes"
    )
    return Constraint(
        owner=action.node.title,
        holds=False,
        at=at,
        demand=f"hands back all of {listing(channel.name for channel in channels)}, whose reducer adds",
        consequence="what it held before is added a second time",
        remedy=remedy,
        related=[(channel.span, "the reducer") for channel in channels],
        fatal=False,
    )
