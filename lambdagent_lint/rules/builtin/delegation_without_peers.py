from collections.abc import Iterator

from ...changes import Replace
from ...model import Agent
from ..api import Problem, rule


@rule("L020", "delegation-without-peers", severity="warn", meaning="call target is undefined")
def check(agent: Agent) -> Iterator[Problem]:
    """Delegation is on, but there is nobody to delegate to.

    Work that was meant for a colleague stays with this agent.

    The fix turns delegation off (unsafe).

    Bad:

    ```python
    from crewai import Agent, Crew, Task

    writer = Agent(role="Writer", goal="Inform", backstory="A reporter.", allow_delegation=True)
    task = Task(description="Summarize the news.", expected_output="A page", agent=writer)
    crew = Crew(agents=[writer], tasks=[task])
    ```

    Good:

    ```python
    from crewai import Agent, Crew, Task

    writer = Agent(role="Writer", goal="Inform", backstory="A reporter.")
    task = Task(description="Summarize the news.", expected_output="A page", agent=writer)
    crew = Crew(agents=[writer], tasks=[task])
    ```
    """
    if agent.delegates.is_written and agent.delegates.value and agent.handoffs.proven_empty:
        yield Problem(
            f"{agent.title} may delegate, but it has no colleague",
            at=agent.delegates.span,
            help="add a second agent, or turn delegation off",
            related=[(agent.handoffs.span, "no other member")],
            change=Replace(agent.delegates.literal, False) if agent.delegates.literal else None,
        )
