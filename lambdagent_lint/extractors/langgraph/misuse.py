"""Uses of the state that fail, or are lost, before they get to the store."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from ...model import (
    UNKNOWN_TYPE,
    Access,
    Constraint,
    Fact,
    Handover,
    Keys,
    Result,
    Value,
    object_of,
    written,
)
from ...sources.nodes import Map, Node, Scalar, text_of
from ...suggest import listing, near_match
from ..code import Call, Part, implies
from ..code.counters import key_read
from .actions import Action, Code
from .schemas import Schema
from .state import State
from .values import NUMBERS, is_state, outline, subjects_of, type_of
from .ways import Way


def checked_reads(
    state: State, code: Code | None, reads: Iterable[Access], view: Schema, owner: str
) -> tuple[list[Access], list[Fact]]:
    """The reads that get to the store through `view`, and facts about those that cannot."""
    facts: list[Fact] = [*_access_style(code, view, owner)] if code else []
    kept: list[Access] = []
    hidden: list[Access] = []
    for read in reads if not state.is_whole and view.kind != "unknown" and not facts else ():
        if code and _is_filled_first(code, read):
            read = replace(read, required=False, optional=True)
        if read.key in view.channels or not view.complete:
            required = read.required and not state.plan.fills_gaps
            kept += [] if read.key in view.defaults else [replace(read, required=required)]
        elif (view.cls and view.cls.member(read.key)) or read.key.startswith(("_", "model_")):
            continue
        elif read.key not in state.channels:
            kept.append(read)
        elif read.required:
            hidden.append(read)
    if hidden:
        remedy = f"add {_keys(hidden)} to `{view.name}`: a function is given only the keys of its annotation"
        facts.append(_missing_keys(f"schema `{view.name}`", view.channels, owner, hidden, remedy))
    if code and state.complete and view.complete and not view.is_record:
        facts += _misspelt_lookups(state, code, kept, owner)
    return kept, facts


def _is_filled_first(code: Code, read: Access) -> bool:
    """Whether a `setdefault` or an `update` of the function's own may have given the key a value."""
    assigned = code.use.assigned
    if not code.trace or (assigned.complete and all(write.key != read.key for write in assigned)):
        return False
    return any(
        call.receiver and is_state(call.receiver) and not call.span.covers(read.span)
        for call in code.trace.calls
        if call.method in ("setdefault", "update")
    )


def _misspelt_lookups(state: State, code: Code, reads: list[Access], owner: str) -> Iterator[Keys]:
    """`state.get("k")` finds nothing if no schema has the key.

    Only a near miss counts, since one function may serve graphs with different states.
    """
    lookups = (read for read in reads if read.optional and read.key not in state.channels)
    absent = {read.key: read for read in sorted(lookups, key=lambda read: read.span, reverse=True)}
    own = {write.key for write in code.use.assigned}
    for key, read in absent.items():
        if key not in own and (near := near_match(key, state.channels)):
            yield Keys(
                owner=f"the state of graph `{state.plan.name}`",
                present=[written(key, read.span)],
                known=(),
                hints={key: f"did you mean `{near}`?"},
                consequence=f"{owner} never finds a value under it",
            )


def unsupplied_keys(given: Node | None, demands: Iterable[tuple[str, Access]]) -> Iterator[Handover]:
    """The keys that one run leaves out, though another gives them or may."""
    if not isinstance(given, Map) or not given.complete:
        return
    lacking = {read.key: reader for reader, read in demands if read.key not in given}
    for key, reader in lacking.items():
        yield Handover(
            producer="the input",
            consumer=reader,
            offered=object_of(dict.fromkeys(map(str, given.entries), UNKNOWN_TYPE)),
            wanted=object_of({key: UNKNOWN_TYPE}),
            at=given.span,
            consequence="Python raises KeyError",
            remedy=f'give `{key}` in the input, or read it with `.get("{key}")`',
        )


def unsent_keys(send: Call, action: Action) -> list[Handover]:
    """A node that a `Send` starts sees only what it was sent."""
    given = send.argument(1, "arg")
    if not isinstance(given, Map) or not given.complete or not action.code:
        return []
    if not (reads := [read for read in action.reads if read.required and read.key not in given]):
        return []
    remedy = f"add {_keys(reads)} to what is sent"
    return [_missing_keys("its `Send`", given.entries, action.node.title, reads, remedy)]


