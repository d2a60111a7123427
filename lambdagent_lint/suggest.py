"""Near matches for a name that was not found."""

from collections.abc import Iterable


def near_match(name: str, candidates: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    by_folded = {candidate.casefold(): candidate for candidate in sorted(candidates) if candidate != name}
    close = get_close_matches(name.strip().casefold(), by_folded, n=1, cutoff=0.7)
    return by_folded[close[0]] if close else None


def listing(names: Iterable[object], last: str = "and", most: int = 8) -> str:
    """ "`a`, `b` and `c`", cut short after `most`."""
    quoted = [f"`{name}`" for name in names]
    if len(quoted) > most:
        quoted[most:] = [f"{len(quoted) - most} more"]
    return f" {last} ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))
