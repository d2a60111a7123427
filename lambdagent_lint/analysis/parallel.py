"""Steps that can run at the same time, and what they would fight over."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..model import Channel, Graph, Loop, Parallel, Span, Store, Term
from ..suggest import listing
from .effects import Effects, EffectTable, Use
from .paths import Paths
from .supersteps import Task, supersteps, surely_together

__all__ = ["Conflict", "check_store_independence"]

_MOST_RIVALS = 12  # how many other users of a key one step is compared with
_ALONE = Task(1, 0, 0)

Kind = Literal["write-write", "read-write", "executor", "merge"]


@dataclass(frozen=True)
class Conflict:
    """Two steps that can overlap, or two copies of one. `agent_b` is the reader, if one of them reads."""

    agent_a: str
    agent_b: str
    shared_keys: tuple[str, ...]
    kind: Kind
    risk: str
    fix: str
    raises: bool  # the framework is proven to fail the run when they meet
    at: Span
    related: tuple[tuple[Span, str], ...]


class _Clash(NamedTuple):
    writer: Use
    other: Use
    kind: Kind
    sure: bool = True  # the two are proven to meet in some run


class _Scope:
    """A store, as the steps under it see it."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.channels: dict[str, Channel] = {channel.name: channel for channel in store.channels}

    def contested(self, uses: Iterable[Use]) -> Iterator[tuple[tuple[str, str], Use]]:
        """The uses that an overlap can spoil, each with the identity of what it uses."""
        for use in uses:
            channel = self.channels.get(use.access.key)
            unmerged = channel.reducer.is_unset if channel else not self.store.clash_raises
            if unmerged or use.access.kind != "state":
                yield (use.access.kind, use.access.key), use


def check_store_independence(term: Term) -> list[Conflict]:
    """The conflicts in `term` and in every term under it. Of many writers, each is paired with one other."""
    table = EffectTable(term)
    scopes = {term: _Scope(Store())}
    conflicts: list[Conflict] = []
    for part in reversed(table.terms):
        scope = _Scope(part.store) if part.store else scopes[part]
        for child in part.children():
            scopes.setdefault(child, scope)
        conflicts += _described(_clashes(part, table, scope), scope)
        if isinstance(part, Graph):
            conflicts += _lossy_merges(part)
    return sorted(dict.fromkeys(conflicts), key=lambda conflict: (conflict.at, conflict.agent_a))


def _clashes(term: Term, table: EffectTable, scope: _Scope) -> Iterator[_Clash]:
    if isinstance(term, Parallel):
        yield from _among([(table.of(branch), _ALONE) for branch in term.branches], scope)
    elif isinstance(term, Loop) and term.concurrent and all(b.limit.value != 1 for b in term.bounds):
        yield from _among([(table.of(term.body), _ALONE._replace(copies=2))], scope)
    elif isinstance(term, Graph) and term.edges.complete and term.branches.complete:
        effects = {node.id: table.of(node) for node in term.nodes}
        if not any(any(scope.contested(one.writes)) for one in effects.values()):
            return
        if term.schedule != "superstep":
            yield from _unordered(term, effects, scope)
            return
        budget = 20_000 + 20 * sum(len(one.reads) + len(one.writes) for one in effects.values())
        for tasks in supersteps(term):
            if len(tasks) > 1 or any(task.copies > 1 for task in tasks.values()):
                yield from _among([(effects[name], task) for name, task in tasks.items()], scope)
                budget -= sum(len(effects[name].reads) + len(effects[name].writes) for name in tasks)
                if budget < 0:
                    return


def _among(group: list[tuple[Effects, Task]], scope: _Scope) -> Iterator[_Clash]:
    """The clashes of steps that all run together."""
    writers: dict[tuple[str, str], dict[int, Use]] = defaultdict(dict)
    for place, (effects, _) in enumerate(group):
        for key, use in scope.contested(effects.writes):
            if place not in writers[key] or use.access.certain > writers[key][place].access.certain:
                writers[key][place] = use
    leader = {}
    for key, uses in writers.items():
        first = min(uses, key=lambda p: (not uses[p].access.certain, group[p][1].decisions.bit_count()))
        leader[key] = first
        for place, use in uses.items():
            if group[place][1].copies > 1:
                yield _Clash(use, use, "write-write")
            if place != first:
                pair = sorted([uses[first], use], key=lambda one: one.access.span)
                sure = surely_together(group[first][1], group[place][1])
                yield _Clash(pair[0], pair[1], "write-write", sure)
    for place, (effects, _) in enumerate(group):
        for key, use in scope.contested(effects.reads):
            if key in writers and place not in writers[key]:
                yield _Clash(writers[key][leader[key]], use, "read-write")


