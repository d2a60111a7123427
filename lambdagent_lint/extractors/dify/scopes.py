"""The order in which the nodes of one scope run."""

from ...model import Constraint
from . import known
from .canvas import Box, Canvas, Wire


class Scope:
    """The top level of a workflow, or the inside of one container."""

    def __init__(self, canvas: Canvas, name: str, entries: list[Box]) -> None:
        self.boxes = canvas.scopes[name]
        self.entries = entries
        self.complete = canvas.complete and name not in canvas.damaged
        self.order: list[Box] = []  # each node after all that lead to it
        self.live: set[Box] = set()
        self._canvas = canvas
        self._bit = {box: 1 << index for index, box in enumerate(self.boxes)}
        self._leads_to: dict[Box, int] = {}  # a set of nodes, as bits
        self._search(entries)
        self.live.update(self.order)
        self._search(self.boxes)
        self.order.reverse()

    def is_upstream(self, producer: Box, reader: Box) -> bool:
        return bool(self._leads_to[producer] & self._bit[reader])

    def handles_towards(self, producer: Box, reader: Box) -> set[str]:
        """The handles by which a run can get from one node to another."""
        return {w.handle for w in producer.wires if w.target is reader or self.is_upstream(w.target, reader)}

    def _search(self, roots: list[Box]) -> None:
        """Depth first, without recursion. A wire that closes a cycle is recorded and cut."""
        for root in roots:
            path = {} if root in self._leads_to else {root: iter(list(root.wires))}
            while path:
                box = next(reversed(path))
                if (wire := next(path[box], None)) is None:
                    del path[box]
                    self._finish(box)
                elif wire.target in path:
                    self._cut(box, wire, list(path))
                elif wire.target not in self._leads_to:
                    path[wire.target] = iter(list(wire.target.wires))

    def _finish(self, box: Box) -> None:
        self.order.append(box)
        reach = 0
        for wire in box.wires:
            reach |= self._bit[wire.target] | self._leads_to[wire.target]
        self._leads_to[box] = reach

    def _cut(self, source: Box, wire: Wire, path: list[Box]) -> None:
        source.wires.remove(wire)
        self.complete = False
        names = [f"`{box.name}`" for box in [*path[path.index(wire.target) :], wire.target]]
        cycle = " → ".join(names if len(names) <= 10 else [*names[:4], "…", *names[-4:]])
        self._canvas.facts.append(
            Constraint(
                owner=f"the edge from {source.title}",
                holds=False,
                at=wire.fields.site("target"),
                demand=f"closes the cycle {cycle}",
                related=[(wire.target.span, "it leads back to here")],
                consequence=f"{known.NOT_LOADED}, and earlier releases skip the cycle and all that follows",
                remedy="remove the edge, and put the nodes that should repeat in a loop node",
            )
        )
