"""Terms wired by edges. A graph holds only the topology; names that lead nowhere are `Reference` facts."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from .parts import Bound
from .terms import Step, Term
from .values import Items, Span, Value, default

START = "__start__"
END = "__end__"


@dataclass(kw_only=True, eq=False)
class Node(Step):
    """A step of a graph. Its `exits` are its ways to end or suspend the whole run, such as an interrupt.

    It uses the graph's store by its own accesses, and by those in its body that have no nearer store.
    """

    id: str  # what edges call it; `name` is what the user calls it
    deferred: bool = False  # it waits until nothing else is left to run
    keeps_first_of: tuple[str, ...] = ()  # a merge that keeps one result of these nodes


@dataclass(slots=True)
class Edge:
    """Always taken, once all of its sources have run."""

    sources: tuple[str, ...]
    target: str
    span: Span


_ONCE: Value[int] = default(1)


@dataclass(slots=True)
class Target:
    node: str
    copies: Value[int] = _ONCE  # a fan-out starts this many at once
    private_input: bool = False  # it is handed its own input in place of the state, and each copy runs


@dataclass(slots=True)
class Outcome:
    """One decision of a branch. Its targets start together; with none, that path ends."""

    label: str
    span: Span
    targets: tuple[Target, ...] = ()
    at_most: Bound | None = None  # a counter lets a run take the outcomes that share it this often


@dataclass(slots=True)
class Branch:
    """After `source`, exactly one outcome is taken. Incomplete `outcomes` may lead to any node."""

    source: str
    name: str
    span: Span
    outcomes: Items[Outcome]
    proven: bool = True  # False where the outcomes come from a map and the deciding code was not read


@dataclass(kw_only=True, eq=False)
class Graph(Term):
    """Nodes, entered by the edges and branches that leave START.

    | schedule | a node runs |
    |---|---|
    | superstep | in the step after it is triggered, once however many triggers; writes land between steps |
    | dataflow | once, when every incoming edge is taken or skipped and one was taken |
    | event | as soon as it is triggered, once for each trigger |
    """

    kind: ClassVar[str] = "graph"

    nodes: Items[Node] = field(default_factory=Items)
    edges: Items[Edge] = field(default_factory=Items)
    branches: Items[Branch] = field(default_factory=Items)
    schedule: Literal["superstep", "dataflow", "event"] = "superstep"
    # What the framework does with a cycle of plain edges: runs it, ends it after one pass, or refuses
    # every cycle (which the extractor records as a constraint).
    plain_cycles: Literal["run", "once", "refused"] = "run"
    plain_cycle_raises: bool = False  # it refuses a cycle of plain edges, and runs one with a branch
    unreachable_raises: bool = False

    @property
    def complete(self) -> bool:
        """Whether all nodes and wires were read. A branch's own outcomes may still be unknown."""
        return self.nodes.complete and self.edges.complete and self.branches.complete

    def parts(self) -> Iterator[Term]:
        return iter(self.nodes)
