from collections.abc import Iterator

from ...changes import Insert
from ...model import Team
from ..api import Problem, rule
from ._loops import has_bound


@rule("L021", "endless-conversation", severity="error", meaning="fix with no base case and no bound")
def check(team: Team) -> Iterator[Problem]:
    """A conversation has no exit condition and no bound.

    The agents keep answering each other until the process is stopped.

    The fix sets a limit of 25 (unsafe).

    Bad:

    ```yaml
    type: parallel
    model: gpt-4o-mini
    agents:
      - {name: writer, prompt: Write a draft.}
      - {name: critic, prompt: Reply APPROVED when the draft is good.}
    multiagent: {}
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
    if team.counted and team.exits.proven_empty and not has_bound(team):
        bound = next((b for b in team.bounds if b.tunable), None)
        yield Problem(
            f"{team.title} has no exit condition and no bound, so it never stops",
            at=team.span,
            help="add a termination condition and " + (f"set `{bound.setting}`" if bound else "a bound"),
            change=Insert(*bound.home, 25) if bound and bound.home and not bound.limit.is_written else None,
        )
