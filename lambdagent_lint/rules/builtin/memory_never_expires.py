from collections.abc import Iterator

from ...model import Term
from ..api import Problem, rule


@rule("L008", "memory-never-expires", severity="warn", meaning="bindings are never reclaimed")
def check(term: Term) -> Iterator[Problem]:
    """Memory is on and never expires.

    Old entries stay in every prompt, and the store grows without end.

    Bad:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    memory: {enabled: true, ttl: 0}
    ```

    Good:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    memory: {enabled: true, ttl: 3600}
    ```
    """
    if term.memory and term.memory.enabled.value and term.memory.ttl.value == 0:
        yield Problem(
            f"the memory of {term.title} never expires, because `ttl` is 0",
            at=term.memory.ttl.span,
            help="set `ttl` to the number of seconds that an entry should be kept",
        )