def _unordered(graph: Graph, effects: dict[str, Effects], scope: _Scope) -> Iterator[_Clash]:
    """With no supersteps, two nodes overlap if one run has both and neither waits for the other."""
    paths = Paths(graph)
    if paths.cyclic and graph.schedule == "dataflow":
        return
    writes = {name: dict(scope.contested(effects[name].writes)) for name in paths.names}
    writers: dict[tuple[str, str], int] = defaultdict(int)
    for name, uses in writes.items():
        for key in uses:
            writers[key] |= paths.bit[name]
    for name, bit in paths.bit.items():
        vertex = paths.vertex[name]
        beside = ~(paths.upstream[vertex] | paths.downstream[vertex] | bit)
        reads = [(key, use) for key, use in scope.contested(effects[name].reads) if key not in writes[name]]
        for key, use in [*writes[name].items(), *reads]:
            rivals = paths.members(writers.get(key, 0) & beside, _MOST_RIVALS)
            if rival := next((other for other in rivals if paths.in_one_run(name, other)), None):
                if key in writes[name]:
                    pair = sorted([writes[rival][key], use], key=lambda one: (one.access.span, one.term.name))
                    yield _Clash(pair[0], pair[1], "write-write")
                else:
                    yield _Clash(writes[rival][key], use, "read-write")
    for branch in graph.branches:
        for target in (t for outcome in branch.outcomes for t in outcome.targets if t.node in writes):
            if target.copies.value is None or target.copies.value > 1:
                yield from (_Clash(use, use, "write-write") for use in writes[target.node].values())


def _described(clashes: Iterable[_Clash], scope: _Scope) -> Iterator[Conflict]:
    sure: dict[tuple[Use, Use, Kind], bool] = defaultdict(bool)
    for clash in clashes:
        sure[clash.writer, clash.other, clash.kind] |= clash.sure
    pairs: dict[tuple[Term, Term, Kind, str, bool], list[tuple[Use, Use]]] = defaultdict(list)
    for (writer, other, kind), meets in sure.items():
        what: str = writer.access.kind
        fatal = what == "executor" or (what == "state" and kind == "write-write" and scope.store.clash_raises)
        raises = fatal and meets and writer.access.certain and other.access.certain
        pairs[writer.term, other.term, "executor" if what == "executor" else kind, what, raises].append(
            (writer, other)
        )
    for (a, b, kind, what, raises), uses in pairs.items():
        if not raises and (a, b, kind, what, True) in pairs:
            continue  # the two already fail the run
        names = tuple(dict.fromkeys(writer.name for writer, _ in uses))
        writer, other = uses[0]
        risk, fix = _wording(a, b, kind, listing(names), what == "state" and scope.store.clash_raises, raises)
        related = [(writer.access.span, f"`{a.name}` {'uses' if kind == 'executor' else 'writes'} it here")]
        if (
            what == "state"
            and (channel := scope.channels.get(writer.access.key))
            and scope.store.clash_raises
        ):
            related.append((channel.span, "declared with no reducer"))
        yield Conflict(a.name, b.name, names, kind, risk, fix, raises, other.access.span, tuple(related))


def _wording(a: Term, b: Term, kind: Kind, keys: str, has_reducers: bool, raises: bool) -> tuple[str, str]:
    both = f"copies of {a.title}" if a is b else f"{a.title} and {b.title}"
    overlap = f"{both} can run at the same time and {'all' if a is b else 'both'}"
    in_turn = "run them one at a time" if a is b else "run one after the other"
    if kind == "read-write":
        them = "them" if "` and " in keys else "it"
        return (
            f"{b.title} reads {keys} while {a.title} writes {them}, so it can miss the new value",
            f"run `{b.name}` after `{a.name}`",
        )
    fails = "the run fails" if raises else "the run may fail"
    if kind == "executor":
        return (
            f"{overlap} use {keys}, which does one job at a time, so {fails}",
            f"give each its own, or {in_turn}",
        )
    if has_reducers:
        return f"{overlap} write {keys} with no reducer, so {fails}", f"give {keys} a reducer, or {in_turn}"
    return (
        f"{overlap} write {keys}, so one result can overwrite the other",
        f"let each write to a place of its own and merge the results afterwards, or {in_turn}",
    )


def _lossy_merges(graph: Graph) -> Iterator[Conflict]:
    merges = [node for node in graph.nodes if len(node.keeps_first_of) > 1]
    if not merges or not graph.complete:
        return
    paths = Paths(graph)
    nodes = {node.id: node for node in graph.nodes}
    assured = paths.assured(paths.bit)
    for merge in merges if not paths.cyclic else ():
        preferred = 0
        for name in (name for name in merge.keeps_first_of if name in paths.bit and merge.id in paths.bit):
            vertex = paths.vertex[name]
            beside = assured[vertex] & ~(paths.upstream[vertex] | paths.downstream[vertex] | paths.bit[name])
            if winner := next(paths.members(preferred & beside, 1), None):
                kept, lost = nodes[winner], nodes[name]
                yield Conflict(
                    kept.name,
                    lost.name,
                    (merge.name,),
                    "merge",
                    f"{merge.title} keeps only the first result, and {kept.title} runs whenever "
                    f"{lost.title} does, so the result of `{lost.name}` is always dropped",
                    "combine the results in a step that reads both; this merge is for branches that exclude "
                    "each other",
                    False,
                    merge.span,
                    ((kept.span, "this result is kept"), (lost.span, "this one is dropped")),
                )
                break
            preferred |= paths.bit[name]