def update_facts(
    state: State, action: Action, passed: Collection[str], tested: Collection[str]
) -> Iterator[Fact]:
    """What a node's function returns that LangGraph cannot take.

    A router uses the `passed` keys, and one that leads here has read the `tested` ones.
    """
    node, graph = action.node, f"graph `{state.plan.name}`"
    if state.is_whole or not action.code or not (trace := action.code.trace):
        return
    own = {returned.span for returned in trace.returns}
    refused: list[Handover] = []
    ways = [way for way in action.ways if way.span in own and not way.to_parent]
    returned = [
        [written(key, e.key.span, e.key.literal) for key, e in way.updates.items()]
        for way in ways
        if not (isinstance(way.value, Call) and way.value.cls)
    ]
    assigned = echoed_assignments(action)
    if not action.code.use.assigned.complete:  # a key for the function's own use may be deleted again
        assigned = [key for key in assigned if near_match(str(key.value), state.channels)]
    for keys in [*returned, assigned] if state.complete else ():
        yield Keys(
            owner=f"the state of {graph}",
            present=keys,
            known={*state.channels, *passed},
            consequence=f"what {node.title} returns under it is dropped",
            remedy=f"add it to `{state.plan.state.name}`",
        )
    for way in ways:
        found = outline(type_of(state.program, way.value)) if way.value else UNKNOWN_TYPE
        if (
            found.kind in ("str", "array", *NUMBERS)
            and getattr(way.value, "complete", True)
            and state.complete
        ):
            # The router may keep runs from a `return` that stands under a test of the same key.
            avoided = any(key_read(subject, is_state) in tested for subject in subjects_of(way.conditions))
            fact = Handover(
                fatal=not avoided,
                producer=node.title,
                consumer=graph,
                offered=found,
                wanted=object_of({}, name="a dict of state keys", open=True),
                at=way.span,
                consequence="LangGraph raises InvalidUpdateError",
                remedy='return `{"key": value}`',
            )
            refused.append(fact)
    if refused and len(refused) == len(action.ways):  # no way works, so it is one fault
        refused = [replace(refused[0], fatal=True)]
    yield from (fact for fact in refused if fact.fatal)
    yield from lost_changes(state, action.code, action.ways, node.title)


def echoed_assignments(action: Action) -> list[Value[str]]:
    """The keys that a node assigns to its state, where it then returns that state."""
    trace = action.code.trace if action.code and action.view.kind == "TypedDict" else None
    if not trace or not any(way.echoes and not way.to_parent for way in action.ways):
        return []
    on_state = [call for call in trace.calls if call.receiver and is_state(call.receiver)]
    popped = {text_of(call.argument(0)) for call in on_state if call.method == "pop"}
    keys = [write.target.key for write in trace.writes if is_state(write.target.base)]
    for call in (call for call in on_state if call.method == "update"):
        sources = (source for source in (*call.args.items, call.kwargs) if isinstance(source, Map))
        keys += [entry.key for source in sources for entry in source.entries.values()]
    return [
        written(name, key.span, key.literal)
        for key in keys
        if isinstance(key, Scalar) and (name := text_of(key)) and name not in popped
    ]


def lost_changes(state: State, code: Code, ways: Sequence[Way], owner: str) -> Iterator[Result]:
    """A key that is assigned in place keeps its new value only if the function returns it."""
    if state.is_whole or not code.trace:
        return
    for target in (write.target for write in code.trace.writes):
        if is_state(target.base) and (key := target.name) in state.channels:
            yield Result(
                owner=owner,
                what=f"its change to `{key}`",
                at=target.span,
                used=any(way.echoes or not way.complete or key in way.updates for way in ways),
                consequence="LangGraph keeps only what a node returns",
                remedy=f'return `{{"{key}": ...}}` from a node',
            )


def _keys(reads: list[Access]) -> str:
    return listing(dict.fromkeys(read.key for read in reads))


def _missing_keys(
    producer: str, keys: Iterable[object], owner: str, reads: list[Access], remedy: str
) -> Handover:
    read = max(reads, key=lambda read: read.certain)
    return Handover(
        producer=producer,
        consumer=owner,
        offered=object_of(dict.fromkeys(map(str, keys), UNKNOWN_TYPE)),
        wanted=object_of({read.key: UNKNOWN_TYPE}),
        at=read.span,
        fatal=read.certain,
        remedy=remedy,
    )


def _access_style(code: Code, view: Schema, owner: str) -> Iterator[Constraint]:
    """A TypedDict state has items, and any other has attributes."""
    if not code.trace or not view.complete or view.kind == "whole":
        return
    for part in code.trace.reads:
        certain = not part.in_try and implies(code.trace.conditions, part.conditions)
        if certain and is_state(part.base) and _is_wrong_style(part, view):
            key, taken_for = (
                "key" if part.name == "get" else part.name,
                "a dict" if view.is_record else "an object",
            )
            yield Constraint(
                owner=owner,
                holds=False,
                at=part.span,
                demand=f"reads its state as {taken_for}, but `{view.name}` is a {view.kind}",
                consequence=f"Python raises {'AttributeError' if part.is_attribute else 'TypeError'}",
                remedy=f"write `state.{key}`" if view.is_record else f'write `state["{key}"]`',
                related=[(view.span, "the schema")],
            )
            return


def _is_wrong_style(part: Part, view: Schema) -> bool:
    if not view.is_record:
        return part.is_attribute and part.name in view.channels and not hasattr(dict, part.name)
    if view.cls and any(map(view.cls.member, ("get", "__getitem__", "__getattr__"))):
        return False
    return part.name == "get" if part.is_attribute else part.name in view.channels
