from collections.abc import Iterator

from ...changes import Insert
from ...model import Graph, Term
from ..api import Problem, rule
from ._loops import can_repeat, has_bound


@rule("L022", "exit-without-bound", severity="warn", meaning="fix with a base case only")
def check(term: Term) -> Iterator[Problem]:
    """Only the model can end this loop, and nothing bounds it.

    If the model never takes the exit, the run goes on until the process is stopped.

    The fix sets a limit of 25 (unsafe).

    Bad:

    ```yaml
    type: parallel
    model: gpt-4o-mini
    agents:
      - {name: writer, prompt: Write a draft.}
      - {name: critic, prompt: Reply APPROVED when the draft is good.}
    multiagent: {terminationCondition: APPROVED}
    ```

    Good:

    ```yaml
    type: parallel
    model: gpt-4o-mini
    agents:
      - {name: writer, prompt: Write a draft.}
      - {name: critic, prompt: Reply APPROVED when the draft is good.}
    multiagent: {maxRounds: 6, terminationCondition: APPROVED}
    ```
    """
    if has_bound(term) or not term.exits.complete or not term.exits:
        return
    if not (can_repeat(term) if isinstance(term, Graph) else term.repeats):
        return
    if any(b.limit.is_written for b in term.bounds) or any(
        way.kind in ("human", "forced") for way in term.exits
    ):
        return  # a bound that is switched off is L018's
    if bound := next((b for b in term.bounds if b.tunable), None):
        yield Problem(
            f"{term.title} stops only if the model takes its exit; nothing bounds it",
            at=term.exits[0].span,
            help=f"set `{bound.setting}` to the most that a run should need, such as 25",
            change=Insert(*bound.home, 25) if bound.home else None,
        )
