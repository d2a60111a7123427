"""How figures are written."""

from math import inf


def finite(figure: float) -> float | None:
    return figure if figure < inf else None


def dollars(amount: float) -> str:
    if 0 < amount < 0.0001:
        return "under $0.0001"
    if amount >= 1e12:
        return f"${amount:.2g}"
    return f"${amount:,.{4 if 0 < amount < 0.01 else 3 if 0 < amount < 0.1 else 2 if amount < 1000 else 0}f}"


def number(count: float) -> str:
    return f"{count:,.0f}" if count < 1e15 else f"{count:.2g}"


def counted(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    for unit, size in (("days", 86400), ("h", 3600), ("min", 60)):
        if seconds >= 3 * size:
            return f"{number(seconds / size)} {unit}"
    return f"{seconds:.0f} s"


def percent(share: float) -> str:
    if 0.995 <= share < 1:
        return "over 99%"
    return "under 0.01%" if share < 0.0001 else f"{share:.0%}" if share >= 0.1 else f"{share * 100:.2g}%"
