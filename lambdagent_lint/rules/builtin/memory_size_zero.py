from collections.abc import Iterator

from ...model import Term
from ..api import Problem, rule


@rule("L009", "memory-size-zero", severity="warn", meaning="store extension is empty")
def check(term: Term) -> Iterator[Problem]:
    """Memory is on, with room for nothing.

    The agent remembers nothing, although the definition says that it does.

    Bad:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    memory: {enabled: true, size: 0}
    ```

    Good:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    memory: {enabled: true, size: 20}
    ```
    """
    if term.memory and term.memory.enabled.value and term.memory.size.value == 0:
        yield Problem(
            f"the memory of {term.title} holds nothing, because its size is 0",
            at=term.memory.size.span,
            help="give it a size above 0, or turn memory off",
        )
