"""One term as plain data. The terms inside it stay as they are, for the caller to print or refer to."""

import math
from collections.abc import Container, Mapping
from dataclasses import replace
from typing import Any

from ..facts import Handover
from ..graphs import Outcome
from ..parts import Bound, Model, Prompt
from ..terms import Agent, Parallel, Router, Team, Term, Tool
from ..values import Items, Span, Value, unknown, written
from .layout import TERMS
from .shapes import ABSENT, Atom, Key, Many, Named, Record, Shape, field_defaults
from .type_data import type_to_data

Places = dict[str | int | None, Span | None]  # of a container's values; None stands for the container


class Printer:
    def __init__(self, labels: Mapping[int, str] | None = None) -> None:
        self._labels = labels or {}  # by identity, the limits and counters that are used more than once
        self._places: dict[int, tuple[object, Places]] = {}

    def places(self, container: object) -> Places:
        """Where the values of a printed mapping or list are written."""
        return self._places.get(id(container), (None, {}))[1]

    def term(self, term: Term) -> dict[str, Any]:
        record = record_of(term)
        values = {"label": term.name, "type_name": record.title, "origin": term.framework}
        # A kind of term that the format does not have becomes an opaque step.
        data: dict[str, Any] = self._mapping(
            {"opaque": True} | vars(term) | values | _respelt(term), record, term.span
        )
        if "multiagent" in data and term.exits:
            data["multiagent"]["terminationCondition"] = term.exits[0].text.value or True
        elif "multiagent" in data and not term.exits.complete:
            data["multiagent"].setdefault("unknown", []).append("terminationCondition")
        return data

    def _mapping(self, values: Mapping[str, Any], record: Record, span: Span | None, cls: Any = None) -> Any:
        cls = record.cls or cls
        data: dict[str, Any] = {}
        marks: dict[str, Any] = {"defaulted": [], "unknown": [], "notes": {}}
        places: Places = {None: span}
        for key in (key for key in record.keys if key.is_printed):
            if isinstance(key.shape, Record) and key.is_section:
                if section := self._mapping(values, key.shape, None, cls):
                    data[key.name] = section
                continue
            value = _sound(values.get(key.attribute, ABSENT), key.shape)
            if _goes_without_saying(value, key, cls):
                continue
            places[key.name] = _span_of(value)
            if isinstance(value, Value):
                if value.note and not value.is_written:
                    marks["notes"][key.name] = value.note
                if value.is_unknown:
                    marks["unknown"].append(key.name)
                    continue
                marks["defaulted"] += [key.name] if value.is_default else []
                value = value.value
            elif isinstance(value, Items) and not value.complete:
                marks["unknown"].append(key.name)
            data[key.name] = self._shown(value, key.shape, places[key.name])
        data |= {name: mark for name, mark in marks.items() if mark}
        self._places[id(data)] = (data, places)
        return data[record.short] if record.terse and list(data) == [record.short] else data

    def _shown(self, value: Any, shape: Shape, span: Span | None) -> Any:
        if value is None:
            return None
        if isinstance(shape, Record):
            return self._mapping(self._fields(value), shape, span)
        if isinstance(shape, Named):
            return {label: self._shown(item, shape.item, None) for label, item in value}
        if isinstance(shape, Many):
            items = sorted(value) if isinstance(value, frozenset) else value
            shown = [self._shown(item, shape.item, _span_of(item)) for item in items]
            self._places[id(shown)] = (shown, {None: span, **dict(enumerate(map(_span_of, items)))})
            return shown[0] if shape.lone and len(shown) == 1 else shown
        if shape in ("type", "type value"):
            return type_to_data(value)
        return str.__str__(value) if isinstance(value, str) else value

    def _fields(self, part: Any) -> dict[str, Any]:
        values = {name: getattr(part, name) for name in field_defaults(part.__class__)}
        if isinstance(part, Bound):
            values["shared"] = self._labels.get(id(part.limit), ABSENT)
        elif isinstance(part, Outcome):
            values["counter"] = self._labels.get(id(part.at_most), ABSENT)
        return values


