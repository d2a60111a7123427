from collections.abc import Iterator

from lambdagent_lint.model import Agent
from lambdagent_lint.rules import Context, Problem, rule


@rule("ACME100", "too-many-tools", severity="warn", meaning="wide choice", options={"max": 8})
def too_many_tools(agent: Agent, context: Context) -> Iterator[Problem]:
    """An agent has more tools than a model chooses well between.

    Every tool is described in every request, and the wrong one is picked more often.
    """
    most = context.options["max"]
    if agent.tools.complete and len(agent.tools) > most:
        yield Problem(
            f"{agent.title} has {len(agent.tools)} tools, more than {most}",
            at=agent.tools[most].span,
            help="move some of them to a second agent",
        )
