"""The load of a graph, and what is unknown or endless in it."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from ...model import END, START, Graph, Term
from .graph_sums import Limits, graph_load
from .load import NOTHING, Load, in_turn
from .notes import BROKEN, Part, Scope, unread_limit
from .schedule import TooManyRuns, Wiring

if TYPE_CHECKING:
    from .evaluation import Evaluation


def graph_parts(ev: Evaluation, term: Term, graph: Graph, scope: Scope) -> tuple[Load, list[Part]]:
    try:
        wiring = Wiring(graph, lambda bound: ev.allows(term, bound))
    except TooManyRuns:
        wiring = None
    if not graph.complete or not wiring or (wiring.guessed and graph.schedule == "dataflow"):
        ev.note("count", f"not all steps and routes of {term.title} could be read", term)
    if not wiring:
        parts = ev.each(graph.nodes, scope)
        return in_turn(part[1] for part in parts), parts
    if graph.complete and not graph.implicit and (fault := _fault(graph, wiring)):
        ev.note("count", f"{term.title} {BROKEN}: {fault}", term)
    loads = [ev.load(node, scope) for node in wiring.nodes]
    if not any(load.calls for load in loads):
        return NOTHING, []
    for target, node in wiring.unknown_fans:
        if loads[node - 1].calls or node in wiring.branches or graph.schedule == "event":
            text = f"{wiring.nodes[node - 1].title} is started an unknown number of times"
            ev.note("count", text, term, target.copies.span)
    for bound in wiring.counters:
        if bound.limit.is_unknown:
            ev.note("doubt", unread_limit(term, bound), term, bound.limit.span)
    if wiring.guessed:
        ev.note("doubt", f"a route of {term.title} that could not be read may lead to any step", term)
    limits = Limits(*(ev.limit(term, unit) for unit in Limits._fields))
    if scope.cap and ev.has_own_calls(term):
        limits = limits._replace(visits=min(limits.visits, scope.cap))
    found = graph_load(wiring, loads, limits)
    endless = found.load.calls == inf and min(limits) == inf and all(load.calls < inf for load in loads)
    guessed = wiring.guessed or (found.rough and bool(wiring.counters))
    if endless and ev.runs_once(term, wiring.counters, guessed):
        found = graph_load(wiring, loads, Limits(rounds=len(loads)))
    elif endless and ev.notes[-1].kind == "endless" and term is graph:
        cycle = [f"`{node.name}`" for node, n in zip(wiring.nodes, found.runs, strict=True) if n == inf]
        text = f"nothing limits the cycle through {', '.join(cycle[:6])} in {term.title}"
        ev.notes[-1] = ev.notes[-1]._replace(text=text)
    if found.rough:
        ev.note("doubt", f"{term.title} has too many possible runs, so every route counts as taken", term)
    return found.load, list(zip(wiring.nodes, loads, found.runs, strict=True))


def _fault(graph: Graph, wiring: Wiring) -> str | None:
    """Why the steps that can be reached are not the run that was meant."""
    if not any(START in e.sources for e in graph.edges) and all(b.source != START for b in graph.branches):
        return "it has no entry"
    names = [name for edge in graph.edges for name in (*edge.sources, edge.target)]
    if len(wiring.nodes) < len(graph.nodes):
        names += (t.node for branch in graph.branches for outcome in branch.outcomes for t in outcome.targets)
    known = {START, END, *(node.id for node in graph.nodes)}
    return next((f"it has no step `{name}`" for name in names if name not in known), None)
