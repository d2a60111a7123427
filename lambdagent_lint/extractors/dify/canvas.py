"""The nodes and edges of a workflow as they are drawn, sorted into the scopes that containers make."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...model import Constraint, Fact, Items, Namespace, Reference, Span, Value, written
from ...sources.nodes import Map, Scalar
from ..fields import Fields
from . import known
from .reading import entries, identifier, text

ROOT = ""  # the scope of the nodes that are in no container
_BRANCHING = ("if-else", "question-classifier", "human-input")


@dataclass(eq=False)
class Box:
    """A node as it is drawn."""

    id: str
    type: str
    name: str
    frame: Fields  # the mapping around `data`
    data: Fields
    scope: str = ROOT
    wires: list["Wire"] = field(default_factory=list)  # those that leave it

    @property
    def span(self) -> Span:
        return self.data.site("title") if text(self.data, "title") else self.frame.site("id")

    @property
    def title(self) -> str:
        return self.data.owner

    @property
    def has_fail_branch(self) -> bool:
        return text(self.data, "error_strategy") == "fail-branch"


@dataclass(eq=False)
class Wire:
    handle: str
    target: Box
    fields: Fields


class Canvas:
    """What the engine checks as it loads the graph goes to `facts`."""

    def __init__(self, graph: Fields, facts: list[Fact]) -> None:
        self.facts = facts
        self.boxes: dict[str, Box] = {}
        self.scopes: dict[str, list[Box]] = defaultdict(list)
        self.damaged: set[str] = set()  # the scopes with a wire that is left out
        self.span = graph.key_span("nodes")
        facts += graph.kinds({"nodes": list, "edges": list}, consequence=known.NOT_LOADED)
        self.complete = self._all_mappings(graph, "nodes") & self._all_mappings(graph, "edges")
        self._read_nodes(graph)
        self.ids = Items(self.boxes, self.complete, self.span)
        for box in self.boxes.values():
            box.scope = self._scope_of(box)
            self.scopes[box.scope].append(box)
        self._read_edges(graph)

    def enclosing(self, box: Box) -> Iterator[Box]:
        """A node, then each container around it."""
        seen = set()
        while box not in seen:
            seen.add(box)
            yield box
            box = self.boxes.get(box.scope, box)

    def _all_mappings(self, graph: Fields, key: str) -> bool:
        items = graph.items(key)
        return items.complete and all(isinstance(item, Map) and item.complete for item, _ in items)

    def _demand(self, fields: Fields, holds: bool, key: str, demand: str, remedy: str) -> bool:
        if not holds:
            self.facts.append(fields.demand(holds, key, demand, consequence=known.NOT_LOADED, remedy=remedy))
        return holds

    def _id(self, fields: Fields, key: str) -> str:
        self.facts += fields.kinds({key: str}, consequence=known.NOT_LOADED, remedy="put it in quotes")
        node = fields.node(key)
        found = identifier(node)
        if node is None or isinstance(node, Scalar):
            self._demand(fields, bool(found), key, f"needs a value for `{key}`", f"add `{key}`")
        self.complete &= bool(found)
        return found

    def _read_nodes(self, graph: Fields) -> None:
        names: list[Value[str]] = []
        for frame in entries(graph, "nodes"):
            if text(frame, "type") == "custom-note":
                continue
            name = text(frame.section("data"), "title") or identifier(frame.node("id"))
            frame.owner = f"node `{name}`" if name else "this node"
            data = frame.section("data")
            kind = text(data, "type")
            self._demand(data, data.given("type") is not False, "type", "needs `data.type`", "add its type")
            if node_id := self._id(frame, "id"):
                self.complete &= node_id not in self.boxes
                self.boxes[node_id] = Box(node_id, kind, name, frame, data)
                names.append(written(node_id, frame.site("id")))
        self._unique("node id", names, graph)

    def _unique(self, kind: str, names: list[Value[str]], graph: Fields) -> None:
        self.facts.append(
            Namespace(owner=graph.owner, kind=kind, names=names, fatal=True, consequence=known.NOT_LOADED)
        )

    def _scope_of(self, box: Box) -> str:
        places = [(box.data, "container_id")] if "container_id" in box.data else [(box.frame, "parentId")]
        if "container_id" not in box.data and not identifier(box.frame.node("parentId")):
            places = [(box.data, "iteration_id"), (box.data, "loop_id")]
        owners = {owner: (f, key) for f, key in places if (owner := identifier(f.node(key)))}
        for owner, (fields, key) in owners.items():
            self._id(fields, key)
            self._refer(fields, key, owner)
            self.complete &= owner in self.boxes
        if len(owners) == 2:  # in a loop and in an iteration: the inner of the two names the outer
            first, second = owners
            return first if second in self._claimed_owners(first) else second
        return next(iter(owners), ROOT)

    def _claimed_owners(self, node_id: str) -> list[str]:
        box = self.boxes.get(node_id)
        keys = ("parentId", "container_id", "iteration_id", "loop_id")
        return [identifier(f.node(key)) for f in (box.frame, box.data) for key in keys] if box else []

    def _refer(self, fields: Fields, key: str, name: str, *, routed: bool = False) -> None:
        self.facts.append(
            Reference(
                owner=fields.owner,
                name=written(name, fields.site(key)),
                kind="node",
                candidates=self.ids,
                role="route" if routed else "name",
                consequence=known.NOT_LOADED,
                remedy="point it at a node that exists, or remove it",
            )
        )

    def _read_edges(self, graph: Fields) -> None:
        names: dict[str, list[Value[str]]] = defaultdict(list)
        for edge in entries(graph, "edges"):
            edge.owner = "an edge"
            ends = self._id(edge, "source"), self._id(edge, "target")
            handle = self._id(edge, "sourceHandle") if "sourceHandle" in edge else "source"
            source, target = map(self.boxes.get, ends)
            if source and target and self._stays_in_scope(edge, source, target):
                source.wires.append(Wire(handle, target, edge))
                if "id" in edge:
                    names[source.scope].append(written(self._id(edge, "id") or None, edge.site("id")))
                continue
            self.damaged.update(box.scope for box in (source, target) if box)
            routed = bool(source and (source.type in _BRANCHING or handle == "fail-branch"))
            if source or target:
                edge.owner = (
                    f"an edge from {source.title}" if source else f"an edge to {target and target.title}"
                )
            for key, name in zip(("source", "target"), ends, strict=True):
                if name:
                    self._refer(edge, key, name, routed=routed)
        for scoped in names.values():
            self._unique("edge id", scoped, graph)

    def _stays_in_scope(self, edge: Fields, source: Box, target: Box) -> bool:
        if source.scope != target.scope and self.complete:
            self.facts.append(
                Constraint(
                    owner=f"the edge from {source.title} to {target.title}",
                    holds=False,
                    at=edge.site("target"),
                    demand="crosses the border of an iteration or loop",
                    related=[(source.span, "from here"), (target.span, "to here")],
                    consequence=known.NOT_LOADED,
                    remedy="connect the container itself; its nodes can read whatever comes before it",
                )
            )
        return source.scope == target.scope
