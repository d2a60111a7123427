from collections.abc import Iterator

from ...findings import Level
from ...model import Chain, Term
from ..api import Problem, rule


@rule("L024", "duplicate-step", severity="warn", meaning="redundant composition")
def check(chain: Chain) -> Iterator[Problem]:
    """One named step stands twice in a chain.

    It is paid for twice. That is seldom meant, and usually stands in for a step that is now missing.

    Bad:

    ```yaml
    type: chain
    model: gpt-4o-mini
    steps:
      - {name: draft, prompt: Write it.}
      - {name: draft, prompt: Write it.}
    ```

    Good:

    ```yaml
    type: chain
    model: gpt-4o-mini
    steps:
      - {name: draft, prompt: Write it.}
      - {name: edit, prompt: Shorten it.}
    ```
    """
    if chain.implicit or not chain.steps.complete or chain.repeated_step == "fine":
        return
    first: dict[str, Term] = {}
    for index, step in enumerate(chain.steps):
        if step.implicit or step.anonymous:
            continue
        if step.name in first:
            yield Problem(
                f"{step.title} stands twice in {chain.title}",
                at=step.span if step.span != first[step.name].span else chain.steps.span,
                help=f"remove step {index + 1}, or rename it if it is another step",
                related=[(first[step.name].span, "first here")],
                level=Level.ERROR if chain.repeated_step == "raises" else None,
                cause=step.name,
            )
        first.setdefault(step.name, step)
