from collections.abc import Iterator

from ...model import Agent
from ..api import Context, Problem, rule


@rule(
    "EFFECT",
    "unguarded-effect",
    severity="warn",
    meaning="effect escapes its handler",
    options={"ceiling": 3},
)
def check(agent: Agent, context: Context) -> Iterator[Problem]:
    """An agent can run code on the host with nothing in between, or has a tool above the effect ceiling.

    Whatever the model writes is run, and any text that the model reads can steer it.

    - `ceiling`: the highest effect grade that a tool may have, from 0 (pure) to 3 (unrestricted)

    Bad:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 8}
    mcp: {localTools: [run_shell, terminate]}
    ```

    Good:

    ```yaml
    type: react
    model: gpt-4o-mini
    systemPrompt: Research the question.
    react: {maxSteps: 8}
    mcp: {localTools: [run_shell, terminate]}
    guard: {highRiskConfirmation: true}
    ```
    """
    ceiling = context.options["ceiling"]
    for tool in agent.tools:
        grade = max(tool.grade_w.value or 0, tool.effects_ceiling.value or 0)
        if tool.host_code.value and not tool.guarded.value and not tool.guarded.is_unknown:
            yield Problem(
                f"{agent.title} runs model-written code on the host through `{tool.name}`, "
                "with no sandbox or approval",
                at=tool.host_code.span or tool.span,
                help="run it in a container, or have a person approve each use",
            )
        elif grade > ceiling:
            yield Problem(
                f"tool `{tool.name}` of {agent.title} has effect grade {grade}, "
                f"above the ceiling of {ceiling}",
                at=tool.span,
                help="remove the tool, or raise the option `ceiling` of EFFECT for this file",
                cause=tool.name,
            )
