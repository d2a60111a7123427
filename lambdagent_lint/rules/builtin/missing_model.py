from collections.abc import Iterator

from ...model import Agent
from ..api import Problem, rule


@rule("L002", "missing-model", severity="error", meaning="no oracle to reduce with")
def check(agent: Agent) -> Iterator[Problem]:
    """No model is set or inherited, and the framework has no default.

    The first call has nowhere to go.

    Bad:

    ```yaml
    type: simple
    systemPrompt: Answer the question.
    ```

    Good:

    ```yaml
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer the question.
    ```
    """
    if agent.model and agent.model.name.is_unset:
        yield Problem(
            f"{agent.title} has no model, and there is no default",
            at=agent.model.name.span or agent.span,
            help=agent.model.name.note or "name the model that it should call",
        )
