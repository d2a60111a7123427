"""Tells a slip of the fingers from a name that merely looks like another."""

import re
from collections.abc import Iterable


def may_be_meant(name: str, near: str) -> bool:
    """Whether the words in which they differ are alike. `filter_agent` is not `followup_agent`."""
    odd, other = _odd_words(name, near)
    return not odd or not other or _likeness(odd, other) >= 0.5


def is_sure(name: str, near: str, candidates: Iterable[object]) -> bool:
    """Whether `name` can only be `near`, misspelt."""
    return [c for c in dict.fromkeys(candidates) if isinstance(c, str) and _is_slip(name, c)] == [near]


def _is_slip(name: str, candidate: str) -> bool:
    first, second = "".join(_words(name)), "".join(_words(candidate))
    if first == second:
        return True
    odd, other = _odd_words(name, candidate)
    if any(len(word) < 3 or word.isdigit() for word in odd + other):
        return False  # `task_ab` is not `task_a`
    swapped = sorted(first) == sorted(second) and sum(map(str.__ne__, first, second)) == 2
    return swapped or (_likeness(first, second) >= 0.88 and _likeness(odd, other) >= 0.75)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", name.casefold())


def _odd_words(name: str, other: str) -> tuple[list[str], list[str]]:
    ours, theirs = _words(name), _words(other)
    return [word for word in ours if word not in theirs], [word for word in theirs if word not in ours]


def _likeness(first: Iterable[str], second: Iterable[str]) -> float:
    from difflib import SequenceMatcher

    return SequenceMatcher(None, "".join(first), "".join(second)).ratio()
