from collections.abc import Iterator

from ...model import Term
from ..api import Problem, rule


@rule("L016", "rag-enabled", severity="info", meaning="knowledge oracle")
def check(term: Term) -> Iterator[Problem]:
    """Retrieval is on.

    Retrieved text enters the prompt, so it adds tokens and can carry instructions of its own.

    Reported:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    rag: {enabled: true, topK: 3}
    ```

    Not reported:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    ```
    """
    if term.retrieval.value:
        yield Problem(
            f"{term.title} retrieves knowledge", at=term.retrieval.span, help="index only text that you trust"
        )
