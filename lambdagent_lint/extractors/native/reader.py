"""Reads located values as the layout says, and records the facts that KEY and VALUE judge."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from ...model import (
    UNKNOWN_TYPE,
    Bound,
    Choice,
    Constraint,
    Fact,
    Items,
    Span,
    Value,
    default,
    unknown,
    written,
)
from ...model.printing.layout import MARKS, TERMS
from ...model.printing.shapes import ABSENT, Atom, Key, Many, Named, Record, Shape, field_defaults
from ...model.printing.type_data import TYPE_NAMES, type_from_data
from ...sources.nodes import Map, Node, Scalar, Seq, is_null, plain, text_of
from ..fields import Fields

_ENVIRONMENT = re.compile(r"\$\{[^{}]+\}")
_PROSE = ("systemPrompt", "prompt", "mergePrompt", "text", "description")


class Place(NamedTuple):
    """Where a value stands."""

    key: str
    span: Span  # of the key, or of the value if it is a list's item
    owner: str
    position: int | None = None


class Reader:
    """Reads the keys of one term. `nested` makes the terms inside it."""

    def __init__(
        self,
        facts: list[Fact],
        labels: dict[tuple[str, str], Any],
        printed: bool,
        nested: "Callable[[Reader, Node, str, Place], Any]",
    ) -> None:
        self.facts = facts
        self.labels = labels  # the limits and counters that the document shares by label
        self.printed = printed
        self.nested = nested

    def values(
        self, fields: Fields, record: Record, hints: Mapping[str, str] | None = None
    ) -> dict[str, Any]:
        """What a mapping gives, by attribute."""
        if not record.open:
            own = [k for k in fields.map.entries if isinstance(k, str) and k.startswith(("x-", "_"))]
            self.facts.append(fields.keys({*(key.name for key in record.keys + MARKS), *own}, hints))
        unsure, defaulted, notes = (plain(fields.map.get(mark.name)) for mark in MARKS)
        found: dict[str, Any] = {}
        for key in record.keys:
            is_unsure = isinstance(unsure, list) and key.name in unsure
            node = fields.node(key.name) or (Node(fields.span) if is_unsure else None)
            if node is None or (is_null(node) and not self._keeps_null(key.shape)):
                if key.required:
                    self.demand(fields.owner, fields.span, f"needs `{key.name}`", f"add `{key.name}`")
                continue
            value = self.read(node, key.shape, Place(key.name, fields.key_span(key.name), fields.owner))
            if isinstance(value, Items):
                value.complete &= not is_unsure
                value = key.shape.into(value) if isinstance(key.shape, Many) and key.shape.into else value
            elif isinstance(value, Value):
                if isinstance(defaulted, list) and key.name in defaulted and value.is_written:
                    value = default(value.value)
                if isinstance(notes, dict) and key.name in notes:
                    value = replace(value, note=str(notes[key.name]))
            given = value if key.is_section else {key.attribute: value} if key.attribute else {}
            found = found | given if key.name in fields else given | found
        found = {name: value for name, value in found.items() if value is not ABSENT}
        return {key.attribute: key.absent for key in record.keys if key.absent is not ABSENT} | found

    def demand(self, owner: str, at: Span, demand: str, remedy: str, **effect: Any) -> None:
        self.facts.append(Constraint(owner=owner, holds=False, at=at, demand=demand, remedy=remedy, **effect))

    def read(self, node: Node, shape: Shape, place: Place) -> Any:
        if isinstance(shape, Atom):
            value = self._atom(node, shape, place)
            return value if shape.tracked else value.value if value.is_written else ABSENT
        if isinstance(shape, Many):
            return self._many(node, shape, place)
        if isinstance(shape, Named):
            return self._named(node, shape, place)
        if isinstance(shape, Record):
            return self._record(node, shape, place)
        if shape in ("type", "type value"):
            value = self._type(node, place)
            return value if shape == "type value" else value.value or UNKNOWN_TYPE
        return ABSENT if shape == "any" else self.nested(self, node, shape, place)

    def is_a(self, node: Node, kinds: tuple[type, ...], place: Place) -> bool:
        """Whether a node is of one of these kinds. What the environment fills in may be of any."""
        if is_null(node) and type(None) not in kinds and place.position is not None:
            self.demand(place.owner, place.span, f"has an empty item in `{place.key}`", "remove the item")
        if type(node) is Node or is_null(node) or (not self.printed and _reads_environment(node, place)):
            return False
        holder = Map(node.span)
        holder.put(Scalar(place.key, place.span), node)
        facts = [f for f in Fields(holder, place.owner).kinds({place.key: kinds}) if not vars(f)["holds"]]
        if place.position is not None:
            each = f"each item of `{place.key}`"
            for fact in map(vars, facts):
                fact |= {part: fact[part].replace(f"`{place.key}`", each) for part in ("demand", "remedy")}
        self.facts += facts
        return not facts

    def _keeps_null(self, shape: Shape) -> bool:
        return isinstance(shape, Atom) and (type(None) in shape.kinds or (shape.tracked and self.printed))

    def _atom(self, node: Node, atom: Atom, place: Place) -> Value[Any]:
        if is_null(node) and self._keeps_null(atom):
            return written(None, node.span)
        number = node.value if isinstance(node, Scalar) else None
        if atom.kinds[0] is int and isinstance(number, float) and number.is_integer():
            node = Scalar(int(number), node.span, node.span)  # JSON writers make 12.0 of 12
        kinds = (object,) if atom.choices and isinstance(node, Scalar) else atom.kinds
        if not self.is_a(node, kinds, place) or not isinstance(node, Scalar):
            return unknown(node.span)
        value = written(node.value, node.span, node.literal)
        if atom.choices and node.value not in atom.choices:
            allowed = [choice for choice in atom.choices if isinstance(choice, str)]
            self.facts.append(Choice(owner=place.owner, setting=place.key, value=value, allowed=allowed))
            return unknown(node.span)
        if not (self.printed and atom.tracked) and (wanted := _range_missed(node.value, atom)):
            demand = f"needs `{place.key}` to be {wanted}, not {node.value}"
            self.demand(place.owner, node.span, demand, f"make it {wanted}")
            return unknown(node.span)
        return value

    def _many(self, node: Node, shape: Many, place: Place) -> Items[Any]:
        if shape.lone and type(node) in (Scalar, Map):
            node = Seq([node], node.span)
        if not self.is_a(node, (list,), place) or not isinstance(node, Seq):
            return Items((), is_null(node), place.span)
        read = [
            self.read(item, shape.item, place._replace(span=item.span, position=index))
            for index, item in enumerate(node.items)
        ]
        kept = [item for item in read if item is not ABSENT]
        return Items(kept, len(kept) == len(read), place.span)

    def _named(self, node: Node, shape: Named, place: Place) -> Items[tuple[Value[str], Any]]:
        if not self.is_a(node, (dict,), place) or not isinstance(node, Map):
            return Items((), False, place.span)
        named: Items[tuple[Value[str], Any]] = Items((), node.complete, place.span)
        for name, (key, item, _) in node.entries.items():
            value = self.read(item, shape.item, Place(str(name), key.span, place.owner))
            named.append((written(str(name), key.span, key.literal), value))
        return named

    def _record(self, node: Node, record: Record, place: Place) -> Any:
        if record.short and isinstance(node, Scalar) and node.value is not None:
            mapping = Map(node.span)
            mapping.put(Scalar(record.short, node.span), node)
            node, place = mapping, place._replace(span=node.span)
        elif not self.is_a(node, (dict,), place):
            if place.position is not None:
                return ABSENT
            node = node if is_null(node) else Node(node.span)
        part = f"`{place.key}`" if place.position is None else f"an item of `{place.key}`"
        owner = f"{part} in {place.owner.rpartition('` in ')[2]}"
        values = self.values(Fields(node, owner, place.span), record)
        if record.cls is None:
            return values
        if any(key.required and key.attribute not in values for key in record.keys):
            return ABSENT
        return self._build(record.cls, values | {"span": place.span, "at": place.span})

    def _build(self, cls: type, values: dict[str, Any]) -> Any:
        if cls is dict:
            return values
        if cls is Bound and "shared" in values:
            values["limit"] = self.labels.setdefault(("shared", values["shared"]), values["limit"])
        if "counter" in values and "at_most" in values:
            values["at_most"] = self.labels.setdefault(("counter", values["counter"]), values["at_most"])
        if "validates" in values:
            values["validates"] = bool(values["validates"])
            values["has_fallback"] = values.get("has_fallback", False) not in (False, "error")
        return cls(**{name: value for name, value in values.items() if name in field_defaults(cls)})

    def _type(self, node: Node, place: Place) -> Value[Any]:
        if not self.is_a(node, (str, dict), place):
            return unknown(node.span)
        type_ = type_from_data(plain(node))
        if isinstance(node, Scalar) and type_ is UNKNOWN_TYPE:
            name = written(node.value, node.span, node.literal)
            self.facts.append(Choice(owner=place.owner, setting=place.key, value=name, allowed=TYPE_NAMES))
            return unknown(node.span)
        return written(type_, node.span if isinstance(node, Scalar) else place.span)


def _reads_environment(node: Node, place: Place) -> bool:
    text = text_of(node) or ""
    return bool(_ENVIRONMENT.fullmatch(text) if place.key in _PROSE else _ENVIRONMENT.search(text))


def _range_missed(number: Any, atom: Atom) -> str | None:
    """The range that a number should be in, if it is not."""
    if isinstance(number, float) and not math.isfinite(number):
        return "a finite number"
    if atom.above is not None and number <= atom.above:
        return f"above {atom.above}"
    if atom.least is None or atom.least <= number <= (math.inf if atom.most is None else atom.most):
        return None
    return f"{atom.least} or more" if atom.most is None else f"from {atom.least} to {atom.most}"


@cache
def misplaced(kind: str) -> dict[str, str]:
    """For the keys that do not belong to a type of term, where they do belong."""

    def inner(key: Key) -> tuple[Key, ...]:
        return key.shape.keys if isinstance(key.shape, Record) else ()

    hints = {
        key.name: f"it belongs to `type: {other}`"
        for other, record in reversed(TERMS.items())
        for key in record.keys
    }
    for section in reversed(TERMS[kind].keys):
        hints |= {key.name: f"move it under `{section.name}`" for key in inner(section)}
    if kind != "react":
        hints["maxSteps"] = "it belongs under `react`, with `type: react`"
    return hints | {"tools": "list tools under `mcp.localTools`", "prompt": "at the top it is `systemPrompt`"}
