from collections.abc import Iterator

from ...changes import Replace
from ...model import Term
from ..api import Context, Problem, rule
from ._loops import explicit_bounds


@rule("L010", "high-step-bound", severity="warn", meaning="large n in fixₙ", options={"max": 50})
def check(term: Term, context: Context) -> Iterator[Problem]:
    """A loop's bound is high.

    A run that goes wrong pays for every round, and each round sends a longer history. Bounds that
    `practically-unbounded` reports are left to it.

    The fix lowers the bound to `max` (unsafe).

    - `max`: the highest bound that passes

    Bad:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 80}
    mcp: {localTools: [search, terminate]}
    ```

    Good:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 15}
    mcp: {localTools: [search, terminate]}
    ```
    """
    most, ceiling = context.options["max"], context.options_of("L018").get("max")
    for bound, limit in explicit_bounds(term):
        if limit is not None and limit > most and (ceiling is None or limit <= ceiling):
            yield Problem(
                f"`{bound.setting}` lets {term.title} run {limit:,} steps, more than {most}",
                at=bound.limit.span,
                help=f"lower `{bound.setting}` to {most} or less",
                change=Replace(bound.limit.literal, int(most)) if bound.limit.literal else None,
            )
