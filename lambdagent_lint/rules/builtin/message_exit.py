from collections.abc import Iterator

from ...model import Term
from ..api import Problem, rule


@rule("L004d", "message-exit", severity="info", meaning="base case is a test on output")
def check(term: Term) -> Iterator[Problem]:
    """The loop's exit is a termination message.

    The run ends when a message passes the termination check.

    Reported:

    ```yaml
    type: parallel
    model: gpt-4o-mini
    agents:
      - {name: writer, prompt: Write a draft.}
      - {name: critic, prompt: Reply APPROVED when the draft is good.}
    multiagent: {maxRounds: 6, terminationCondition: APPROVED}
    ```

    Not reported:

    ```yaml
    type: parallel
    model: gpt-4o-mini
    agents:
      - {name: writer, prompt: Write a draft.}
      - {name: critic, prompt: Reply APPROVED when the draft is good.}
    multiagent: {maxRounds: 6}
    ```
    """
    for way in term.exits:
        if way.kind == "message":
            yield Problem(
                f"{term.title} ends on a termination message",
                at=way.span,
                help="limit its turns too, in case that message never comes",
            )
