"""Tells a slip of the fingers from a name that merely looks like another."""

import re
from collections.abc import Iterable


def is_sure(name: str, near: str, candidates: Iterable[object]) -> bool:
    """Whether `name` can only be `near`, misspelt."""
    return [c for c in dict.fromkeys(candidates) if isinstance(c, str) and _is_slip(name, c)] == [near]


def _is_slip(name: str, candidate: str) -> bool:
    from difflib import SequenceMatcher

    ours, theirs = (re.findall(r"[^\W\d_]+|\d+", text.casefold()) for text in (name, candidate))
    first, second = "".join(ours), "".join(theirs)
    if first == second:
        return True
    if any(len(word) < 3 or word.isdigit() for word in set(ours) ^ set(theirs)):
        return False  # `task_a` is not `task_b`
    odd = [
        "".join(word for word in words if word not in other)
        for words, other in ((ours, theirs), (theirs, ours))
    ]
    swapped = sorted(first) == sorted(second) and sum(a != b for a, b in zip(first, second, strict=True)) == 2
    return swapped or (
        SequenceMatcher(None, first, second).ratio() >= 0.88
        and SequenceMatcher(None, odd[0], odd[1]).ratio() >= 0.75
    )
