from collections.abc import Iterator

from ...findings import Level
from ...model import START, Chain, Graph, Parallel, Team
from ..api import Problem, rule


@rule("L006", "empty-chain", severity="error", meaning="empty composition")
def check(term: Chain | Team | Parallel | Graph) -> Iterator[Problem]:
    """A chain, crew, team or graph has no steps, or no entry.

    The run does nothing, or the framework refuses to start it. It is a warning where the framework runs it
    without complaint.

    Bad:

    ```yaml
    type: chain
    model: gpt-4o-mini
    steps: []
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
    if term.implicit:
        return
    if isinstance(term, Graph):
        entries = [e for e in term.edges if START in e.sources] + [
            b for b in term.branches if b.source == START
        ]
        if term.complete and not entries:
            yield Problem(
                f"{term.title} has no entry, so none of its steps can run",
                at=term.span,
                help="mark the step that runs first",
                level=Level.WARN if term.may_be_empty else None,
            )
        return
    parts = (
        term.steps if isinstance(term, Chain) else term.members if isinstance(term, Team) else term.branches
    )
    if parts.proven_empty:
        yield Problem(
            f"{term.title} has nothing to run",
            at=parts.span,
            help=f"add at least one {'member' if isinstance(term, Team) else 'step'}",
            level=Level.WARN if term.may_be_empty else None,
        )
