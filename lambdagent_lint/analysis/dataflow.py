"""Whether each read of a store finds a value, and whether each model output finds a reader."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from operator import or_
from typing import Literal, NamedTuple

from ..model import Agent, Chain, Graph, Loop, Parallel, Router, Step, Team, Term
from .effects import EffectTable, Use, parts_known, state
from .graphs import first_steps, fully_wired
from .paths import Paths, running, union

_ANY_KEY = "\0"  # written by a step whose writes are unknown
_MOST_WRITERS = 8  # with more that might come first, one is taken to
_MOST_COMPARISONS = 20_000  # of names, to suggest a near match


@dataclass(frozen=True)
class UnmetRead:
    """No step writes the key (`unwritten`), none in time (`early`), or a path has none (`skipped`)."""

    read: Use
    why: Literal["unwritten", "early", "skipped"]
    writers: list[Use]
    keys: Iterable[str]  # those that the store does have

    @property
    def raises(self) -> bool:
        return self.why != "skipped" and self.read.access.required and self.read.access.certain


class _Gap(NamedTuple):
    partly: bool = False  # some paths do write the key first
    at_once: bool = False  # nothing in the term runs before the read
    avoidable: bool = False  # a run of the term can pass the read by


@dataclass(slots=True)
class _Flow:
    """A term's reads that it does not supply itself, and the keys that it may or will write."""

    gaps: dict[Use, _Gap] = field(default_factory=dict)
    may: set[str] = field(default_factory=set)
    will: set[str] = field(default_factory=set)


def unmet_reads(owner: Term) -> Iterator[UnmetRead]:
    """The reads of the store of `owner` that are proven to find nothing."""
    if not (store := owner.store) or not (store.initial.complete or store.channels.complete):
        return
    table = EffectTable(owner, other_stores=False)
    inner = table.inside(owner)
    if not any(not use.access.optional for use in inner.reads):
        return
    writers = defaultdict(list)
    for use in state(inner.writes):
        writers[use.access.key].append(use)
    declared = {channel.name for channel in store.channels}
    preset = {*store.initial, *(channel.name for channel in store.channels if not channel.reducer.is_unset)}
    keys = sorted(declared | preset | set(writers))
    if len(keys) * len(inner.reads) > _MOST_COMPARISONS:
        keys = []
    if not store.initial.complete:
        for use in state(inner.reads):
            key = use.access.key
            if not (use.access.optional or key in declared or key in preset or key in writers):
                yield UnmetRead(use, "unwritten", [], keys)
        return
    flows: dict[Term, _Flow] = {}
    for term in table.terms[:-1]:
        flows[term] = _whole(term, table, _Flow() if term.store else _inside(term, flows))
    for use, gap in _inside(owner, flows).gaps.items():
        access = use.access
        if access.key in preset:
            continue
        if access.key not in writers:
            if not gap.partly and (inner.writes_known or access.certain):
                yield UnmetRead(use, "unwritten", [], keys)
        elif access.certain and (access.required or not gap.partly):
            yield UnmetRead(use, "skipped" if gap.partly else "early", writers[access.key], keys)


def _whole(term: Term, table: EffectTable, inside: _Flow) -> _Flow:
    own = table.own[term]
    reads = [use for use in state(own.reads) if not use.access.optional]
    # A write that only some runs of a step make counts too: what follows usually tests for it.
    keys = {use.access.key for use in state(own.writes)} | (set() if own.writes_known else {_ANY_KEY})
    first = _Flow({use: _Gap(at_once=True) for use in reads if not use.access.late})
    last = _Flow({use: _Gap() for use in reads if use.access.late})
    return _in_turn([first, inside, _Flow({}, keys, keys), last], delays=False)


def _inside(term: Term, flows: dict[Term, _Flow]) -> _Flow:
    unread = _Flow({}, {_ANY_KEY}, {_ANY_KEY})

    def of(parts: Iterable[Term | None]) -> list[_Flow]:
        return [flows.get(part, unread) if part else _Flow() for part in parts]

    if not parts_known(term):
        return unread
    match term:
        case Graph():
            main = _wired(term, {node.id: flows.get(node, unread) for node in term.nodes}) or unread
        case Chain() | Loop() | Step() | Team(order="round_robin", selector=None):
            main = _in_turn(of(term.parts()))
        case Router():
            routes = [*(route.target for route in term.routes), *([term.default] if term.default else [])]
            main = _in_turn([*of([term.classifier] if term.classifier else []), _one_of(of(routes))])
        case _:
            main = _in_any_order(of(term.parts()), together=isinstance(term, Parallel))
    if term.repeats:
        main = _Flow(
            {use: _repeated(gap, use, main.may) for use, gap in main.gaps.items()}, main.may, main.will
        )
    extras = of([*term.overhead, *(guard.check for guard in term.guards if guard.check)])
    return _in_any_order([main, *extras], together=False) if extras else main


def _repeated(gap: _Gap, use: Use, written: Container[str]) -> _Gap:
    """A pass that goes round the read can write the key for a later one."""
    supplied = use.access.key in written or _ANY_KEY in written
    return gap._replace(partly=True) if gap.avoidable and supplied else gap


