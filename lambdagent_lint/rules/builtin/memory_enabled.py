from collections.abc import Iterator

from ...model import Term
from ..api import Problem, rule


@rule("L015", "memory-enabled", severity="info", meaning="environment is extended")
def check(term: Term) -> Iterator[Problem]:
    """Memory is on.

    Earlier runs can change what this one does, and add to its prompts.

    Reported:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    memory: {enabled: true}
    ```

    Not reported:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    ```
    """
    if term.memory and term.memory.enabled.value:
        yield Problem(
            f"{term.title} has memory",
            at=term.memory.enabled.span,
            help="clear the memory between tests, or one test can sway the next",
        )
