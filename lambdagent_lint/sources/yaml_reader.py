"""YAML to located values.

The tree is built from parser events, because the library's own composer has no depth or alias limit.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import yaml
from yaml.constructor import SafeConstructor
from yaml.resolver import Resolver

from .limits import MAX_NESTING, MAX_NUMBER_LENGTH, MAX_VALUES
from .nodes import Map, Node, Scalar, Seq
from .text import Source, SourceError

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TAG = "tag:yaml.org,2002:"
_RESOLVER: Any = Resolver()
_CONSTRUCTOR = SafeConstructor()
_TYPED = {_TAG + name for name in ("int", "float", "bool", "null")}
_UNREAD = object()
_NUMBER = re.compile(r"[-+]?\d[\da-fA-Fx_:.]*+")


def read_yaml(source: Source) -> list[Node]:
    """The root of each document in the file."""
    try:
        return _Builder(source).build()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        at = min(mark.index if mark else 0, len(source.text.rstrip()))
        reason = " ".join(filter(None, [error.problem, error.context]))
        if "nesting depth" in reason:  # libyaml looks ahead, so its own limit can come before ours
            raise SourceError.past(MAX_NESTING, "levels of nesting", source.span(at, at)) from None
        if source.text[at : at + 1] == "\t":
            reason = "a tab is used for indentation, where YAML allows only spaces"
        elif source.text.startswith("```", at):
            reason = "a Markdown code fence is not YAML"
        line = source.span(at, at).line
        if any(":\xa0" in text or text.startswith("\xa0") for text in source.lines[max(line - 2, 0) : line]):
            reason += "; a no-break space stands where YAML needs a plain one"
        raise SourceError("syntax", reason, source.span(at, at)) from None
    except yaml.reader.ReaderError as error:
        at = max(source.text.find(chr(error.character)), 0) if error.character > -1 else 0
        raise SourceError("syntax", str(error.reason), source.span(at, at + 1)) from None
    except UnicodeError as error:
        raise SourceError("syntax", f"the text is not valid Unicode ({error})", source.span(0, 0)) from None


@lru_cache(maxsize=4096)  # keys and small values repeat
def _typed(text: str, tag: str | None) -> Any:
    if tag is None:
        tag = _RESOLVER.resolve(yaml.ScalarNode, text, (True, False))
    elif tag != _TAG + "str" and tag not in _TYPED:
        return _UNREAD  # a custom tag, such as !ENV, computes its value
    if tag not in _TYPED:
        return text
    try:
        return _CONSTRUCTOR.yaml_constructors[tag](_CONSTRUCTOR, yaml.ScalarNode(tag, text))
    except (ValueError, LookupError):
        return _UNREAD


def _long(text: str, tag: str | None) -> Any:
    """A number of this length overflows what is computed from it."""
    is_text = tag == _TAG + "str" if tag else not _NUMBER.fullmatch(text)
    return text if is_text else _UNREAD


@dataclass(slots=True)
class _Open:
    """A mapping or sequence whose end has not come yet."""

    node: Map | Seq
    start: int
    anchor: str | None
    values_before: int
    computed: bool  # it has a custom tag
    key: Node | None = None
    merges: Node | None = None
    height: int = 1


class _Builder:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.roots: list[Node] = []
        self.stack: list[_Open] = []
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # with its size and height
        self.values = 0
        self.last_end = 0

    def build(self) -> list[Node]:
        for event in yaml.parse(self.source.text, _LOADER):
            if isinstance(event, yaml.ScalarEvent):
                node = self._scalar(event)
                if event.anchor:
                    self.anchors[event.anchor] = (node, 1, 0)
                self._attach(node, 1, 0)
            elif isinstance(event, yaml.CollectionStartEvent):
                self._open(event)
            elif isinstance(event, yaml.CollectionEndEvent):
                self._close(event)
            elif isinstance(event, yaml.AliasEvent):
                self._alias(event)
            elif isinstance(event, yaml.DocumentStartEvent):
                self.anchors.clear()
                self.values += 2 * bool(self.roots)  # a further document costs as much
        return self.roots

    def _scalar(self, event: Any) -> Node:
        start, end = event.start_mark.index, event.end_mark.index
        if event.style in ("|", ">"):
            end = start + len(self.source.text[start:end].rstrip())
        self.last_end = end
        span = self.source.span(start, end)
        value = event.value
        if event.tag or event.implicit[0]:  # a quoted text needs no look
            value = (_typed if len(value) <= MAX_NUMBER_LENGTH else _long)(value, event.tag)
        if value is _UNREAD:
            return Node(span)
        return Scalar(value, span, None if event.anchor or event.tag else span)

    def _open(self, event: Any) -> None:
        start = event.start_mark.index
        span = self.source.span(start, start)
        self._check_depth(1, start)
        node = Map(span) if isinstance(event, yaml.MappingStartEvent) else Seq((), span)
        computed = event.tag not in (None, "!") and not event.tag.startswith(_TAG)
        self.stack.append(_Open(node, start, event.anchor, self.values, computed))

    def _close(self, event: Any) -> None:
        done = self.stack.pop()
        if event.end_mark.index > event.start_mark.index:  # a closing bracket
            self.last_end = event.end_mark.index
        node = Node(done.node.span) if done.computed else done.node
        node.span = self.source.span(done.start, max(done.start, self.last_end))
        if isinstance(node, Map) and done.merges:
            for merged in done.merges.items if isinstance(done.merges, Seq) else [done.merges]:
                if isinstance(merged, Map):
                    node.entries = merged.entries | node.entries
                else:
                    node.complete = False
        if done.anchor:
            self.anchors[done.anchor] = (node, self.values - done.values_before + 1, done.height)
        self._attach(node, 1, done.height)

    def _alias(self, event: Any) -> None:
        start, self.last_end = event.start_mark.index, event.end_mark.index
        if event.anchor not in self.anchors:
            inside = any(outer.anchor == event.anchor for outer in self.stack)
            reason = f"the alias *{event.anchor} " + ("contains itself" if inside else "has no anchor")
            raise SourceError("syntax", reason, self.source.span(start, self.last_end))
        node, size, height = self.anchors[event.anchor]
        self._check_depth(height, start)
        self._attach(node, size, height)

    def _check_depth(self, height: int, at: int) -> None:
        if len(self.stack) + height > MAX_NESTING:
            raise SourceError.past(MAX_NESTING, "levels of nesting", self.source.span(at, at))

    def _attach(self, node: Node, size: int, height: int) -> None:
        self.values += size
        if self.values > MAX_VALUES:
            unit = "values once its aliases are expanded" if self.anchors else "values"
            raise SourceError.past(MAX_VALUES, unit, node.span)
        if not self.stack:
            self.roots.append(node)
            return
        parent = self.stack[-1]
        if height >= parent.height:
            parent.height = height + 1
        if isinstance(parent.node, Seq):
            parent.node.add(node)
        elif parent.key is None:
            parent.key = node
        else:
            key, parent.key = parent.key, None
            if not isinstance(key, Scalar):
                parent.node.complete = False
            elif key.value == "<<" and key.span.end_column - key.span.column == len("<<"):  # not quoted
                parent.merges = node
            else:
                parent.node.declare(key, node)
