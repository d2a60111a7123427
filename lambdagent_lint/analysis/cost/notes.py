"""What an evaluation records beside the figures."""

from collections.abc import Hashable
from typing import Literal, NamedTuple

from ...model import Bound, Guard, Span, Term
from .load import Load, times

BROKEN = "cannot run as it is written"
Kind = Literal["endless", "count", "price", "doubt", "remark"]


class Note(NamedTuple):
    """What qualifies a load.

    | kind | means |
    |---|---|
    | endless | nothing limits this loop |
    | count | calls may be missing from the load, which has what is unknown run once |
    | price | dollars are missing from the load |
    | doubt | the load holds, and something that was not read may keep runs far below it |
    | remark | an assumption about this pipeline |
    """

    kind: Kind
    text: str
    at: Span
    term: Term


class Scope(NamedTuple):
    shared: bool = False  # calls add to a history that later ones are sent
    cap: float = 0  # when set, only terms with their own `calls` bound count, and a loop ends within it


Part = tuple[Term, Load, float]  # a stage, one run of it, and its number of runs


class Setting(NamedTuple):
    key: Hashable
    bound: Bound
    term: Term


def setting_key(bound: Bound) -> Hashable:
    """The same for all bounds that one edit changes."""
    return id(bound.limit), None if bound.limit.is_written else bound.home


def retry_bound(guard: Guard) -> Bound:
    return Bound(guard.setting, guard.retries, least=0)


def only_the_costliest(parts: list[Part], runs: float) -> list[Part]:
    top = max(parts, key=lambda part: (part[1].usd, part[1].tokens), default=None)
    return [(part[0], part[1], times(runs, part is top)) for part in parts]


def unread_limit(term: Term, bound: Bound) -> str:
    what = f"`{bound.setting}`" if bound.tunable else f"the size of `{bound.setting}`"
    return f"{what} of {term.title} is not known before the run"


def fewest(notes: list[Note]) -> list[Note]:
    """Without repeats, and with few enough of each kind to read."""
    by_kind: dict[str, dict[str, Note]] = {}
    for note in notes:
        if len(texts := by_kind.setdefault(note.kind, {})) < 8:
            texts.setdefault(note.text, note)
    return [note for texts in by_kind.values() for note in texts.values()]
