from collections.abc import Iterator

from ...findings import Level
from ...model import Term
from ...suggest import listing
from ..api import Problem, rule


@rule("L001", "missing-prompt", severity="error", meaning="function body is undefined")
def check(term: Term) -> Iterator[Problem]:
    """An agent or step lacks instructions that its framework requires.

    The framework refuses to build it, or has nothing to send to the model. It is a warning where code that
    was not found may supply them, as for a CrewAI `agents.yaml` with no crew class.

    Bad:

    ```yaml
    type: simple
    model: gpt-4o-mini
    ```

    Good:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    ```
    """
    if missing := [prompt.key for prompt in term.prompts if prompt.required and prompt.text.is_unset]:
        unsure = any(prompt.elsewhere for prompt in term.prompts)
        yield Problem(
            f"{term.title} has no {listing(missing, 'or')}" + (", unless code supplies it" if unsure else ""),
            at=term.span,
            help=f"add {listing(missing)}",
            level=Level.WARN if unsure else None,
        )
