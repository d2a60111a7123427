from collections.abc import Iterator

from ...model import Term
from ..api import Problem, rule


@rule("L025", "guard-without-retry", severity="warn", meaning="stuck when the check fails")
def check(term: Term) -> Iterator[Problem]:
    """A validator has no retry and no fallback.

    The first reply that fails the check fails the whole run.

    Bad:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    guard: {validator: "len(x) > 40"}
    ```

    Good:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    guard: {validator: "len(x) > 40", retry: 2}
    ```
    """
    for guard in term.guards:
        if guard.validates and guard.retries.value == 0 and not guard.has_fallback:
            yield Problem(
                f"the validator of {term.title} has no retry and no fallback",
                at=guard.retries.span or guard.span,
                help=f"set `{guard.setting}` to 1 or more",
            )
