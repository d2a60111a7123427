"""Edits of YAML and JSON."""

import json
import re
from collections.abc import Iterator
from typing import Any

import yaml

from ..changes import Change, Insert, Replace
from ..sources.files import JSON_SUFFIXES, YAML_SUFFIXES, File
from ..sources.nodes import Map, Node, Seq, is_null
from ..sources.text import Source
from .edits import Splice, line_end
from .layout import Item, Layout, Shape

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_PLAIN = re.compile(r"[^\W\d][\w./-]*(?: [\w./-]+)*")
_LINE = re.compile(r"[^\r\n]*")


def is_json(file: File) -> bool:
    return file.path.endswith(JSON_SUFFIXES) or (
        not file.path.endswith(YAML_SUFFIXES) and file.text.lstrip().startswith("{")
    )


class Document(Layout):
    """A data file, with its collections and its rewritable scalars by the offset where each starts."""

    def __init__(self, source: Source) -> None:
        super().__init__(source.text, "\n")
        self.source = source
        self.collections: dict[int, Shape] = {}
        self.scalars: dict[int, int] = {}

    def splices(self, change: Change) -> list[Splice]:
        start, end = self.source.offsets(change.at)
        if isinstance(change, Insert):
            self.newline = line_end(self.source, change.at.line)
            return self.insert(self.collections[start], change) if start in self.collections else []
        if self.scalars.get(start) != end:
            return []
        value = change.value if isinstance(change, Replace) else change.name
        quote = self.text[start:end][:1]
        if quote in ("'", '"') and type(value) in (int, float):
            value = str(value)
        if not isinstance(value, str) or quote not in ("'", '"'):
            return [Splice(start, end, " " * (start == end) + self.spell(value))]
        single = quote == "'" and value.isprintable()
        return [Splice(start, end, "'{}'".format(value.replace("'", "''")) if single else _json(value))]

    def is_shared(self, offset: int) -> bool:
        """Whether what stands at an offset is used in another place too."""
        return False


