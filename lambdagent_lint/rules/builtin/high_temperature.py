from collections.abc import Iterator

from ...changes import Replace
from ...model import Agent
from ..api import Context, Problem, rule


@rule("L007", "high-temperature", severity="warn", meaning="high-entropy choice", options={"max": 1.5})
def check(agent: Agent, context: Context) -> Iterator[Problem]:
    """The temperature is very high.

    Replies turn incoherent, and tool calls and structured output stop parsing.

    The fix lowers it to 1 (unsafe).

    - `max`: the highest temperature that passes

    Bad:

    ```yaml
    type: simple
    model: {name: gpt-4o-mini, temperature: 1.9}
    systemPrompt: Answer the question.
    ```

    Good:

    ```yaml
    type: simple
    model: {name: gpt-4o-mini, temperature: 0.7}
    systemPrompt: Answer the question.
    ```
    """
    if (
        agent.model
        and (temperature := agent.model.temperature).is_written
        and (temperature.value or 0) > (most := context.options["max"])
    ):
        yield Problem(
            f"{agent.title} runs at temperature {temperature.value}, above {most}",
            at=temperature.span,
            help=f"lower it to {min(most, 1)} or less",
            change=Replace(temperature.literal, min(most, 1.0)) if temperature.literal else None,
        )
