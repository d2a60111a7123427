from collections.abc import Iterator

from ...model import Term
from ..api import Problem, rule


@rule("L004d", "message-exit", severity="info", meaning="base case is a test on output")
def check(term: Term) -> Iterator[Problem]:
    """The loop's exit is a termination message.

    The run ends when a message passes the termination check.
    """
    for way in term.exits:
        if way.kind == "message":
            yield Problem(
                f"{term.title} ends on a termination message",
                at=way.span,
                help="limit its turns too, in case that message never comes",
            )
