"""JSON and JSONC to located values. The standard parser gives no positions."""

import json
import re
from typing import Any, NoReturn

from .limits import MAX_NESTING
from .nodes import Map, Node, Scalar, Seq
from .text import Source, SourceError

_GAP = re.compile(r"(?:[ \t\r\n]++|//[^\r\n]*+|/\*.*?\*/)*+", re.DOTALL)
_DECODER = json.JSONDecoder()


def read_json(source: Source) -> Node:
    """The root value. Comments and trailing commas are accepted."""
    return _Parser(source).document()


class _Parser:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self.at = 0

    def document(self) -> Node:
        root = self._value(0)
        if self._peek():
            self._fail("there is more text after the end of the value")
        return root

    def _peek(self) -> str:
        gap: Any = _GAP.match(self.text, self.at)
        self.at = gap.end()
        return self.text[self.at : self.at + 1]

    def _fail(self, reason: str) -> NoReturn:
        at = min(self.at, len(self.text.rstrip()))
        raise SourceError("syntax", reason, self.source.span(at, at))

    def _value(self, depth: int) -> Node:
        first = self._peek()
        if first not in ("{", "["):
            return self._scalar()
        start = self.at
        span = self.source.span(start, start)
        if depth >= MAX_NESTING:
            raise SourceError("refusal", f"it is nested deeper than the limit of {MAX_NESTING} levels", span)
        node, closer = (Map(span), "}") if first == "{" else (Seq((), span), "]")
        self.at += 1
        while self._peek() != closer:
            if isinstance(node, Map):
                node.declare(self._key(), self._value(depth + 1))
            else:
                node.add(self._value(depth + 1))
            if (following := self._peek()) == ",":
                self.at += 1
            elif following != closer:
                self._fail(f"expected `,` or `{closer}`")
        self.at += 1
        node.span = self.source.span(start, self.at)
        return node

    def _key(self) -> Scalar:
        if self._peek() != '"':
            self._fail("expected a key in double quotes")
        key = self._scalar()
        if self._peek() != ":":
            self._fail("expected `:` after the key")
        self.at += 1
        return key

    def _scalar(self) -> Scalar:
        start = self.at
        try:
            value, self.at = _DECODER.raw_decode(self.text, start)
        except json.JSONDecodeError as error:
            self.at = error.pos
            self._fail(error.msg.removesuffix(" at").removesuffix(" starting").lower())
        except ValueError:
            self._fail("the number has too many digits")
        span = self.source.span(start, self.at)
        return Scalar(value, span, span)
