"""Whether what each step hands on is what the next one takes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from ..model import STR, UNKNOWN_TYPE, Chain, Handover, Loop, Parallel, Router, Span, Term, Type
from ..suggest import listing, near_match
from .dataflow import UnmetRead, unmet_reads
from .effects import EffectTable, state
from .subtyping import Difference, difference, is_subtype, show

__all__ = ["Mismatch", "type_check"]

_MOST_ENDS = 64  # how many producers or consumers stand for one term


@dataclass(frozen=True)
class Mismatch:
    stage: str  # the step that takes the value
    composition: str  # "scanner >> analyzer"
    output_type: str
    input_type: str
    field: str  # the one that differs; empty where the values differ as a whole
    error: str
    fix: str
    raises: bool  # False where the framework lets the wrong value through
    at: Span
    related: tuple[tuple[Span, str], ...]


class _End(NamedTuple):
    """One side of a handover."""

    name: str
    title: str
    type: Type
    span: Span


def type_check(term: Term) -> list[Mismatch]:
    """The mismatches in `term` and in every term under it."""
    table = EffectTable(term)
    outputs: dict[Term, _End] = {}
    inputs: dict[Term, list[_End]] = {}
    found: list[Mismatch | None] = []
    for part in table.terms:
        made, takers = _made_inside(part, outputs), _takers_inside(part, inputs)
        gives = _End(
            part.name, part.title, part.output_type.value or UNKNOWN_TYPE, part.output_type.span or part.span
        )
        takes = _End(
            part.name, part.title, part.input_type.value or UNKNOWN_TYPE, part.input_type.span or part.span
        )
        outputs[part] = made if part.output_type.is_unset else gives
        inputs[part] = takers if part.input_type.is_unset else [takes]
        if part.output_type.is_written:
            found.append(_compared(made, gives, needs="promises"))
        if part.input_type.is_written:
            found += (_compared(takes, taker, gives="passes on") for taker in takers)
        for before, after in pairwise(part.steps) if isinstance(part, Chain) and _piped(part) else ():
            if before in outputs:
                found += (_compared(outputs[before], taker) for taker in inputs.get(after, ()))
        found += (check_handover(fact) for fact in part.facts if isinstance(fact, Handover))
        if part.store:
            found += _in_store(part, table)
            found += (
                _unwritten(unmet)
                for unmet in unmet_reads(part)
                if unmet.why == "unwritten" and not unmet.read.access.placeholder
            )
    return sorted(dict.fromkeys(filter(None, found)), key=lambda mismatch: mismatch.at)


def _piped(chain: Chain) -> bool:
    return chain.piped and chain.steps.complete and bool(chain.steps)


def _made_inside(term: Term, outputs: dict[Term, _End]) -> _End:
    """The output that follows from the parts of a term."""
    unknown = _End(term.name, term.title, UNKNOWN_TYPE, term.span)

    def types(parts: Iterable[Term | None]) -> list[Type]:
        return [outputs.get(part, unknown).type for part in parts if part]

    match term:
        case Chain() if _piped(term):
            return outputs.get(term.steps[-1], unknown)
        case Loop(concurrent=False):
            return outputs.get(term.body, unknown)
        case Parallel(merge="text"):
            return unknown._replace(type=STR)
        case Parallel(merge="tuple") if term.branches.complete:
            return unknown._replace(type=Type("tuple", members=tuple(types(term.branches))))
        case Router():
            routes = types([*(route.target for route in term.routes), term.default])
            options = [m for one in routes for m in (one.members if one.kind == "union" else (one,))]
            members = tuple({id(option): option for option in options}.values())
            if members:
                return unknown._replace(type=Type("union", members=members) if members[1:] else members[0])
    return unknown


def _takers_inside(term: Term, inputs: dict[Term, list[_End]]) -> list[_End]:
    """The parts of a term that are handed its input."""
    parts: Iterable[Term] = ()
    if isinstance(term, Chain) and _piped(term):
        parts = term.steps[:1]
    elif isinstance(term, Parallel | Router) or (isinstance(term, Loop) and not term.concurrent):
        parts = term.parts()
    return list({id(end): end for part in parts for end in inputs.get(part, ())}.values())[:_MOST_ENDS]


def check_handover(fact: Handover) -> Mismatch | None:
    def end(title: str, type: Type, span: Span) -> _End:
        return _End(title.split("`")[-2] if title.count("`") > 1 else title, title, type, span)

    producer = end(fact.producer, fact.offered, fact.producer_span or fact.at)
    consumer = end(fact.consumer, fact.wanted, fact.at)
    found = _compared(producer, consumer)
    if fact.nominal and fact.offered.name and fact.wanted.name:
        whole = Difference(fact.offered, fact.wanted)
        found = (
            None if fact.offered.name == fact.wanted.name else found or _mismatch(producer, consumer, whole)
        )
    return found and replace(
        found,
        error="; ".join(filter(None, [found.error, fact.consequence])),
        fix=fact.remedy or found.fix,
        raises=fact.fatal,
    )


def _in_store(owner: Term, table: EffectTable) -> Iterator[Mismatch]:
    assert owner.store
    store, inner = owner.store, table.inside(owner)
    channels = {channel.name: channel for channel in store.channels}
    written = defaultdict(list)
    for use in state(inner.writes):
        writer = _End(use.term.name, use.term.title, use.access.type, use.access.span)
        written[use.access.key].append(writer)
        if channel := channels.get(use.access.key):
            merged = not channel.reducer.is_unset
            title = f"the reducer of `{use.name}`" if merged else f"`{use.name}`"
            key = _End(use.name, title, channel.accepts if merged else channel.type, channel.span)
            if not _may_fit(writer.type, key.type) and (found := _compared(writer, key, gives="writes")):
                related = ((channel.span, "declared here"),)
                yield replace(found, at=writer.span, related=related, raises=merged or store.checks_types)
    preset = {*store.initial, *(channel.name for channel in store.channels if not channel.reducer.is_unset)}
    all_seen = store.initial.complete and inner.writes_known
    for use in state(inner.reads):
        channel = channels.get(key_name := use.access.key)
        sources = written[key_name]
        if channel and channel.type.kind != "unknown":
            declared = _End(use.name, f"`{use.name}`", channel.type, channel.span)
            sources = [declared._replace(name=sources[0].name) if len(sources) == 1 else declared]
        elif key_name in preset or not all_seen or len(sources) > _MOST_ENDS:
            continue
        reader = _End(use.term.name, use.term.title, use.access.type, use.access.span)
        if sources and not any(_may_fit(source.type, reader.type) for source in sources):
            verb = "holds" if sources[0].title == f"`{use.name}`" else f"sets `{use.name}` to"
            if found := _compared(sources[0], reader, gives=verb):
                yield replace(found, raises=use.access.required and use.access.certain)


def _may_fit(offered: Type, wanted: Type) -> bool:
    """Code can test which option of a union it has, so in a store one that fits is enough."""
    options = offered.members if offered.kind == "union" else (offered,)
    return any(option.kind in ("any", "json") or is_subtype(option, wanted) for option in options)


def _unwritten(unmet: UnmetRead) -> Mismatch:
    use = unmet.read
    near = near_match(use.access.key, unmet.keys) if not use.access.label else None
    return Mismatch(
        use.term.name,
        f"state >> {use.term.name}",
        "nothing",
        f"{{{use.name}: {show(use.access.type)}}}",
        use.name,
        f"{use.reader} reads `{use.name}`, which is not an input and which no step before it writes",
        f"did you mean `{near}`?" if near else f"write `{use.name}` in an earlier step, or make it an input",
        unmet.raises,
        use.access.span,
        (),
    )


def _compared(producer: _End, consumer: _End, gives: str = "gives", needs: str = "takes") -> Mismatch | None:
    found = difference(producer.type, consumer.type)
    return _mismatch(producer, consumer, found, gives, needs) if found else None


def _mismatch(
    producer: _End, consumer: _End, found: Difference, gives: str = "gives", needs: str = "takes"
) -> Mismatch:
    composition = f"{producer.name} >> {consumer.name}"
    offered, wanted = show(producer.type), show(consumer.type)
    error = f"{composition}: {producer.title} {gives} {offered}, but {consumer.title} {needs} {wanted}"
    if found.offered is None:
        error += f": the field `{found.field}` is missing"
        near = near_match(found.field.rpartition(".")[2], found.beside)
        there = f"use {listing(found.beside, 'or')}, or " if found.beside else ""
        fix = (
            f"did you mean `{near}`?"
            if near
            else f"{there}add `{found.field}` to what `{producer.name}` gives"
        )
    elif found.field:
        error += f": `{found.field}` is {show(found.offered)}, not {show(found.wanted)}"
        fix = f"give `{found.field}` the same type on both sides"
    else:
        fix = f"make `{producer.name}` give {wanted}, or let `{consumer.name}` take {offered}"
    related = ((producer.span, f"{offered} comes from here"),)
    return Mismatch(
        consumer.name, composition, offered, wanted, found.field, error, fix, True, consumer.span, related
    )
