from collections.abc import Iterator

from ...changes import Insert
from ...model import Reference, Router
from ...suggest import listing
from ..api import Problem, rule, with_consequence
from ._references import unresolved


@rule("L013", "non-exhaustive-route", severity="warn", meaning="case is not exhaustive")
def check(subject: Router | Reference) -> Iterator[Problem]:
    """The model may choose a label that has no route, and there is no default.

    The run fails or ends with no answer, but only for the inputs that get that label.

    The fix adds a default route with a fixed apology, for you to reword (unsafe).

    Bad:

    ```yaml
    type: router
    model: gpt-4o-mini
    classifier: {prompt: Answer `sales` or `support`.}
    routes:
      sales: {prompt: Quote a price.}
      support: {prompt: Solve the problem.}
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
        if subject.role == "choice" and unresolved(subject):
            name = subject.name.value
            yield Problem(
                with_consequence(f"{subject.owner} may choose `{name}`, which has no route", subject),
                at=subject.name.span,
                help=subject.remedy or f"add a route for `{name}`",
                related=[(subject.candidates.span, "the routes")],
                cause=str(name),
            )
    elif subject.classifier and subject.routes and subject.routes.complete and not subject.default:
        labels = listing((route.label for route in subject.routes), "or")
        fallback = "Sorry, I cannot help with that."
        yield Problem(
            f"{subject.title} has no default, so an answer other than {labels} has nowhere to go",
            at=subject.routes.span,
            help="add a `default` route",
            change=Insert(*subject.default_home, fallback) if subject.default_home else None,
        )
