from collections.abc import Iterator

from ...model import Reference, Router
from ..api import Problem, rule
from ._references import reference_problem, unresolved


@rule("L023", "undefined-route-target", severity="error", meaning="branch is ⊥")
def check(subject: Router | Reference) -> Iterator[Problem]:
    """A route, handoff or goto leads nowhere.

    The run fails, or that path ends without doing its work.

    The fix writes the near match. It is safe where the framework raises and only one name can be meant.

    Bad:

    ```yaml
    type: router
    model: gpt-4o-mini
    classifier: {prompt: Answer `sales` or `support`.}
    routes:
      sales: {prompt: Quote a price.}
      support:
    default: {prompt: Ask what the customer needs.}
    ```

    Good:

    ```yaml
    type: router
    model: gpt-4o-mini
    classifier: {prompt: Answer `sales` or `support`.}
    routes:
      sales: {prompt: Quote a price.}
      support: {prompt: Solve the problem.}
    default: {prompt: Ask what the customer needs.}
    ```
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
