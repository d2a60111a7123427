"""The names that hold a graph together."""

from collections.abc import Iterator

from ...model import END, START, Graph, Items, Namespace, Node, Reference, written
from ...sources import nodes
from ..fields import Fields, value_of
from .reader import Reader


def check_wiring(graph: Graph, fields: Fields, reader: Reader) -> None:
    for other in (term for term in graph.nodes if not isinstance(term, Node)):
        if not getattr(other, "opaque", False):
            demand = f"needs `type: node` for `{other.name}`"
            reader.demand(
                graph.title, other.span, demand, "give the node an `id`, and its agent under `body`"
            )
    kept = [node for node in graph.nodes if isinstance(node, Node)]
    graph.nodes = Items(kept, graph.nodes.complete and len(kept) == len(graph.nodes), graph.nodes.span)
    # A printed model may come from a framework that lets these pass.
    fatal = not reader.printed
    ids = [written(node.id, node.span) for node in kept]
    reader.facts.append(Namespace(owner=graph.title, kind="node", names=ids, fatal=fatal))
    known = Items([*(node.id for node in kept), START, END], graph.nodes.complete, graph.nodes.span)
    branches = list(_listed(fields.map, "branches"))
    ends = [
        end for edge in _listed(fields.map, "edges") for key in ("from", "to") for end in _listed(edge, key)
    ]
    ends += [source for branch in branches for source in _listed(branch, "from")]
    targets = [
        (target.get("node") or target) if isinstance(target, nodes.Map) else target
        for branch in branches
        for outcome in _listed(branch, "outcomes")
        for target in _listed(outcome, "to")
    ]
    reader.facts += [
        Reference(
            owner=graph.title,
            name=value_of(name, str),
            kind="node",
            candidates=known,
            role="route" if group is targets else "name",
            fatal=fatal,
        )
        for group in (ends, targets)
        for name in group
    ]


def _listed(parent: nodes.Node, key: str) -> Iterator[nodes.Node]:
    node = parent.get(key) if isinstance(parent, nodes.Map) else None
    return iter(node.items if isinstance(node, nodes.Seq) else [node] if node else [])
