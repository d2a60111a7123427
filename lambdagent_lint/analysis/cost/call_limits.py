"""A limit on the calls of a whole term."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import TYPE_CHECKING

from ...model import Agent, Term
from .calls import prompt_tokens
from .load import Load, tightest, worst
from .notes import Scope, unread_limit

if TYPE_CHECKING:
    from .evaluation import Evaluation


def capped(ev: Evaluation, term: Term, load: Load, cap: float, scope: Scope) -> Load:
    """At most `cap` calls, each as costly as any, and whatever runs under a `calls` bound of its own."""
    bounds = [bound for bound in term.bounds if bound.unit == "calls"]
    endless = [note for note in ev.notes if note.kind == "endless"]
    if cap == inf:
        unread = next((bound for bound in bounds if bound.limit.is_unknown), None)
        waived = not ev.defaults and any(b.limit.is_default and b.limit.value for b in bounds)
        if not (endless and (unread or waived)):
            return load
        cap = sum(isinstance(part, Agent) for part in _uncapped(term))
    else:
        unread = None
    if load.own_calls <= cap:
        return load
    ev.notes = [note for note in ev.notes if note.kind != "endless"]
    if unread:
        ev.note("count", unread_limit(term, unread), term, unread.limit.span)
    rest = scope._replace(cap=max(cap, 1))
    inside = list(_uncapped(term))
    agents = [part for part in inside if isinstance(part, Agent) and ev.has_met(part)]
    each = worst(ev.call(agent).then(ev.tool(agent, rest, last=True)) for agent in agents)
    if not any(part.keeps_history or (part.repeats and part in agents) for part in inside):
        each = each if scope.shared else each._replace(growth=0)
    prompts = max((prompt_tokens(part) for part in inside if not isinstance(part, Agent)), default=0)
    most = each.handed(prompts).repeated(cap).then(ev.attempts(term, rest, rest))
    return tightest(load, most)


def _uncapped(root: Term) -> Iterator[Term]:
    """The terms whose calls the `calls` bound of `root` counts."""
    found = {root: None}
    queue = [root]
    for term in queue:
        yield term
        for child in term.children():
            if child not in found and not any(bound.unit == "calls" for bound in child.bounds):
                found[child] = None
                queue.append(child)
