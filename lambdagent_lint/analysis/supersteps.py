"""Which nodes of a superstep graph run together, found by playing its runs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from ..model import START, Graph, Outcome

_MOST_COMBINATIONS = 64


class Task(NamedTuple):
    copies: int  # 2 stands for any more than one
    decisions: int  # a mask of the outcomes that led to it
    guesses: int  # those of them that a run is not proven to take at that point


class _Step(NamedTuple):
    tasks: dict[str, Task]
    arrived: frozenset[tuple[int, str]]  # the sources that each join has seen
    deferred: dict[str, Task]


_Choice = tuple[Outcome, Task]


def surely_together(a: Task, b: Task) -> bool:
    """False where it takes two decisions to agree: both may hang on one condition that we cannot see."""
    nested = a.decisions & b.decisions in (a.decisions, b.decisions)
    return nested and a.guesses == b.guesses


def supersteps(graph: Graph) -> Iterator[dict[str, Task]]:
    """Supersteps that a run can have. All of them, unless that takes more than linear work."""
    player = _Player(graph)
    budget = 20_000 + 20 * (len(graph.nodes) + len(graph.edges) + player.outcome_count)
    queue = [_Step({START: Task(1, 0, 0)}, frozenset(), {})]
    seen: set[object] = set()
    for step in queue:
        options = player.options(step)
        work = len(step.arrived) + len(step.deferred) + sum(1 + len(player.edges[n]) for n in step.tasks)
        budget -= sum(map(len, options))
        for choices in _combinations(options):
            budget -= work + sum(1 + len(outcome.targets) for outcome, _ in choices)
            if budget < 0:
                return
            after = player.advance(step, choices)
            active = frozenset((name, task.copies) for name, task in after.tasks.items())
            if after.tasks and (key := (active, after.arrived, frozenset(after.deferred))) not in seen:
                seen.add(key)
                queue.append(after)
                yield after.tasks


def _combinations(options: list[list[_Choice]]) -> Iterator[Sequence[_Choice]]:
    """Every way to choose; where those are too many, enough for any two nearby choices to meet once."""
    open_ = [choices for choices in options if len(choices) > 1]
    if len(open_) < 2 or prod(map(len, open_[:8])) <= _MOST_COMBINATIONS:
        yield from product(*options)
        return
    widest = range(max(map(len, options)))
    yield from ([choices[pick % len(choices)] for choices in options] for pick in widest)
    bits = range((min(len(options), _MOST_COMBINATIONS) - 1).bit_length())
    for bit, first, second in product(bits, widest, widest):
        if first != second:
            yield [c[(first if place >> bit & 1 else second) % len(c)] for place, c in enumerate(options)]


class _Player:
    def __init__(self, graph: Graph) -> None:
        self.nodes = {node.id: node for node in graph.nodes}
        self.joins = [(frozenset(edge.sources), edge.target) for edge in graph.edges]
        self.edges: dict[str, list[int]] = defaultdict(list)
        for index, (sources, target) in enumerate(self.joins):
            for source in sources if target in self.nodes else ():
                self.edges[source].append(index)
        self.branches: dict[str, list[list[_Choice]]] = defaultdict(list)
        self.outcome_count = 0
        for branch in graph.branches:
            sure = branch.proven and not any(outcome.at_most for outcome in branch.outcomes)
            decides = len(branch.outcomes) > 1 or not branch.outcomes.complete
            choices = []
            for outcome in branch.outcomes:
                bit = decides << self.outcome_count
                choices.append((outcome, Task(1, bit, 0 if sure else bit)))
                self.outcome_count += 1
            if choices:
                self.branches[branch.source].append(choices)

    def options(self, step: _Step) -> list[list[_Choice]]:
        """For each decision that this step makes, its outcomes. Each copy of a node decides for itself."""
        return [
            [(outcome, _both(task, taken)) for outcome, taken in choices]
            for name, task in step.tasks.items()
            for choices in self.branches[name] * task.copies
        ]

    def advance(self, step: _Step, choices: Sequence[_Choice]) -> _Step:
        triggered: dict[str, Task] = {}
        deferred = dict(step.deferred)

        def trigger(name: str, cause: Task) -> None:
            waiting = deferred if self.nodes[name].deferred else triggered
            if name not in waiting or cause.decisions.bit_count() < waiting[name].decisions.bit_count():
                waiting[name] = cause._replace(copies=1)

        arrived: dict[int, set[str]] = defaultdict(set)
        for index, source in step.arrived:
            arrived[index].add(source)
        causes: dict[int, Task] = {}
        for name, task in step.tasks.items():
            for index in self.edges[name]:
                arrived[index].add(name)
                causes[index] = _both(causes[index], task) if index in causes else task
        for index, cause in causes.items():
            sources, target = self.joins[index]
            if len(arrived[index]) == len(sources):
                trigger(target, cause)
        sent: list[tuple[str, Task]] = []
        for outcome, cause in choices:
            for to in outcome.targets:
                copies = 2 if to.copies.value is None else to.copies.value
                if to.node in self.nodes and copies > 0:
                    if to.private_input or copies > 1:
                        sent.append((to.node, cause._replace(copies=min(copies, 2))))
                    else:
                        trigger(to.node, cause)
        if not triggered:  # deferred nodes do not wait for the copies of a fan-out
            triggered, deferred = deferred, {}
        seen = frozenset(
            (index, source)
            for index, sources in arrived.items()
            if len(sources) < len(self.joins[index][0]) or self.joins[index][1] in deferred
            for source in sources
        )
        for name, task in sent:
            triggered[name] = _both(triggered[name], task)._replace(copies=2) if name in triggered else task
        return _Step(triggered, seen, deferred)


def _both(a: Task, b: Task) -> Task:
    return Task(1, a.decisions | b.decisions, a.guesses | b.guesses)
