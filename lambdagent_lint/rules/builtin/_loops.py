"""What several loop rules ask of a term."""

from collections.abc import Iterator

from ...model import Bound, Graph, Term


def can_repeat(term: Term) -> bool:
    """Whether its bounds matter: a limit on something that runs once is harmless."""
    from ...analysis.graphs import may_cycle

    if isinstance(term, Graph) and not may_cycle(term):
        return False
    return term.repeats or isinstance(term, Graph) or any(b.unit == "calls" for b in term.bounds)


def has_bound(term: Term) -> bool:
    """Whether anything limits it, or may."""
    return any(bound.limit.is_unknown or bound.limit.value is not None for bound in term.bounds)


def explicit_bounds(term: Term) -> Iterator[tuple[Bound, int | None]]:
    """The step limits that the user wrote and that no tighter bound makes harmless."""
    written = [bound for bound in term.bounds if bound.limit.is_written and bound.tunable]
    if not written or not can_repeat(term):
        return
    for bound in written:
        limit = bound.limit.value
        if not any(other is not bound and _tighter(other, bound) for other in term.bounds):
            yield bound, limit


def _tighter(other: Bound, bound: Bound) -> bool:
    limit, own = other.limit.value, bound.limit.value
    if other.limit.is_unknown:
        return True
    if limit is None or not other.limit.is_written:
        return False
    return own is None or other.allows(limit) < bound.allows(own)
