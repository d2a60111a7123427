from collections.abc import Iterator

from ...model import Agent
from ..api import Problem, rule


@rule("L011", "no-tools", severity="warn", meaning="loop can only think")
def check(agent: Agent) -> Iterator[Problem]:
    """A tool loop has no tool to use.

    Each round can only think or stop, so one plain call would do the same for less.

    Bad:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 8}
    mcp: {localTools: [terminate]}
    ```

    Good:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 8}
    mcp: {localTools: [search, terminate]}
    ```
    """
    if agent.needs_tools and agent.tools.complete and all(tool.ends_run for tool in agent.tools):
        yield Problem(
            f"{agent.title} is a tool loop with no tool to work with",
            at=agent.tools.span,
            help="give it a tool, or make it a single call",
        )
