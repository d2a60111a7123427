"""Pipelines as one Mermaid flowchart."""

import re
from collections.abc import Iterable
from itertools import count, pairwise

from ...model import END, START, Agent, Graph, Loop, Parallel, Router, Team, Term
from .captions import DEEPEST, Captions, children, copies, folded, limit

_STYLES = {"error": "stroke:#d1242f,stroke-width:3px", "warn": "stroke:#bf8700,stroke-width:3px"}
# Whatever is not plainly harmless is written as a character code: Mermaid reads HTML, Markdown, icons,
# mathematics and its own directives inside a quoted label.
_SIGN = re.compile(
    r"[^\w ,.()/$\u0080-\U0010ffff-]|[°¶]|\$(?!\d)|\.(?!\w)|(?<![^\W_])[_-]|[_-](?![^\W_])"
    r"|(?<=\$)\$|(?<=direction)\s|(?<=\d)\)(?= )|(?<=www)\.|^ "
)


def flowchart(pipelines: Iterable[Captions]) -> str:
    chart = _Chart()
    for captions in pipelines:
        chart.captions, chart.drawn = captions, set()
        chart.term(captions.root, 1)
    classes = [f"  classDef {level} {style}" for level, style in _STYLES.items()]
    return "\n".join(["flowchart TB", *chart.lines, *classes])


def _quoted(*lines: str) -> str:
    return (
        '"'
        + ("<br>".join(_SIGN.sub(lambda m: f"#{ord(m[0])};", line) for line in lines if line) or " ")
        + '"'
    )


class _Chart:
    captions: Captions
    drawn: set[Term]

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._ids = (f"n{i}" for i in count())  # never the user's names, which may be keywords

    def term(self, term: Term, depth: int) -> str:
        """Draw it, and give its id."""
        captions, terms = self.captions, folded(term)
        last, parts = terms[-1], list(children(terms[-1]))
        cut = bool(parts) and (term in self.drawn or depth > DEEPEST)
        self.drawn.add(term)
        findings = [finding for part in terms for finding in captions.findings[part]]
        label = [
            captions.title(term),
            ", ".join(text for part in terms for text in captions.settings(part)),
            captions.cost(term),
            ", ".join(dict.fromkeys(f"{finding.level.lower()} {finding.rule}" for finding in findings)),
        ]
        if cut or not parts:
            name = self._box("[[{}]]" if cut else "[{}]", label, depth)
        else:
            # A frame's own title has room for one short line, so the rest stands in a box inside it.
            self._say(f"subgraph {(name := next(self._ids))}[{_quoted(captions.text(label[0], 24))}]", depth)
            self._say("direction TB", depth + 1)
            head = self._box(
                "([{}])", label if len(label[0]) > 24 or not any(label[1:]) else label[1:], depth + 1
            )
            ids = [(role, part, self.term(part, depth + 1)) for role, part in parts]
            self._wire(last, head, ids, depth + 1)
            self._say("end", depth)
        if level := next((s for s in _STYLES if any(f.level.lower() == s for f in findings)), None):
            self._say(f"class {name} {level}", depth)
        return name

    def _wire(self, term: Term, head: str, parts: list[tuple[str, Term, str]], depth: int) -> None:
        plain = [name for role, _, name in parts if not role]
        if isinstance(term, Graph):
            self._graph(term, head, plain, depth)
        elif isinstance(term, Parallel) or (isinstance(term, Team) and term.order != "round_robin"):
            for name in plain[:1] if isinstance(term, Team) and term.order == "handoff" else plain:
                self._link(head, name, "", isinstance(term, Team), depth)
        else:
            back = plain[:1] if isinstance(term, Team) else [head] if isinstance(term, Loop) else []
            for source, target in pairwise([head, *plain, *back]):
                self._link(source, target, "", False, depth)
        members = {part.name: name for role, part, name in parts if not role}
        for _, part, name in parts if isinstance(term, Team) else ():
            for peer in part.handoffs if isinstance(part, Agent) else ():
                if peer in members:
                    self._link(name, members[peer], "", True, depth)
        source = head
        for role, part, name in parts:
            if isinstance(term, Router) and part is term.classifier and source == head:
                self._link(head, source := name, "", False, depth)
            elif role:
                self._link(source, name, role, True, depth)

    def _graph(self, graph: Graph, head: str, nodes: list[str], depth: int) -> None:
        ids = {START: head, **{node.id: name for node, name in zip(graph.nodes, nodes, strict=True)}}

        def at(node: str) -> str:
            if node not in ids:
                missing = " (no such node)" if graph.nodes.complete else ""
                text = "end" if node == END else f"{self.captions.text(node)}{missing}" if node else "unknown"
                ids[node] = self._box("([{}])", [text], depth)
            return ids[node]

        for edge in graph.edges:
            for source in edge.sources:
                self._link(at(source), at(edge.target), "join" if len(edge.sources) > 1 else "", False, depth)
        for branch in graph.branches:
            for outcome in branch.outcomes:
                counter = f" ({limit(outcome.at_most)})" if outcome.at_most else ""
                for node, times in [(t.node, copies(t)) for t in outcome.targets] or [(END, "")]:
                    label = "" if outcome.label == node else outcome.label
                    self._link(at(branch.source), at(node), f"{label}{times}{counter}".strip(), True, depth)
            if not branch.outcomes.complete:
                self._link(at(branch.source), at(""), "", True, depth)

    def _box(self, shape: str, label: list[str], depth: int) -> str:
        self._say((name := next(self._ids)) + shape.format(_quoted(*label)), depth)
        return name

    def _link(self, source: str, target: str, label: str, dotted: bool, depth: int) -> None:
        text = f"|{_quoted(self.captions.text(label))}|" if label else ""
        self._say(f"{source} {'-.->' if dotted else '-->'}{text} {target}", depth)

    def _say(self, line: str, depth: int) -> None:
        self.lines.append("  " * depth + line)
