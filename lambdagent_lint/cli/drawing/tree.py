"""A pipeline as a tree for the terminal."""

from collections import defaultdict

from rich.text import Text
from rich.tree import Tree

from ...findings import Level
from ...model import END, START, Agent, Graph, Node, Term
from .captions import DEEPEST, Captions, children, copies, folded, limit

_COLORS = {Level.ERROR: "red", Level.WARN: "yellow", Level.INFO: "blue"}


def pipeline_tree(captions: Captions) -> Tree:
    root = Tree(Text(captions.place(), "dim"))
    _add(root, captions, captions.root, "", [], set(), 0)
    return root


def _add(
    parent: Tree, captions: Captions, term: Term, role: str, wires: list[str], drawn: set[Term], depth: int
) -> None:
    label = Text.assemble(f"{captions.text(role)}: " if role else "", (captions.title(term), "bold"))
    if term in drawn or depth > DEEPEST:
        parent.add(label.append("  see above" if term in drawn else "  …", "dim"))
        return
    drawn.add(term)
    terms = folded(term)
    if settings := [text for part in terms for text in captions.settings(part)]:
        label.append(f"  {', '.join(settings)}", "dim")
    label.append(f"  {captions.cost(term)}", "cyan")
    last = terms[-1]
    if isinstance(last, Agent):
        for noun, names in ("tools", [t.name for t in last.tools if not t.runs]), ("hands to", last.handoffs):
            if names:
                label.append(f"\n{noun}: {captions.text(', '.join(names), 200)}", "dim")
    inner = _wires(last) if isinstance(last, Graph) else {}
    for wire in [*inner.get(START, ()), *wires]:
        label.append(f"\n{captions.text(wire, 200)}")
    for finding in (finding for part in terms for finding in captions.findings[part]):
        text = f"{finding.level.lower()} {finding.rule} {finding.message}"
        label.append(f"\n{captions.text(text, None)}", _COLORS[finding.level])
    branch = parent.add(label)
    for part_role, part in children(last):
        own = inner.get(part.id, []) if isinstance(part, Node) else []
        _add(branch, captions, part, part_role, own, drawn, depth + 1)


def _wires(graph: Graph) -> dict[str, list[str]]:
    """What leaves START and each node."""
    names = {START: "start", END: "end", **{node.id: node.name for node in graph.nodes}}
    wires = defaultdict(list)
    for edge in graph.edges:
        join = f" (waits for {len(edge.sources)})" if len(edge.sources) > 1 else ""
        for source in edge.sources:
            wires[source].append(f"→ {names.get(edge.target, edge.target)}{join}")
    for branch in graph.branches:
        for outcome in branch.outcomes:
            targets = ", ".join(names.get(t.node, t.node) + copies(t) for t in outcome.targets) or "end"
            when = f" if {outcome.label}" if outcome.label and outcome.label not in (targets, END) else ""
            counter = f" ({limit(outcome.at_most)})" if outcome.at_most else ""
            wires[branch.source].append(f"⇢ {targets}{when}{counter}")
        if not branch.outcomes.complete:
            wires[branch.source].append("⇢ unknown")
    wires[START] = [f"start {wire}" for wire in wires[START]]
    return wires
