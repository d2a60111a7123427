from collections.abc import Iterator

from ...model import Agent
from ..api import Problem, rule


@rule("L026", "remote-dependency", severity="info", meaning="external oracle")
def check(agent: Agent) -> Iterator[Problem]:
    """The agent depends on a remote MCP server or A2A agent.

    The run fails when that service does, and its tools can change without a change here.

    Reported:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 8}
    mcp: {localTools: [terminate], onlineTool: {docs: [search]}}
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
    for tool in agent.tools:
        if tool.remote.value:
            yield Problem(
                f"{agent.title} depends on the remote service `{tool.remote.value}`",
                at=tool.remote.span or tool.span,
                help="give its calls a timeout, and pin its version if you can",
            )
