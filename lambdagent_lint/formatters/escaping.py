"""Keeps users' text as text, wherever it is shown."""

import re

# Controls, line separators, the marks that reorder text, and surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_RUNNER_COMMAND = re.compile(r"(##(?:vso)?)\[")  # GitHub and Azure obey these anywhere in a line


def printable(text: str) -> str:
    """One line that a terminal, or the log of a CI runner, shows and does not obey."""
    if "##" in text:
        text = _RUNNER_COMMAND.sub(r"\1\\x5b", text)
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


_MARKDOWN_SIGN = re.compile(r"[\\`*_\[\]<>&|~$#]|:(?=//|\w+:)|(?<=www)\.", re.IGNORECASE)


def markdown_text(text: str) -> str:
    """Text for a table cell or a heading: it starts no markup, link or mention."""
    return _MARKDOWN_SIGN.sub(r"\\\g<0>", printable(text)).replace("@", "@&#8203;")


def markdown_code(text: str) -> str:
    text = printable(text)
    if text.strip() and not re.search(r"[`|]", text):
        return f"`{text}`"
    return f"<code>{markdown_text(text)}</code>"


def markdown_message(message: str) -> str:
    """A message, with what it quotes in backticks as code."""
    pieces = re.split(r"(?<!`)`([^`]+)`(?!`)", message)
    return "".join(markdown_code(p) if number % 2 else markdown_text(p) for number, p in enumerate(pieces))
