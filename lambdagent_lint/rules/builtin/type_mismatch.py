from collections.abc import Iterator

from ...analysis.typecheck import check_handover, type_check
from ...findings import Level
from ...model import Handover, Pipeline, Term
from ..api import Problem, rule


@rule("T-COMPOSE", "type-mismatch", severity="error", meaning="f >> g needs output(f) <: input(g)")
def check(subject: Pipeline | Term | Handover) -> Iterator[Problem]:
    """A step's output is not what its consumer takes, or lacks a field that the consumer reads.

    A type that is not declared, or could not be read, fits everything. Where the framework lets the wrong
    value through, this is a warning.

    Bad:

    ```yaml
    type: chain
    model: gpt-4o-mini
    steps:
      - {name: scan, prompt: List the files., outputType: {type: array}}
      - {name: rank, prompt: Rank them., inputType: Str}
    ```

    Good:

    ```yaml
    type: chain
    model: gpt-4o-mini
    steps:
      - {name: scan, prompt: List the files., outputType: {type: array}}
      - {name: rank, prompt: Rank them., inputType: {type: array}}
    ```
    """
    if isinstance(subject, Handover):
        mismatches = list(filter(None, [check_handover(subject)]))
    elif isinstance(subject, Pipeline):
        mismatches = type_check(subject.term)
    else:
        mismatches = type_check(subject) if subject.fragment else []
    for mismatch in mismatches:
        yield Problem(
            mismatch.error,
            at=mismatch.at,
            help=mismatch.fix,
            related=mismatch.related,
            level=None if mismatch.raises else Level.WARN,
            cause=f"{mismatch.composition} {mismatch.field}",
        )
