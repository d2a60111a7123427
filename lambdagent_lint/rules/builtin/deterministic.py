from collections.abc import Iterator

from ...model import Agent
from ..api import Problem, rule


@rule("L014", "deterministic", severity="info", meaning="choice is degenerate")
def check(agent: Agent) -> Iterator[Problem]:
    """The temperature is 0.

    The same prompt gets nearly the same reply, so a retry seldom gives another result.

    Reported:

    ```yaml
    type: simple
    model: {name: gpt-4o-mini, temperature: 0}
    systemPrompt: Answer the question.
    ```

    Not reported:

    ```yaml
    type: simple
    model: {name: gpt-4o-mini, temperature: 0.7}
    systemPrompt: Answer the question.
    ```
    """
    if agent.model and agent.model.temperature.is_written and agent.model.temperature.value == 0:
        yield Problem(
            f"{agent.title} runs at temperature 0",
            at=agent.model.temperature.span,
            help="raise the temperature if a retry should give another answer",
        )
