"""What a builder holds when it is compiled, whether read from source or from a running graph."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...model import Edge, Fact, Guard, Items, Span, Term, Value
from ...sources.nodes import Node
from ..code import Call
from .schemas import Schema

if TYPE_CHECKING:
    from .graphs import Lowered

FRAMEWORK = "langgraph"


@dataclass
class Routes:
    """A router's labels and the node that each leads to."""

    targets: dict[object, Value[str]]
    span: Span
    complete: bool = True

    @property
    def misspells_end(self) -> bool:
        """Whether it lists the string "END", a fault that is reported where it is written."""
        return "END" in self.targets and self.targets["END"].value == "END"


@dataclass
class NodePlan:
    name: str
    span: Span
    action: Node
    at: Call | None = None  # the call that adds it
    view: Schema | None = None  # the keys that it is given, if not the graph's
    deferred: bool = False
    guards: list[Guard] = field(default_factory=list)
    destinations: Routes | None = None  # where it says that its `goto` leads
    handler: Node | None = None


@dataclass
class RouterPlan:
    source: str
    name: str
    span: Span
    function: Node
    routes: Routes | None
    at: Call | None = None
    view: Schema | None = None


@dataclass
class Blueprint:
    name: str
    span: Span
    state: Schema
    input: Schema
    output: Schema
    nodes: Items[NodePlan] = field(default_factory=Items)
    edges: Items[Edge] = field(default_factory=Items)
    routers: Items[RouterPlan] = field(default_factory=Items)
    names: Items[str] = field(default_factory=Items)  # every node that may be there
    pauses: Items[str] = field(default_factory=Items)  # the nodes of `interrupt_before` and `interrupt_after`
    remembers: bool = False  # a checkpointer may bring the state of an earlier run
    streamed: bool = True  # a caller may see each update, and not only the output
    fills_gaps: bool = False  # its release may give None for a key with no value
    facts: list[Fact] = field(default_factory=list)

    @property
    def schemas(self) -> list[Schema]:
        views = [*(node.view for node in self.nodes), *(router.view for router in self.routers)]
        return list(dict.fromkeys([self.state, self.input, self.output, *filter(None, views)]))


@dataclass(eq=False)
class Built(Node):
    """A node's action that is a term already, as the parts of a running graph are."""

    span: Span
    term: Term | None
    writes: tuple[str, ...] | None = None  # None where they are not known
    may_command: bool = False  # it may also return a `Command`
    subgraph: "Lowered | None" = None
