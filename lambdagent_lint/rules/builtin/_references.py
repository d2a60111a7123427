"""What the rules about names share."""

from ...changes import Replace
from ...model import Reference
from ...suggest import listing, near_match
from ..api import Problem, level_of, with_consequence
from ._spelling import is_sure, may_be_meant


def unresolved(reference: Reference) -> bool:
    name = reference.name.value
    return name is not None and reference.candidates.complete and name not in reference.candidates


def reference_problem(reference: Reference, verb: str) -> Problem:
    name, kind = str(reference.name.value), reference.kind
    near = near_match(name, reference.candidates)
    known = f"use {listing(sorted(set(reference.candidates)), 'or')}, or " if reference.candidates else ""
    return Problem(
        with_consequence(f"{reference.owner} {verb} `{name}`, but there is no such {kind}", reference),
        at=reference.name.span,
        help=f"did you mean `{near}`?" if near else reference.remedy or f"{known}define the {kind}",
        related=[(reference.candidates.span, f"the {kind}s are defined here")],
        level=level_of(reference),
        change=Replace(
            reference.name.literal, near, safe=reference.fatal and is_sure(name, near, reference.candidates)
        )
        if near and reference.name.literal and may_be_meant(name, near)
        else None,
        cause=name,
    )