def _json(value: object) -> str:
    """JSON, which is YAML too. Only what cannot be seen is escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() or c > "\uffff" else f"\\u{ord(c):04x}" for c in text)


class JsonDocument(Document):
    def __init__(self, source: Source, root: Node) -> None:
        super().__init__(source)
        self._shape(root)

    def spell(self, value: object) -> str:
        return _json(value)

    def _shape(self, node: Node) -> Shape:
        start, end = self.source.offsets(node.span)
        if not isinstance(node, Map | Seq):
            self.scalars[start] = end
            return Shape("null" if is_null(node) else "other", start, end)
        if isinstance(node, Seq):
            items = [Item(None, shape.start, shape) for shape in map(self._shape, node.items)]
        else:
            entries = sorted(node.entries.values(), key=lambda entry: entry.key.span)
            items = [Item(e.key.value, self._shape(e.key).start, self._shape(e.value)) for e in entries]
        self.collections[start] = shape = Shape("list" if isinstance(node, Seq) else "map", start, end, items)
        return shape


class YamlDocument(Document):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._blocks: set[Shape] = set()  # the collections that have no brackets
        self._open_ended: set[int] = set()  # where a `|` or `>` text ends: a line after it may change it
        self._shared: list[Shape] = []
        self._keys: dict[Shape, set[str | None]] = {}  # those of a mapping, with the ones that `<<` brings in
        self.strings: list[Shape] = []
        events = yaml.parse(source.text, _LOADER)
        for event in events:
            if isinstance(event, yaml.DocumentStartEvent):
                self._shape(next(events), events, {})

    def is_shared(self, offset: int) -> bool:
        return any(shape.start <= offset < shape.end for shape in self._shared)

    def spell(self, value: object) -> str:
        if isinstance(value, dict):
            return "{" + ", ".join(f"{self.spell(k)}: {self.spell(v)}" for k, v in value.items()) + "}"
        if isinstance(value, list | tuple):
            return f"[{', '.join(map(self.spell, value))}]"
        if not isinstance(value, str):
            return yaml.safe_dump(value).partition("\n")[0]
        return value if _PLAIN.fullmatch(value) and yaml.safe_load(value) == value else _json(value)

    def insert(self, shape: Shape, change: Insert) -> list[Splice]:
        found = super().insert(shape, change)
        return [] if found and self.is_shared(found[0].start) else found

    def add(self, shape: Shape, key: str | None, value: object) -> list[Splice]:
        if self.is_shared(shape.start) or (key and key in self._keys[shape]):
            return []
        if shape not in self._blocks:
            return super().add(shape, key, value)
        first = shape.items[0].start
        lead = self.before(first)
        if key is None:
            if not (dash := re.fullmatch(r"[ -]*- +", lead)):
                return []
            lines, column = [f"- {self.spell(value)}"], dash[0].rindex("-")
        elif lead.strip(" -"):
            return []
        else:
            lines, column = list(self._lines(key, value, self._step(shape))), len(lead)
        gap = self.newline + " " * column
        for item in reversed(shape.items if key else shape.items[-1:]):
            if item.value.end not in self._open_ended and (rest := _LINE.match(self.text, item.value.end)):
                return [Splice(rest.end(), rest.end(), "".join(gap + line for line in lines))]
        return [Splice(first, first, "".join(line + gap for line in lines))] if key else []

    def _lines(self, key: str, value: object, step: str) -> Iterator[str]:
        if not isinstance(value, dict) or not value:
            yield f"{self.spell(key)}: {self.spell(value)}"
            return
        yield f"{self.spell(key)}:"
        yield from (step + line for k, v in value.items() for line in self._lines(k, v, step))

    def _has_room(self, scalar: Shape) -> bool:
        """An empty value can be written only straight after its colon."""
        return scalar.end > scalar.start or self.text[scalar.start - 1 : scalar.start] == ":"

    def _step(self, shape: Shape) -> str:
        """How far a mapping indents those inside it."""
        for item in shape.items:
            if item.value in self._blocks and item.value.kind == "map":
                return " " * (len(self.before(item.value.items[0].start)) - len(self.before(item.start)))
        return "  "

    def _shape(self, event: Any, events: Iterator[Any], anchors: dict[str, Shape]) -> Shape:
        shape = Shape("other", event.start_mark.index, event.end_mark.index)
        if isinstance(event, yaml.AliasEvent):
            self._shared.append(target := anchors[str(event.anchor)])
            self._keys[shape] = self._keys.get(target, set())
            return shape
        if event.anchor:
            anchors[event.anchor] = shape
        if isinstance(event, yaml.ScalarEvent):
            self.strings.append(shape)
            if event.style in ("|", ">"):
                self._open_ended.add(shape.end)
            elif not event.anchor and not event.tag and self._has_room(shape):
                self.scalars[shape.start] = shape.end
                if not event.style and event.value in ("", "~", "null", "Null", "NULL"):
                    shape.kind = "null"
            return shape
        is_map = isinstance(event, yaml.MappingStartEvent)
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            first = self._shape(inner, events, anchors)
            value = self._shape(next(events), events, anchors) if is_map else first
            shape.items.append(Item(getattr(inner, "value", None) if is_map else None, first.start, value))
        closer: Any = inner
        bracketed = closer.end_mark.index > closer.start_mark.index
        shape.end = closer.end_mark.index if bracketed else shape.items[-1].value.end
        merged = (self._keys.get(item.value, ()) for item in shape.items if item.key in (None, "<<"))
        self._keys[shape] = {item.key for item in shape.items}.union(*merged)
        if not event.tag and bracketed == bool(event.flow_style):
            shape.kind = "map" if is_map else "list"
            self.collections[shape.start] = shape
        if not event.flow_style:
            self._blocks.add(shape)
        return shape
