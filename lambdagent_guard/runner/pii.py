"""Finds e-mail addresses, and phone, card and US social security numbers, by their written form."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from ..errors import GuardError

_AFTER_ESCAPE = r"(?<=\\[nrt])"  # in JSON that is nested in a string, a line end is a backslash and a letter
_AFTER_COLOR = r"(?<=\x1b\[\dm)|(?<=[\[;]\d\dm)"
_START = rf"(?:{_AFTER_ESCAPE}|{_AFTER_COLOR}|(?<![A-Za-z\d])(?<!\d[.-]))"
_END = r"(?![A-Za-z\d]|[.-]\d)"
_GAP = r"[\s.\-‐-―]"


def _luhn(text: str) -> bool:
    digits = [int(digit) for digit in reversed(text) if digit.isdecimal()]
    return sum(digits[::2] + [sum(divmod(2 * digit, 10)) for digit in digits[1::2]]) % 10 == 0


def _labelled(labels: str, digits: str) -> str:
    """Bare digits could be anything, so they count only after a label."""
    return rf"(?i:(?<![a-z])(?:{labels}))\D{{1,16}}?(?P<found>{digits}){_END}"


def _number(forms: str) -> str:
    return rf"{_START}(?P<found>{forms}){_END}"


_CARD = rf"[2-6](?:\d{{12,18}}|\d{{3}}(?:{_GAP}\d{{4}}){{3}}|\d{{3}}{_GAP}\d{{6}}{_GAP}\d{{4,5}})"
_ABROAD = rf"\+\d(?:{_GAP}?\(?\d\)?){{7,14}}"
_NORTH_AMERICAN = rf"(?:1{_GAP})?(?:\(\d{{3}}\){_GAP}?|\d{{3}}{_GAP})\d{{3}}{_GAP}\d{{4}}"
_TRUNK = r"\(?0[1-9]\d{0,3}\)?[ -]\d{3,4}[ -]\d{4}|0[1-9](?:[ .]\d\d){4}|0[1-9]\d{3} \d{6}"
_EMAIL = (
    rf"(?:{_AFTER_ESCAPE}|(?<![\w.+%-])(?!(?<=\\)[nrt]))"
    r"(?P<found>[\w.+%-]++(?:'[\w.+%-]++)?@(?:[\w-]++\.)+[^\W\d_]{2,})"
)
_FORMS: list[tuple[str, re.Pattern[str], Callable[[str], bool]]] = [
    ("EMAIL", re.compile(_EMAIL), bool),
    ("CARD", re.compile(_number(_CARD)), _luhn),
    ("SSN", re.compile(_number(r"\d{3}[ \-‐-―]\d\d[ \-‐-―]\d{4}")), bool),
    ("SSN", re.compile(_labelled("ssn|social security", r"\d{9}")), bool),
    ("PHONE", re.compile(_number(f"{_ABROAD}|{_NORTH_AMERICAN}|{_TRUNK}")), bool),
    (
        "PHONE",
        re.compile(_labelled(r"(?:tele)?phone|tel\b|mobile|cell\b|fax", r"\d{10,11}|\d{3}-\d{4}")),
        bool,
    ),
]


class PersonalDataFound(GuardError):
    """`deny_on_pii` met personal data."""


def redact(value: Any) -> Any:
    """JSON data with each find replaced by its kind, such as `[EMAIL]`."""
    return _redact(value, set())


class Screen:
    """Applies the guardrails of a job to JSON data."""

    def __init__(self, guardrails: Iterable[str]) -> None:
        self._guardrails = set(guardrails)

    def __call__(self, value: Any, where: str) -> Any:
        if not self._guardrails:
            return value
        kinds: set[str] = set()
        clean = _redact(value, kinds)
        if kinds and "deny_on_pii" in self._guardrails:
            raise PersonalDataFound(f"deny_on_pii: {where} holds personal data ({', '.join(sorted(kinds))})")
        return clean

    def hide(self, value: Any) -> Any:
        """For the report of an error, which has to get out under either guardrail."""
        return redact(value) if self._guardrails else value


def _redact(value: Any, kinds: set[str], label: str = "") -> Any:
    if isinstance(value, dict):
        clean: dict[str, Any] = {}
        for key, item in value.items():
            name = _redact(key, kinds)
            clean[f"{name} {len(clean)}" if name in clean else name] = _redact(item, kinds, f"{name}: ")
        return clean
    if isinstance(value, list):
        return [_redact(item, kinds, label) for item in value]
    if not isinstance(value, str) and not (isinstance(value, int) and 10**8 <= value < 10**19):
        return value
    text = label + str(value)
    for kind, pattern, confirms in _FORMS:
        kept, done, at = [], 0, 0
        while match := pattern.search(text, at):
            at = match.start() + 1
            if match.start("found") >= len(label) and confirms(match["found"]):
                kinds.add(kind)
                kept += [text[done : match.start("found")], f"[{kind}]"]
                done = at = match.end("found")
        text = "".join(kept) + text[done:]
    return value if text == label + str(value) else text[len(label) :]
