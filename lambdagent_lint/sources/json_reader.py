"""JSON and JSONC to located values. The standard parser gives no positions."""

import json
import re
from typing import Any, NoReturn

from .limits import MAX_NESTING, MAX_NUMBER_LENGTH, MAX_VALUES
from .nodes import Map, Node, Scalar, Seq
from .text import Source, SourceError

_GAP = re.compile(r"(?:[ \t\r\n]++|//[^\r\n]*+|/\*.*?\*/)*+", re.DOTALL)
_LONG_NUMBER = re.compile(rf"-?\d[\d.eE+-]{{{MAX_NUMBER_LENGTH},}}")
_DECODER = json.JSONDecoder()
_DISCARDER = json.JSONDecoder(object_pairs_hook=bool, parse_float=bool, parse_int=bool, strict=False)
_BULK = ("outputs", "metadata", "attachments")  # most of a notebook, and never its code


def read_json(source: Source) -> Node:
    """The root value. Comments and trailing commas are accepted. A notebook's outputs are left unread."""
    return _Parser(source).document()


class _Parser:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text = source.text
        self.at = self.values = 0
        self.unread = _BULK if source.path.endswith(".ipynb") else ()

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
        if self.text.startswith("```", at):
            reason = "a Markdown code fence is not JSON"
        raise SourceError("syntax", reason, self.source.span(at, at))

    def _value(self, depth: int) -> Node:
        first = self._peek()
        self.values += 1
        if self.values > MAX_VALUES:
            raise SourceError.past(MAX_VALUES, "values", self.source.span(self.at, self.at))
        if first != '"' and (number := _LONG_NUMBER.match(self.text, self.at)):
            self.at = number.end()
            return Node(self.source.span(*number.span()))
        if first not in ("{", "["):
            return self._scalar()
        start = self.at
        span = self.source.span(start, start)
        if depth >= MAX_NESTING:
            raise SourceError.past(MAX_NESTING, "levels of nesting", span)
        node, closer = (Map(span), "}") if first == "{" else (Seq((), span), "]")
        self.at += 1
        while self._peek() != closer:
            if isinstance(node, Map):
                key = self._key()
                node.declare(key, (key.value in self.unread and self._skip()) or self._value(depth + 1))
            else:
                node.add(self._value(depth + 1))
            if (following := self._peek()) == ",":
                self.at += 1
            elif following != closer:
                self._fail(f"expected `,` or `{closer}`")
        self.at += 1
        node.span = self.source.span(start, self.at)
        return node

    def _skip(self) -> Node | None:
        """Pass over a value at the speed of the standard parser. None if that parser refuses it."""
        self._peek()
        start = self.at
        try:
            self.at = _DISCARDER.raw_decode(self.text, start)[1]
        except (ValueError, RecursionError):
            self.unread = ()  # each failure costs a scan of the text before it
            return None
        return Node(self.source.span(start, self.at))

    def _key(self) -> Scalar:
        self.values += 1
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
        span = self.source.span(start, self.at)
        return Scalar(value, span, span)
