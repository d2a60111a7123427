"""Counters in a graph's state that bound a cycle: one step adds to a key, and a decision tests it."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

from ...analysis.graphs import reachable, reverse, successors
from ...model import START, Bound, Graph, Outcome, Span, unknown, written
from ...sources.nodes import Node, Scalar, Seq
from ...sources.python import Call, OneOf, Op, Part, Path, options_of, root_of

_OPPOSITE = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_TALLY = "a count"
_DEEPEST = 8  # a property may be defined by itself
_MOST_WORK = 50_000  # nodes visited; past it, counters are taken as unknown


class Change(NamedTuple):
    """What one way through a step gives a key."""

    value: Node
    adds: bool = False  # the value is added to the old one, as by a reducer


Changes = Mapping[str, Change] | None  # those of one way through a step; None where they are not known
_Gains = Mapping[str, list[int | None]]


class Decision(NamedTuple):
    """An outcome, and what has to be so for a run to take it."""

    source: str
    outcome: Outcome
    conditions: Path
    # For a step that decides while it runs, and so tests the old state: the changes that go with it.
    changes: Mapping[str, Change] | None = None


class _Reading(NamedTuple):
    """The value of a key, or its length, plus `offset`."""

    key: str
    is_length: bool = False
    offset: int = 0
    fallback: Node | None = None  # what stands in while the key has no value


class _Test(NamedTuple):
    reading: _Reading
    operator: str
    limit: Node
    span: Span


def key_read(node: Node, is_state: Callable[[Node], bool]) -> str | None:
    """The `k` of `state["k"]`, `state.k` or `state.get("k")`."""
    if isinstance(node, Call) and node.method == "get" and node.receiver and is_state(node.receiver):
        name = getattr(node.argument(0), "value", None)
    else:
        name = node.name if isinstance(node, Part) and is_state(node.base) else None
    return name if isinstance(name, str) else None


def _whole(node: Node | None) -> int | None:
    return node.value if isinstance(node, Scalar) and type(node.value) is int else None


@dataclass
class Counters:
    """The counters of one graph whose nodes and wires are all in place."""

    graph: Graph
    is_state: Callable[[Node], bool]
    changes: Mapping[str, Sequence[Changes]]  # by node id, for each way through the node
    first_values: Callable[[str], Sequence[Node]]  # what a key may hold when a run starts, as far as is seen
    spell_out: Callable[[Node], Node] = lambda value: value  # gives the code of a property of the state
    _bounds: dict[object, Bound] = field(default_factory=dict)
    _measured: dict[str, tuple[_Gains, int]] = field(default_factory=dict)
    _work: int = 0

    def bound(self, decisions: Sequence[Decision]) -> None:
        """Set `at_most` on each outcome that a counter limits, or may."""
        for decision in decisions:
            tests = (t for c in decision.conditions if c.kind == "if" for t in self._tests(c.test, c.holds))
            found = [bound for test in tests if (bound := self._bound(decision, test))]
            if found:
                best = min(found, key=lambda b: (b.limit.is_unknown, b.allows(b.limit.value or 0)))
                same = (decision.source, best.setting, best.limit, best.offset, best.divisor)
                if not decision.outcome.at_most or decision.outcome.at_most.limit.is_unknown:
                    decision.outcome.at_most = self._bounds.setdefault(same, best)

    @cached_property
    def _links(self) -> dict[str, list[str]]:
        return successors(self.graph)

    def _tests(self, test: Node, holds: bool, depth: int = 0) -> Iterator[_Test]:
        """The comparisons that are surely true where a condition is."""
        if depth > _DEEPEST or not isinstance(test := self.spell_out(test), Op):
            return
        if test.operator in ("not", "bool"):
            yield from self._tests(test.operands[0], holds == (test.operator == "bool"), depth + 1)
        elif test.operator == ("and" if holds else "or"):
            yield from (
                found for operand in test.operands for found in self._tests(operand, holds, depth + 1)
            )
        elif test.operator in _OPPOSITE:
            operator, (left, right) = test.operator if holds else _OPPOSITE[test.operator], test.operands
            left, right = self.spell_out(left), self.spell_out(right)
            for counter, sign, limit in ((left, operator, right), (right, _MIRRORED[operator], left)):
                if sign != "==" and (reading := self._reading(counter)):
                    yield _Test(reading, sign, limit, test.span)
                elif sign in ("<", "<=") and self._is_tally(counter):
                    yield _Test(_Reading(_TALLY), sign, limit, test.span)

    def _is_tally(self, node: Node) -> bool:
        """Whether a value looks like a count that is kept in some way that we do not follow."""
        if isinstance(node, Op):
            return node.operator == "+" or (node.operator == "len" and isinstance(node.operands[0], Seq))
        if isinstance(node, Call):
            return node.name == "builtins.sum" or node.method == "count"
        return type(node) in (Node, OneOf) or self.is_state(root_of(node))

    def _reading(self, node: Node) -> _Reading | None:
        if key := key_read(node, self.is_state):
            return _Reading(key, fallback=node.argument(1) if isinstance(node, Call) else None)
        if isinstance(node, Call) and node.name == "builtins.int" and node.args.items:
            return self._reading(node.args.items[0])
        if not isinstance(node, Op):
            return None
        first, last = node.operands[0], node.operands[-1]
        if node.operator == "+" and isinstance(first, Scalar):
            first, last = last, first
        if not (inner := self._reading(first)):
            return None
        if node.operator == "len":
            return inner._replace(is_length=True)
        if node.operator == "or":
            return inner._replace(fallback=last)
        if node.operator in ("+", "-") and (number := _whole(last)) is not None:
            return inner._replace(offset=inner.offset + (number if node.operator == "+" else -number))
        return None

    def _gain(self, changes: Changes, key: str) -> int | None:
        """The least that a way through a step moves a counter by; None if it does not just move it."""
        if changes is None or not (change := changes.get(key)):
            return None if changes is None else 0
        gains = []
        for value in options_of(change.value):
            reading = self._reading(value)
            if change.adds:
                gain = len(value.items) if isinstance(value, Seq) and value.complete else _whole(value)
            else:
                gain = reading.offset if reading and reading[:2] == (key, False) else None
            if gain is None:
                return None
            gains.append(gain)
        return None if min(gains) < 0 < max(gains) else min(gains, key=abs)

    def _gains(self, key: str) -> tuple[_Gains, int]:
        """The gain of each way through each step, and the first one that moves the counter, or 0."""
        if key not in self._measured:
            gains = {name: [self._gain(way, key) for way in ways] for name, ways in self.changes.items()}
            self._measured[key] = gains, next((gain for each in gains.values() for gain in each if gain), 0)
        return self._measured[key]

    def _bound(self, decision: Decision, test: _Test) -> Bound | None:
        counter, source = test.reading, decision.source
        gains, moves = self._gains(counter.key)
        sign = -1 if moves < 0 else 1
        if source not in gains or test.operator in (("<", "<=") if sign < 0 else (">", ">=")):
            return None
        targets = [target.node for target in decision.outcome.targets if target.node in gains]
        self._work += len(self._links)
        doubt = Bound(counter.key, unknown(test.span, "the counter could not be followed"), least=None)
        if self._work > _MOST_WORK:
            return doubt if moves else None
        after = reachable(self._links, targets)
        if source not in after:
            return None
        if not moves:
            ways = (way for name in after for way in self.changes.get(name, ()))
            counts = counter.key == _TALLY or any(self._may_count(way, counter) for way in ways)
            return doubt if counts else None
        if any(gain is None or gain * sign < 0 for name in after for gain in gains.get(name, ())):
            return doubt  # the cycle may set it back
        least = {name: min((abs(gain or 0) for gain in each), default=0) for name, each in gains.items()}
        own = (
            least[source] if decision.changes is None else abs(self._gain(decision.changes, counter.key) or 0)
        )
        step = self._gain_each_time(targets, source, own, least)
        starts = self._starts(counter, gains, after, sign)
        limit = self._constant(test.limit, sign)
        if not step or not starts or limit is None:
            return doubt
        start = min(starts, key=lambda value: sign * value.value)
        # What is counted before a step that sets the counter does not last.
        is_set = any(None in each for each in gains.values())
        before = self._least_gain(
            [START], source, {n: g for n, g in least.items() if n in after or not is_set}
        )
        first = start.value + counter.offset + sign * (before + (own if decision.changes is None else 0))
        room = sign * (limit.value - first) + (test.operator in ("<=", ">="))
        most = sum(max((abs(gain or 0) for gain in each), default=0) for each in gains.values())
        if test.operator == "!=" and (room < 0 or most != 1):
            return doubt  # it may step over the limit
        shown = limit if sign > 0 else start
        setting = written(shown.value, shown.span, shown.literal)
        name = f"len({counter.key})" if counter.is_length else counter.key
        return Bound(name, setting, offset=room - shown.value, divisor=step, least=None)

    def _may_count(self, changes: Changes, counter: _Reading) -> bool:
        """Whether a change that we could not measure may add to the counter."""
        if changes is None or not (change := changes.get(counter.key)):
            return changes is None
        value = change.value
        grows = isinstance(value, Seq) if counter.is_length else isinstance(value, OneOf)
        return change.adds or grows or (isinstance(value, Op) and value.operator in ("+", "-"))

    def _starts(self, counter: _Reading, gains: _Gains, after: Collection[str], sign: int) -> list[Scalar]:
        """What the counter may start from; nothing if that is unknown. One that rises starts at 0 or more."""
        zero = Scalar(0, self.graph.span)
        given = [*self.first_values(counter.key)]
        for name, each in gains.items():
            for way, gain in zip(self.changes[name], each, strict=True) if name not in after else ():
                if gain is None or gain * sign < 0:
                    given.append(way[counter.key].value if way and gain is None else Node(zero.span))
        starts = []
        for value in given or [counter.fallback or Node(zero.span)]:
            if isinstance(value, Seq) and value.complete and counter.is_length:
                value = Scalar(len(value.items), value.span)
            if not isinstance(value, Scalar) or _whole(value) is None:
                if sign < 0:
                    return []
                value = zero
            starts.append(value)
        if sign > 0 and not self.first_values(counter.key) and all(start.value > 0 for start in starts):
            starts += [] if self._always_set(gains, after) or not given else [zero]
        return list({start.value: start for start in starts}.values())

    def _always_set(self, gains: _Gains, after: Collection[str]) -> bool:
        """Whether every run passes a step that sets the counter before it gets to the cycle."""
        links = {
            name: targets for name, targets in self._links.items() if set(gains.get(name, [0])) != {None}
        }
        return not any(name in after for name in reachable(links, [START]))

    def _constant(self, limit: Node, sign: int) -> Scalar | None:
        """A limit's widest value. One that is kept in the state counts if no step changes it."""
        values: Sequence[Node] = options_of(limit)
        if (reading := self._reading(limit)) and not reading.is_length and not reading.offset:
            if any(way is None or reading.key in way for ways in self.changes.values() for way in ways):
                return None
            values = self.first_values(reading.key) or [reading.fallback or limit]
        numbers = [value for value in values if isinstance(value, Scalar) and _whole(value) is not None]
        return max(numbers, key=lambda value: sign * value.value) if len(numbers) == len(values) else None

    def _gain_each_time(self, targets: list[str], source: str, own: int, least: Mapping[str, int]) -> int:
        """The least that the counter moves between two decisions."""
        sources = reverse(self._links)
        if not self._forks(reachable(sources, [source])):
            return own + self._least_gain(targets, source, least)
        if own:
            return own
        # Several paths are under way at once, so each decision needs a counting step of its own before it.
        uncounted = {name: [] if least.get(name) else earlier for name, earlier in sources.items()}
        depth = reachable(uncounted, [source])
        level = all(depth[s] == depth[name] + 1 for name in depth for s in uncounted[name])
        return min((least[name] for name in depth if least.get(name)), default=0) if level else 0

    def _forks(self, nodes: Collection[str]) -> bool:
        """Whether a step can start two of these nodes at once."""
        started = Counter(source for e in self.graph.edges for source in e.sources if e.target in nodes)
        for branch in self.graph.branches:
            widths = (sum(t.copies.value or 2 for t in o.targets if t.node in nodes) for o in branch.outcomes)
            started[branch.source] += max(widths, default=0)
        return any(count > 1 for count in started.values())

    def _least_gain(self, starts: list[str], end: str, least: Mapping[str, int]) -> int:
        """The least that the steps on a path from one of `starts` count, before it gets to `end`."""
        queue, seen = sorted((0, name) for name in starts), set()
        while queue:
            gain, name = heappop(queue)
            if name == end:
                return gain
            if name not in seen:
                seen.add(name)
                for target in self._links[name]:
                    heappush(queue, (gain + least.get(name, 0), target))
        return 0
