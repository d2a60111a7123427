"""What a picture says about each term."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import inf

from ...analysis.cost import Grade
from ...analysis.cost.figures import counted, dollars, number
from ...findings import Finding, Report
from ...formatters.escaping import printable
from ...model import Agent, Bound, Graph, Router, Span, Step, Target, Team, Term, walk

DEEPEST = 24  # a picture is cut below this many levels
_LONGEST = 80


class Captions:
    """The texts of one pipeline's picture. Each is one printable line, with credentials masked."""

    def __init__(self, grade: Grade, report: Report, findings: Sequence[Finding]) -> None:
        self.root, self._grade, self._report = grade.term, grade, report
        self.findings: dict[Term, list[Finding]] = defaultdict(list)
        places: dict[str, list[tuple[Span, Term]]] = defaultdict(list)
        for term in walk(self.root):
            for span in _spans(term):
                places[report.workspace.relative(span.path)].append((span, term))
        for finding in findings:
            at = finding.span
            around = [(s, t) for s, t in places.get(at.path, ()) if s[1:3] <= at[1:3] <= s[3:5]]
            if around:
                innermost = max(
                    around, key=lambda p: (p[0].line, p[0].column, -p[0].end_line, -p[0].end_column)
                )
                self.findings[innermost[1]].append(finding)

    def text(self, text: str, longest: int | None = _LONGEST) -> str:
        text = printable(self._report.mask(text))
        return text if longest is None or len(text) <= longest else f"{text[: longest - 1]}…"

    def title(self, term: Term) -> str:
        kind = term.noun or term.kind
        return kind if term.anonymous and term is not self.root else f"{kind} {self.text(term.name)}"

    def place(self) -> str:
        span = self.root.span
        return self.text(f"{self._report.workspace.relative(span.path)}:{span.line}", None)

    def settings(self, term: Term) -> list[str]:
        said = []
        if isinstance(term, Agent) and term.model:
            said.append(term.model.name.value or "unknown model")
        if isinstance(term, Team):
            said.append(term.order.replace("_", " ").replace("any", "any order"))
        said += [limit(b) for b in term.bounds if b.tunable or not isinstance(term, Graph)]
        said += [f"{g.setting} {g.retries.value}" for g in term.guards if g.counted and g.retries.value]
        return [self.text(text) for text in said]

    def cost(self, term: Term) -> str:
        """The worst case of one run of it."""
        load, kinds = self._grade.part(term)
        if load.calls == inf:
            return "unbounded"
        if "count" in kinds:
            return "unknown cost"
        price = "price unknown" if "price" in kinds else dollars(load.usd)
        return f"≤ {counted(load.calls, 'call')}, {price}" if load.calls else ""


def limit(bound: Bound) -> str:
    value = bound.limit.value
    size = "unknown" if bound.limit.is_unknown else "none" if value is None else number(value)
    return f"{bound.setting} {size}{' (default)' if bound.limit.is_default else ''}"


def copies(target: Target) -> str:
    count = target.copies.value
    return "" if count == 1 else f" ×{'?' if count is None else number(count)}"


def folded(term: Term) -> list[Term]:
    """A term, and its body if that has the same name: a picture shows the two as one."""
    if isinstance(term, Step) and (body := term.body) and body.name == term.name and not term.overhead:
        return [term, body]
    return [term]


def children(term: Term) -> Iterator[tuple[str, Term]]:
    """Its parts, each with its role where the order does not say it."""
    if isinstance(term, Agent):
        yield from ((f"tool {tool.name}", tool.runs) for tool in term.tools if tool.runs)
    elif isinstance(term, Router):
        routes = [("classifier", term.classifier), *((r.label, r.target) for r in term.routes)]
        yield from ((role, part) for role, part in [*routes, ("default", term.default)] if part)
    else:
        selector = term.selector if isinstance(term, Team) else None
        yield from (("selector" if part is selector else "", part) for part in term.parts())
    yield from (("also", part) for part in term.overhead)
    yield from (("check", guard.check) for guard in term.guards if guard.check)


def _spans(term: Term) -> Iterator[Span]:
    """Where it and its settings are written."""
    spans = [term.span, *(p.text.span for p in term.prompts), *(b.limit.span for b in term.bounds)]
    spans += [access.span for access in (*term.reads, *term.writes)] + [guard.span for guard in term.guards]
    if isinstance(term, Agent):
        spans += [tool.span for tool in term.tools]
        spans += [term.model.name.span, term.model.temperature.span] if term.model else []
    if isinstance(term, Graph):
        spans += [edge.span for edge in term.edges] + [branch.span for branch in term.branches]
    return (span for span in spans if span and span.path)
