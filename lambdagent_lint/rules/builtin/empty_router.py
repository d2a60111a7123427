from collections.abc import Iterator

from ...model import Router
from ..api import Problem, rule


@rule("L005", "empty-router", severity="error", meaning="case with no branches")
def check(router: Router) -> Iterator[Problem]:
    """A router has no routes.

    Whatever the classifier answers, there is nowhere to go.

    Bad:

    ```yaml
    type: router
    model: gpt-4o-mini
    classifier: {prompt: Answer `sales` or `support`.}
    routes: {}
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
    if router.routes.proven_empty and not router.implicit:
        yield Problem(
            f"{router.title} has no routes",
            at=router.routes.span,
            help="add a route for each label that can be chosen",
        )
