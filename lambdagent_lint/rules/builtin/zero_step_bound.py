from collections.abc import Iterator

from ...analysis.graphs import shortest_run
from ...model import Bound, Graph, Term
from ..api import Problem, rule


@rule("L003", "zero-step-bound", severity="error", meaning="fix₀ yields nothing")
def check(term: Term) -> Iterator[Problem]:
    """A bound is too small for any run to work.

    Zero does not mean "no limit" here: the loop never runs, or the framework raises.

    Bad:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 0}
    mcp: {localTools: [search, terminate]}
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
    for bound in term.bounds:
        limit = bound.limit.value
        if bound.limit.is_written and limit is not None and bound.least is not None:
            least = max(bound.least, _least_for(term, bound) if isinstance(term, Graph) else bound.least)
            effect = "cannot take a step" if limit <= 0 else f"cannot finish: its shortest run needs {least}"
            if limit < least:
                yield Problem(
                    f"`{bound.setting}` is {limit}, so {term.title} {effect}",
                    at=bound.limit.span,
                    help=f"set `{bound.setting}` to {least} or more",
                )


def _least_for(graph: Graph, bound: Bound) -> int:
    """The smallest limit that allows the graph's shortest run."""
    counts_steps = bound.unit in ("rounds", "steps") and bound.scale > 0
    if not counts_steps or not (steps := shortest_run(graph)) or _can_stop_early(graph):
        return 0
    # A superstep engine takes one more step to see that nothing is left to run.
    steps += bound.raises and bound.unit == "rounds" and graph.schedule == "superstep"
    return ((steps - 1) * bound.divisor - bound.offset) // bound.scale + 1


def _can_stop_early(graph: Graph) -> bool:
    pauses = any(way.kind in ("human", "message") for way in graph.exits)
    return pauses or any(not node.exits.proven_empty for node in graph.nodes)
