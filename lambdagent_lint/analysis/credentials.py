"""Tells credentials from placeholders, and masks them."""

import re
from collections.abc import Collection, Iterator
from functools import cache

SIGN = r"\d[A-Za-z]+\d|[A-Za-z]\d+[A-Za-z]"  # a cheap test that every credential passes
_ISSUED = (
    r"(?<![A-Za-z0-9_-])(?:sk-[A-Za-z0-9_-]{20,}|(?:gsk|hf|ghp|gho|ghs|github_pat|lsv2|r8|sk_live)_[A-Za-z0-9_]{24,}"
    r"|(?:tvly|pplx|xai|nvapi|xox[abp])-[A-Za-z0-9_-]{20,}|AIza[A-Za-z0-9_-]{35}|AKIA[A-Z0-9]{16})"
)
_KEY_WORD = (
    r"(?:api[_ -]?key|(?:access|secret|private|app|auth|subscription)[_-]?key|secret|token|passw(?:or)?d"
    r"|authorization)"
)
_TOKEN = r"[A-Za-z0-9_.+/=~!@#%^*-]{12,}"
_PIECE = r"[A-Za-z0-9_.+/=~!@#%^-]{8,}"
# A credential inside a longer text: a header, a query string, a URL with a password.
_EMBEDDED = (
    rf"(?i:\bBearer +|{_KEY_WORD}[\\\"']{{0,2}} {{0,3}}[:=] {{0,3}}[\\\"']{{0,2}}|[?&]key=)({_TOKEN})"
    r"|://[^\s/:@]{1,64}:([^\s/:@]{12,})@"
)
_PLACEHOLDER = (
    r"(?i)your|xxx|\*\*\*|\.\.\.|example|sample|dummy|fake|mock|test|demo|placeholder|change[_-]?me|replace|insert"
    r"|redacted|[_-]here|secret|passw|api[_-]?key|12345|abcdef|(.)\1{5}"
)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)


def find_credentials(key: str, text: str) -> list[str]:
    """The credentials in a text that stands under `key`."""
    if len(text) < 12 or not _compiled(SIGN).search(text):
        return []
    found = [*_compiled(_ISSUED).findall(text), *_embedded(text)]
    if _compiled(rf"(?i){_KEY_WORD}$").search(key) and _compiled(_TOKEN).fullmatch(text.strip()):
        found.append(text.strip())
    return [candidate for candidate in dict.fromkeys(found) if _looks_issued(candidate)]


def _embedded(text: str) -> Iterator[str]:
    if any(sign in text for sign in (":", "=", "earer ")):
        yield from (match[1] or match[2] for match in _compiled(_EMBEDDED).finditer(text))


def _looks_issued(candidate: str) -> bool:
    """Issued keys mix letters and digits; names, paths and placeholders are made of words."""
    pieces = re.split(r"[_./-]", candidate)
    mixed = any(len(re.findall(r"[A-Za-z]\d|\d[A-Za-z]", piece)) >= 3 for piece in pieces)
    mixed = mixed or any(_is_long_and_random(piece) for piece in pieces)
    return mixed and not _compiled(_PLACEHOLDER).search(candidate)


def _is_long_and_random(piece: str) -> bool:
    changes = len(re.findall(r"[a-z][A-Z]", piece))
    return len(piece) >= 24 and changes * 6 >= len(piece) and _compiled(SIGN).search(piece) is not None


def mask(text: str, known: Collection[str] = ()) -> str:
    """Star out the `known` credentials and any that the text shows by itself. The length stays."""
    for credential in sorted({*known, *find_credentials("", text)}, key=len, reverse=True):
        text = text.replace(credential, "*" * len(credential))
    # Code may join a credential from several strings.
    for piece in _compiled(rf"""(?<=["']){_PIECE}(?=["'])""").findall(text) if known else ():
        if any(piece in credential for credential in known):
            text = text.replace(piece, "*" * len(piece))
    return text
