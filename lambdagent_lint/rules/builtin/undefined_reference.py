from collections.abc import Iterator

from ...model import Reference
from ..api import Problem, rule
from ._references import reference_problem, unresolved


@rule("REF", "undefined-reference", severity="error", meaning="free variable")
def check(reference: Reference) -> Iterator[Problem]:
    """A name leads nowhere.

    No agent, task, node, tool, key, variable or file has that name.
    """
    if reference.role == "name" and unresolved(reference):
        yield reference_problem(reference, "names")
