"""A term and everything in it as one native config."""

from collections import Counter, deque
from typing import Any

from ..graphs import Graph
from ..terms import Term, walk
from .printer import Printer, unique

_DEEPEST = 12  # deeper terms go under `definitions`, which keeps a config within the readers' nesting limit


def to_native(term: Term) -> dict[str, Any]:
    """A config that reads back to the same model. Spans are left out, and so are facts other than handovers.

    A term that stands in several places is printed once, under `definitions`.
    """
    terms = list(walk(term))
    printer = Printer(_labels(terms))
    uses = Counter(child for parent in terms for child in parent.children())
    names, taken, waiting = {term: term.name}, {term.name}, deque[Term]()

    def whole(inner: Term, framework: str | None, depth: int) -> dict[str, Any]:
        data = printer.term(inner)
        if inner.framework == framework:
            del data["framework"]
        return {key: filled(value, inner.framework, depth + 1) for key, value in data.items()}

    def filled(value: Any, framework: str, depth: int) -> Any:
        if isinstance(value, dict):
            return {key: filled(item, framework, depth) for key, item in value.items()}
        if isinstance(value, list):
            return [filled(item, framework, depth) for item in value]
        if not isinstance(value, Term):
            return value
        if value not in names:
            if uses[value] <= 1 and depth <= _DEEPEST:
                return whole(value, framework, depth)
            names[value] = unique(value.name, taken)
            taken.add(names[value])
            waiting.append(value)
        return {"ref": names[value]}

    config = {"agentId": term.name, **whole(term, None, 0)}
    while waiting:
        shared = waiting.popleft()
        config.setdefault("definitions", {})[names[shared]] = whole(shared, term.framework, 0)
    return config


def _labels(terms: list[Term]) -> dict[int, str]:
    """By identity, a label for each counter and written limit that is used more than once."""
    graphs = [term for term in terms if isinstance(term, Graph)]
    counters = [o.at_most for g in graphs for branch in g.branches for o in branch.outcomes if o.at_most]
    bounds = [*(bound for term in terms for bound in term.bounds), *dict.fromkeys(counters)]
    used = [(id(counter), counter.setting) for counter in counters]
    used += [(id(bound.limit), bound.setting) for bound in bounds if bound.limit.is_written]
    counts = Counter(identity for identity, _ in used)
    shared = {identity: setting for identity, setting in used if counts[identity] > 1}
    return {identity: f"{setting}-{number}" for number, (identity, setting) in enumerate(shared.items(), 1)}
