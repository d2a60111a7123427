from collections.abc import Iterator

from ...changes import Replace
from ...model import Term
from ..api import Context, Problem, rule


@rule("L012", "excessive-retries", severity="warn", meaning="refinement check repeats", options={"max": 5})
def check(term: Term, context: Context) -> Iterator[Problem]:
    """A step is retried many times.

    Each retry pays for the whole step again, and a step that fails five times rarely passes the sixth.

    The fix lowers the count to `max` (unsafe).

    - `max`: the most retries that pass

    Bad:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    guard: {validator: "len(x) > 40", retry: 20}
    ```

    Good:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    guard: {validator: "len(x) > 40", retry: 2}
    ```
    """
    most = context.options["max"]
    for guard in term.guards:
        if guard.retries.is_written and (guard.retries.value or 0) > most:
            yield Problem(
                f"{term.title} is retried up to {guard.retries.value} times, more than {most}",
                at=guard.retries.span,
                help=f"lower `{guard.setting}` to {most} or less",
                change=Replace(guard.retries.literal, int(most)) if guard.retries.literal else None,
            )