def _in_turn(parts: list[_Flow], delays: bool = True) -> _Flow:
    whole = _Flow()
    for place, part in enumerate(parts):
        for use, gap in part.gaps.items():
            if whole.will.isdisjoint((use.access.key, _ANY_KEY)) and _ANY_KEY not in whole.may:
                partly = gap.partly or use.access.key in whole.may
                whole.gaps.setdefault(
                    use, _Gap(partly, gap.at_once and not (place and delays), gap.avoidable)
                )
        whole.may |= part.may
        whole.will |= part.will
    return whole


def _one_of(parts: list[_Flow]) -> _Flow:
    return _Flow(
        {use: gap._replace(avoidable=True) for part in parts for use, gap in part.gaps.items()},
        {key for part in parts for key in part.may},
        set.intersection(*(part.will for part in parts)) if parts else set(),
    )


def _in_any_order(parts: list[_Flow], together: bool) -> _Flow:
    """Any part may be first with its writes, except against a read that starts together with it."""
    writing = Counter(key for part in parts for key in part.may)
    gaps = {
        use: gap if together else gap._replace(avoidable=True)
        for part in parts
        for use, gap in part.gaps.items()
        if (together and gap.at_once)
        or all(writing[key] == (key in part.may) for key in (use.access.key, _ANY_KEY))
    }
    return _Flow(gaps, set(writing), {key for part in parts for key in part.will})


def _wired(graph: Graph, flows: dict[str, _Flow]) -> _Flow | None:
    paths = Paths(graph)
    if not fully_wired(graph) or not paths.names or (paths.cyclic and graph.schedule == "dataflow"):
        return None
    writers: dict[str, int] = defaultdict(int)
    for name, bit in paths.bit.items():
        for key in flows[name].may:
            writers[key] |= bit
    mark = {key: 1 << place for place, key in enumerate(writers)}
    marks = {name: union(mark[key] for key in flows[name].will) for name in paths.names}
    assured, inevitable = paths.assured(marks), paths.inevitable(marks)[0]
    whole = _Flow({}, set(writers), {key for key, bit in mark.items() if inevitable & bit})
    starting = [0] * (max(paths.earliest.values()) + 1)
    for name, step in paths.earliest.items():
        starting[step] |= paths.bit[name]
    started_by = list(accumulate(starting, or_))

    def may_precede(key: str, name: str) -> bool:
        """Whether a writer of the key may run before the node first does."""
        candidates = writers.get(key, 0) & ~paths.bit[name]
        if graph.schedule == "dataflow":
            return bool(candidates & paths.upstream[paths.vertex[name]])
        if graph.schedule == "superstep" and name in paths.latest:
            candidates &= started_by[min(paths.latest[name], len(started_by)) - 1]
        return any(
            place == _MOST_WRITERS
            or not (paths.dominators[paths.vertex[other]] & paths.bit[name] or paths.parted_by([name, other]))
            for place, other in enumerate(paths.members(candidates, _MOST_WRITERS + 1))
        )

    unavoidable = first_steps(graph.edges)
    for name in paths.names:
        for use, gap in flows[name].gaps.items() if not may_precede(_ANY_KEY, name) else ():
            key = use.access.key
            partly = (_repeated(gap, use, writers) if paths.cyclic else gap).partly
            gap = _Gap(partly, avoidable=gap.avoidable or name not in unavoidable)
            if not may_precede(key, name):
                whole.gaps.setdefault(use, gap)
            elif not assured[paths.vertex[name]] & mark[key] and _waits_for(paths, name, writers[key]):
                whole.gaps.setdefault(use, gap._replace(partly=True))
    return whole


def _waits_for(paths: Paths, name: str, writers: int) -> bool:
    """Whether a writer lies on a way to the node. One that only runs beside it is a race, not a gap."""
    return paths.cyclic or bool(writers & paths.upstream[paths.vertex[name]])


def lost_outputs(owner: Term) -> Iterator[tuple[Term, list[Use]]]:
    """The steps that only call a model, and whose writes to the store of `owner` nothing takes up."""
    if not owner.store or not owner.store.results.complete:
        return
    table = EffectTable(owner, other_stores=False)
    inner = table.inside(owner)
    if not inner.reads_known:
        return
    wanted = {*owner.store.results, *(use.access.key for use in inner.reads)}
    pure: set[Term] = set()  # it calls a model and does nothing else
    for term in table.terms:
        parts = list(term.children())
        if isinstance(term, Agent):
            if term.model and term.tools.proven_empty:
                pure.add(term)
        elif parts and pure.issuperset(parts) and not (isinstance(term, Step) and term.opaque):
            pure.add(term)
    settled: set[Term] = set()  # its output has another use, or a finding already covers it
    for term in reversed(table.terms):
        effects, writes = table.of(term), table.own[term].writes
        lost = term in pure and term is not owner and term not in settled and writes and effects.writes_known
        if lost and all(u.access.kind == "state" and u.access.key not in wanted for u in effects.writes):
            yield term, writes
            settled.add(term)
        settled.update(term.children() if term in settled else _used_otherwise(term))


def _used_otherwise(term: Term) -> Iterable[Term]:
    """The parts whose output steers the run or is handed on directly, and those that never run."""
    if term.keeps_history or isinstance(term, Agent) or (isinstance(term, Chain) and term.piped):
        return term.children()
    match term:
        case Parallel(merge="tuple" | "text"):
            return term.branches
        case Router(classifier=Term() as classifier):
            return [classifier]
        case Graph():
            live = running(term) if fully_wired(term) else {}
            deciding = {branch.source for branch in term.branches}
            return [node for node in term.nodes if node.id in deciding or node.id not in live or node.exits]
    return ()
