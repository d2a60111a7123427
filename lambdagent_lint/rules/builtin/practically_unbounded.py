from collections.abc import Iterator

from ...changes import Replace
from ...model import Term
from ..api import Context, Problem, rule
from ._loops import explicit_bounds


@rule("L018", "practically-unbounded", severity="warn", meaning="fixₙ ≈ fix", options={"max": 100})
def check(term: Term, context: Context) -> Iterator[Problem]:
    """A loop's bound is so high that it protects nothing, or is switched off.

    A model that does not stop will run out of context, time or money first.

    The fix sets the bound to 25 (unsafe).

    - `max`: the highest bound that passes

    Bad:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 500}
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
    lower = int(min(25, context.options["max"]))
    for bound, limit in explicit_bounds(term):
        if limit is None or limit > context.options["max"]:
            effect, left = ("is switched off", "no") if limit is None else (f"is {limit:,}", "hardly any")
            yield Problem(
                f"`{bound.setting}` {effect}, so {term.title} has {left} limit",
                at=bound.limit.span,
                help=f"set `{bound.setting}` to what the work needs, such as {lower}",
                change=Replace(bound.limit.literal, lower) if bound.limit.literal else None,
            )
