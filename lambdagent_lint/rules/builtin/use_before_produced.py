from collections.abc import Iterator

from ...model import Dependency
from ..api import Problem, level_of, rule, with_consequence


@rule("ORDER", "use-before-produced", severity="error", meaning="variable is used before it is bound")
def check(fact: Dependency) -> Iterator[Problem]:
    """A step consumes the output of a step that cannot have run before it.

    The value is not there yet. Where only some paths skip the producer, this is a warning.
    """
    if not fact.produced_first:
        yield Problem(
            with_consequence(f"{fact.owner} needs {fact.producer}, which does not come before it", fact),
            at=fact.at,
            help=fact.remedy or f"put {fact.producer} before {fact.owner}",
            related=[(fact.producer_span, "produced here")],
            level=level_of(fact),
            cause=fact.producer,
        )
