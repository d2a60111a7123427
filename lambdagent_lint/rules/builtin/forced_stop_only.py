from collections.abc import Iterator

from ...changes import Insert
from ...model import Agent
from ..api import Problem, rule


@rule("L004b", "forced-stop-only", severity="warn", meaning="fixₙ ends by exhaustion")
def check(agent: Agent) -> Iterator[Problem]:
    """A tool loop can be cut off, but the model cannot end it.

    The loop goes on after the work is done, and stops with whatever the last round left.

    The fix adds `terminate` to the tools (unsafe).

    Bad:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 8, stop_condition: done}
    mcp: {localTools: [search]}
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
    if agent.loops and agent.exits.complete and agent.exits and all(e.kind == "forced" for e in agent.exits):
        advice = agent.exit_advice
        yield Problem(
            f"{agent.title} ends only when a stop condition or a round limit cuts it off",
            at=agent.exits[0].span,
            help=advice.remedy if advice else "give the model a way to end the loop",
            change=Insert(*advice.home, advice.tool, append=True) if advice and advice.home else None,
        )
