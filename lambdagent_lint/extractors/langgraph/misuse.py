"""Uses of the state that fail, or are lost, before they get to the store."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from ...model import UNKNOWN_TYPE, Access, Constraint, Fact, Handover, Keys, Result, object_of, written
from ...sources.nodes import Map
from ...suggest import listing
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
    return kept, facts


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
    for way in (way for way in action.ways if way.span in own and not way.to_parent):
        if state.complete and not (isinstance(way.value, Call) and way.value.cls):
            yield Keys(
                owner=f"the state of {graph}",
                present=[written(key, e.key.span, e.key.literal) for key, e in way.updates.items()],
                known={*state.channels, *passed},
                consequence=f"what {node.title} returns under it is dropped",
                remedy=f"add it to `{state.plan.state.name}`",
            )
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
