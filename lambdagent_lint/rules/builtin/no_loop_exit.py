from collections.abc import Iterator

from ...analysis.wiring import EndlessCycle, endless_cycles
from ...changes import Insert
from ...model import Graph, Loop, Team, Term
from ...suggest import listing
from ..api import Problem, rule
from ._loops import has_bound


@rule("L004a", "no-loop-exit", severity="error", meaning="fixₙ has no base case λx.x")
def check(term: Term) -> Iterator[Problem]:
    """A loop has no exit, so it runs forever or into its limit.

    A bound only cuts such a loop off. Every run pays for all of its rounds, and none ends with a result. It
    covers a tool loop with no `terminate` tool, a tool call that is forced every round, and a cycle of edges
    that are always taken.

    The fix adds `terminate` to the tools (safe).

    Bad:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 8}
    mcp: {localTools: [search]}
    ```

    Good:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 8}
    mcp: {localTools: [search, terminate]}
    ```
    """
    if isinstance(term, Graph):
        yield from (_cycle_problem(term, cycle) for cycle in endless_cycles(term))
    if not term.repeats or not term.exits.proven_empty:
        return
    if isinstance(term, Loop | Team) and term.counted and (has_bound(term) or isinstance(term, Team)):
        return  # a counted loop is deliberate, and an endless team is L021's
    advice = term.exit_advice
    reason = f" ({advice.reason})" if advice else ""
    yield Problem(
        f"{term.title} has no way to finish{reason}, so {_ending(term, 'every run')}",
        at=term.exits.span,
        help=advice.remedy if advice else "give the loop an exit",
        # No run of such a loop ends with a result, so nothing that works can change.
        change=Insert(*advice.home, advice.tool, append=True, safe=True) if advice and advice.home else None,
    )


def _ending(term: Term, runs: str) -> str:
    if bound := next((b for b in term.bounds if b.limit.value is not None), None):
        return f"{runs} goes on until `{bound.setting}` ({bound.limit.value}) cuts it off"
    return "only its limit can end it" if has_bound(term) else "it never ends by itself"


def _cycle_problem(graph: Graph, cycle: EndlessCycle) -> Problem:
    names = [f"`{node.name}`" for node in cycle.nodes]
    shown = " → ".join([*(names if len(names) <= 12 else [*names[:10], "…", names[-1]]), names[0]])
    routers = listing(dict.fromkeys(branch.name for branch in cycle.branches), "or")
    ending = _ending(graph, "a run that enters it")
    if not cycle.plain:
        reason, remedy = f"no outcome of {routers} leaves it", "add an outcome that leaves the cycle"
    elif routers:
        reason = f"its edges are always taken, whatever {routers} decides"
        remedy = "remove the plain edge beside the router: a route adds to it and does not replace it"
    else:
        reason = "its edges are always taken"
        remedy = f"make the edge from {names[-1]} to {names[0]} conditional"
    if cycle.plain and graph.plain_cycle_raises:
        ending = "the framework refuses the graph"
    return Problem(
        f"the cycle {shown} has no way out ({reason}), so {ending}",
        at=cycle.closed_at,
        help=remedy,
        related=[(branch.span, "cannot end the cycle") for branch in cycle.branches[:8]],
        cause=shown,
    )