def record_of(term: Term) -> Record:
    if isinstance(term, Agent):
        return TERMS["react" if term.loops else "simple"]
    by_class = {record.cls: record for record in TERMS.values()}
    return next((by_class[cls] for cls in type(term).__mro__ if cls in by_class), TERMS["step"])


def _respelt(term: Term) -> dict[str, Any]:
    """The values that the format spells otherwise than the model does."""
    values: dict[str, Any] = {"guard": next(iter(term.guards), ABSENT), "guards": term.guards[1:]}
    values["facts"] = [f for f in term.facts if isinstance(f, Handover) and f.offered != f.wanted]
    if term.bounds and (isinstance(term, Team) or (isinstance(term, Agent) and term.loops)):
        first = min(term.bounds, key=lambda b: (not b.tunable, b.unit != "rounds", not b.limit.is_written))
        values["headline"] = first
        values["bounds"] = [bound for bound in term.bounds if bound is not first]
    if isinstance(term, Agent):
        values |= _tools(term.tools) | _instructions(term.prompts)
    elif isinstance(term, Router):
        routes: dict[str, Term | None] = {}
        for route in term.routes:
            routes[unique(route.label, routes)] = route.target
        values["labelled"] = Items(routes.items(), term.routes.complete, term.routes.span)
    elif isinstance(term, Parallel):
        values["merging"] = "concat" if term.merge == "text" else term.merge
    return values


def _tools(tools: Items[Tool]) -> dict[str, Items[Tool]]:
    named: dict[str, Tool] = {}
    for tool in tools:
        name = unique(tool.name, named)
        named[name] = replace(tool, name=name)
    bare = [Tool(tool.name, tool.span) for tool in named.values()]
    details = (tool for tool, name_only in zip(named.values(), bare, strict=True) if tool != name_only)
    return {"tools": Items(bare, tools.complete, tools.span), "details": Items(details, tools.complete)}


def _instructions(prompts: list[Prompt]) -> dict[str, Any]:
    """`systemPrompt` is the whole text, and `prompts` is added where that does not say it all."""
    texts = [prompt.text for prompt in prompts if not prompt.text.is_unset]
    if len(prompts) == len(texts) == 1 and prompts[0].exact:
        return {"system_prompt": texts[0], "prompts": []}
    if any(prompt.text.is_unknown or not prompt.exact for prompt in prompts):
        return {"system_prompt": unknown()}
    joined = "\n\n".join(text.value.strip() for text in texts if text.value)
    return {"system_prompt": written(joined, texts[0].span)} if joined else {}


def unique(name: str, taken: Container[str]) -> str:
    found, number = name, 1
    while found in taken:
        number += 1
        found = f"{name} ({number})"
    return found


def _sound(value: Any, shape: Shape) -> Any:
    """A number that the format cannot hold is unknown."""
    if isinstance(value, Value) and isinstance(shape, Atom) and isinstance(number := value.value, float):
        if not math.isfinite(number) or (shape.kinds == (int,) and not number.is_integer()):
            return unknown(value.span)
        return replace(value, value=int(number)) if shape.kinds == (int,) else value
    return value


def _goes_without_saying(value: Any, key: Key, cls: Any) -> bool:
    usual = field_defaults(cls).get(key.attribute, ABSENT) if key.absent is ABSENT else key.absent
    if value is ABSENT or (isinstance(value, Value) and value.is_unset):
        return True
    if isinstance(value, list):
        if key.required or value or usual is None:
            return False
        return bool(getattr(value, "complete", True) == getattr(usual, "complete", True))
    return bool(value == usual)


def _span_of(value: Any) -> Span | None:
    if isinstance(value, Model | Bound | Prompt):
        value = (
            value.name
            if isinstance(value, Model)
            else value.limit
            if isinstance(value, Bound)
            else value.text
        )
    span: Span | None = getattr(value, "span", None)
    return span
