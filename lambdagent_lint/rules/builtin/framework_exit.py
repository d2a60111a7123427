from collections.abc import Iterator

from ...model import Term
from ..api import Problem, rule


@rule("L004c", "framework-exit", severity="info", meaning="base case is external")
def check(term: Term) -> Iterator[Problem]:
    """The framework supplies the loop's exit.

    A reply with no tool call ends the loop, so no `terminate` tool is needed.

    Reported:

    ```python
    from crewai import Agent
    from crewai_tools import SerperDevTool

    scout = Agent(role="Scout", goal="Find news", backstory="Curious.", tools=[SerperDevTool()])
    ```

    Not reported:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 8}
    mcp: {localTools: [search, terminate]}
    ```
    """
    if term.repeats and not term.implicit and any(way.kind == "framework" for way in term.exits):
        yield Problem(
            f"{term.title} ends when the model gives a final answer",
            at=term.span,
            help="nothing to change: it needs no `terminate` tool",
        )
