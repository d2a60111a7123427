from collections.abc import Iterator

from ...model import Trigger
from ..api import Problem, level_of, rule, with_consequence


@rule("DEAD", "unreachable", severity="warn", meaning="dead term")
def check(trigger: Trigger) -> Iterator[Problem]:
    """No run can reach this step, route, join or guardrail.

    The run succeeds without it, so its work is skipped in silence.
    """
    if not trigger.can_fire:
        yield Problem(
            with_consequence(f"{trigger.owner} never runs: {trigger.reason}", trigger),
            at=trigger.at,
            help=trigger.remedy or "connect it, or remove it",
            related=trigger.related,
            level=level_of(trigger),
        )
