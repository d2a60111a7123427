from collections.abc import Iterator

from ...model import Reference, Router
from ..api import Problem, rule
from ._references import reference_problem, unresolved


@rule("L023", "undefined-route-target", severity="error", meaning="branch is ⊥")
def check(subject: Router | Reference) -> Iterator[Problem]:
    """A route, handoff or goto leads nowhere.

    The run fails, or that path ends without doing its work.
    """
    if isinstance(subject, Reference):
        if subject.role == "route" and unresolved(subject):
            yield reference_problem(subject, "leads to")
        return
    for route in subject.routes:
        if route.target is None and not subject.implicit:
            yield Problem(
                f"the route `{route.label}` of {subject.title} is empty",
                at=route.span,
                help=f"give `{route.label}` something to run, or remove it",
            )
