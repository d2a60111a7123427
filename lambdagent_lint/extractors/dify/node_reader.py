"""What the lowering of one node works with."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...model import Agent, Constraint, Fact, Graph, Model, Node, Span, Value
from ...model.types import Type
from ...sources import nodes
from ...sources.text import Source
from ..fields import Fields
from . import known
from .canvas import Box
from .pool import Outputs, Pool, Use
from .reading import identifier
from .variables import REFERENCE, Selector, Variable, matches_in

NEEDED = Use()
PRINTED = Use("the variable's name is sent in place of its value")
NULLED = Use("the node gets an empty value")

# A branch's handles, each with its label and whether a run that takes it is expected to go on.
Handles = dict[str, tuple[Value[str], bool]]


@dataclass
class NodeReader:
    box: Box
    node: Node
    pool: Pool
    source: Source
    lower_inside: Callable[[Box], Graph]
    outputs: Outputs = field(default_factory=Outputs)
    merges: list[Node] = field(default_factory=list)  # one for each group of an aggregator
    handles: Handles | None = None  # None unless the node is a branch

    @property
    def data(self) -> Fields:
        return self.box.data

    @property
    def facts(self) -> list[Fact]:
        return self.pool.facts

    def gives(self, types: Mapping[str, Type], *, open: bool = False) -> None:
        self.outputs.variables |= {name: Variable(kind) for name, kind in types.items()}
        self.outputs.open |= open

    def calls(self, model: Model, span: Span | None = None) -> Agent:
        """Give the node a model call."""
        agent = Agent(
            name=self.box.name,
            framework=known.FRAMEWORK,
            span=span or self.box.span,
            noun="node",
            model=model,
        )
        self.node.body = agent
        return agent

    def read(self, fields: Fields, key: str, use: Use = NEEDED) -> Variable:
        """Read the variable that the selector under a key names."""
        if selector := self.selector(fields.node(key)):
            return self.take(selector, use)
        self.kinds(fields, {key: list})
        parts = fields.items(key)
        if use.required and key in fields and parts.complete and len(parts) < 2:
            self.require(False, fields.site(key), f"has no variable in `{key}`", "pick a node and a variable")
        return Variable()

    def read_text(self, text: nodes.Node | None, use: Use = PRINTED) -> None:
        """Read each `{{#node.name#}}` in a text."""
        for match, span in matches_in(self.source, text, REFERENCE):
            self.take(Selector(tuple(match[1].split(".")), span), use)

    def take(self, selector: Selector, use: Use) -> Variable:
        return self.pool.read(self.box, self.node, selector, use)

    def selector(self, node: nodes.Node | None) -> Selector | None:
        if not isinstance(node, nodes.Seq):
            return None
        parts = tuple(map(identifier, node.items))
        for item, part in zip(node.items, parts, strict=True):
            if part and nodes.text_of(item) is None:
                demand = f"needs a string for `{part}` in a selector"
                self.require(False, item.span, demand, "put it in quotes", known.NOT_LOADED)
        return Selector(parts, node.span) if len(parts) > 1 and all(parts) else None

    def choices(self, fields: Fields, allowed: Mapping[str, Collection[object]]) -> None:
        for key, values in allowed.items():
            if isinstance(fields.node(key), nodes.Scalar):
                self.facts.append(fields.choice(key, values, consequence=known.NOT_LOADED))

    def kinds(self, fields: Fields, expected: Mapping[str, type | tuple[type, ...]], **effect: Any) -> None:
        self.facts.extend(fields.kinds(expected, consequence=known.NOT_LOADED, **effect))

    def require(
        self, holds: bool, at: Span, demand: str, remedy: str, consequence: str = known.NODE_FAILS
    ) -> None:
        self.facts.append(
            Constraint(
                owner=self.box.title,
                holds=holds,
                at=at,
                demand=demand,
                consequence=consequence,
                remedy=remedy,
            )
        )
