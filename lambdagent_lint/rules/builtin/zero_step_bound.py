from collections.abc import Iterator

from ...model import Term
from ..api import Problem, rule


@rule("L003", "zero-step-bound", severity="error", meaning="fix₀ yields nothing")
def check(term: Term) -> Iterator[Problem]:
    """A bound is too small for any run to work.

    Zero does not mean "no limit" here: the loop never runs, or the framework raises.
    """
    for bound in term.bounds:
        limit = bound.limit.value
        if bound.limit.is_written and limit is not None and bound.least is not None and limit < bound.least:
            effect = (
                "cannot take a step" if limit <= 0 else f"cannot finish: its shortest run needs {bound.least}"
            )
            yield Problem(
                f"`{bound.setting}` is {limit}, so {term.title} {effect}",
                at=bound.limit.span,
                help=f"set `{bound.setting}` to {bound.least} or more",
            )
