from collections.abc import Iterator

from ...changes import Insert
from ...model import Loop, Team, Term
from ..api import Problem, rule
from ._loops import has_bound


@rule("L004a", "no-loop-exit", severity="error", meaning="fixₙ has no base case λx.x")
def check(term: Term) -> Iterator[Problem]:
    """A loop has no exit, so it runs forever or into its limit.

    A bound only cuts such a loop off. Every run pays for all of its rounds, and none ends with a result.
    """
    if not term.repeats or not term.exits.proven_empty:
        return
    if isinstance(term, Loop | Team) and term.counted and (has_bound(term) or isinstance(term, Team)):
        return  # a counted loop is deliberate, and an endless team is L021's
    bound = next((b for b in term.bounds if b.limit.value is not None), None)
    ending = (
        f"every run goes on until `{bound.setting}` ({bound.limit.value}) cuts it off"
        if bound
        else "it never ends"
    )
    advice = term.exit_advice
    yield Problem(
        f"{term.title} has no way to finish{f' ({advice.reason})' if advice else ''}, so {ending}",
        at=term.exits.span,
        help=advice.remedy if advice else "give the loop an exit",
        change=Insert(*advice.home, advice.tool, append=True) if advice and advice.home else None,
    )
