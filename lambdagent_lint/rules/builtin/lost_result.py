from collections.abc import Iterator

from ...model import Result
from ..api import Problem, level_of, rule, with_consequence


@rule("LOST", "lost-result", severity="warn", meaning="value is discarded")
def check(result: Result) -> Iterator[Problem]:
    """Work is thrown away.

    Nothing reads a model's output, or a change to the state is made in place and not returned.
    """
    if not result.used:
        yield Problem(
            with_consequence(f"{result.owner} loses {result.what}", result),
            at=result.at,
            help=result.remedy or "use the result, or remove the step",
            level=level_of(result),
        )
