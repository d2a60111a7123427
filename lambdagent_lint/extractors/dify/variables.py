"""Dify's variables: their types, how they are named, and those that no node produces."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ...model import Fact, Namespace, Setting, Span, Value, unknown, written
from ...model.types import BOOL, FLOAT, STR, UNKNOWN_TYPE, Type, array_of, object_of, union_of
from ...sources.nodes import Map, Node, Scalar, Seq
from ...sources.text import Source
from ..fields import Fields
from . import known
from .reading import entries, identifier, text

NUMBER = FLOAT
OBJECT = object_of({}, open=True)
ARRAY = array_of()
FILE = Type("named", "file")
FILES = array_of(FILE)
FILE_OR_FILES = union_of([FILE, FILES])
FILE_FIELDS = {"size": NUMBER} | dict.fromkeys(
    ("type", "name", "mime_type", "transfer_method", "url", "extension", "related_id"), STR
)
FORM_TYPES = {
    **dict.fromkeys(("text-input", "paragraph", "select"), STR),
    "number": NUMBER,
    "checkbox": BOOL,
    "json_object": OBJECT,
    "file": FILE,
    "file-list": FILES,
    "external_data_tool": UNKNOWN_TYPE,
}
SYSTEM = {"files": FILES, "timestamp": NUMBER} | dict.fromkeys(
    ("user_id", "app_id", "workflow_id", "workflow_run_id", "workflow_execution_id"), STR
)
CHAT_SYSTEM = {"query": STR, "conversation_id": STR, "dialogue_count": NUMBER}
REFERENCE = re.compile(r"\{\{#([a-zA-Z0-9_]{1,50}(?:\.[a-zA-Z_][a-zA-Z0-9_]{0,29}){1,10})#\}\}")
UNKNOWN_LENGTH: Value[int] = unknown(note="the length of the list is not fixed in the app")

_NAMED = {
    **dict.fromkeys(("string", "secret", "select"), STR),
    **dict.fromkeys(("number", "integer", "float"), NUMBER),
    **dict.fromkeys(("boolean", "bool"), BOOL),
    "object": OBJECT,
    "file": FILE,
}
_LITERALS: Mapping[type, Type] = {str: STR, bool: BOOL, int: NUMBER, float: NUMBER}
_BOOLEAN_SPELLINGS = ("true", "false", "t", "f", "yes", "no", "y", "n", "on", "off", "1", "0")
_HOLDS: Mapping[str, type] = {"str": str, "float": float, "object": dict, "array": list}


@dataclass(frozen=True)
class Variable:
    type: Type = UNKNOWN_TYPE
    length: Value[int] = UNKNOWN_LENGTH  # the most items that it holds, as an array


class Selector(NamedTuple):
    """A variable's address: a node id or `sys`, `env` or `conversation`, a name, then fields."""

    parts: tuple[str, ...]
    span: Span

    def __str__(self) -> str:
        return ".".join(self.parts)


def type_named(name: str) -> Type:
    name = name.lower()
    if name.startswith("array"):
        return array_of(_NAMED.get(name[6:-1], UNKNOWN_TYPE))
    return _NAMED.get(name, UNKNOWN_TYPE)


def type_of_literal(node: Node | None) -> Type:
    if isinstance(node, Scalar):
        return _LITERALS.get(type(node.value), UNKNOWN_TYPE)
    return OBJECT if isinstance(node, Map) else ARRAY if isinstance(node, Seq) else UNKNOWN_TYPE


def element_of(array: Type) -> Type:
    return array.members[0] if array.kind == "array" else UNKNOWN_TYPE


def matches_in(
    source: Source, node: Node | None, pattern: re.Pattern[str]
) -> Iterator[tuple[re.Match[str], Span]]:
    """Each distinct match in a string, and where it stands; the whole string where YAML has folded it."""
    if isinstance(node, Scalar) and isinstance(node.value, str):
        for spelling, match in {match[0]: match for match in pattern.finditer(node.value)}.items():
            yield match, source.find(spelling, node.span) or node.span


def declared_variables(workflow: Fields, key: str, facts: list[Fact]) -> dict[str, Variable]:
    """The environment or conversation variables. What the importer demands of them is added to `facts`."""
    kind = key.removesuffix("s").replace("_", " ")
    found: dict[str, Variable] = {}
    names: list[Value[str]] = []
    facts += workflow.kinds({key: list}, consequence=known.NOT_IMPORTED)
    for entry in entries(workflow, key):
        name, value_type = text(entry, "name"), text(entry, "value_type")
        entry.owner = f"{kind} `{name}`" if name else f"this {kind}"
        found[name] = Variable(type_named(value_type))
        names.append(written(name or None, entry.site("name")))
        facts += (
            entry.demand(
                entry.given(part) is not False,
                part,
                f"needs a `{part}`",
                consequence=known.NOT_IMPORTED,
                remedy=f"add `{part}`",
            )
            for part in ("name", "value_type", "value")
        )
        if value_type:
            facts.append(entry.choice("value_type", known.DECLARED_TYPES, consequence=known.NOT_IMPORTED))
        facts += _value_checks(entry, found[name].type)
        if value_type == "secret":
            facts.append(Setting(key="secret", value=entry.value("value", str)))
    facts.append(
        Namespace(owner=workflow.owner, kind=kind, names=names, consequence="only the last one counts")
    )
    return found


def _value_checks(entry: Fields, declared: Type) -> Iterator[Fact]:
    if holds := _HOLDS.get(declared.kind):
        yield from entry.kinds({"value": holds}, consequence=known.NOT_IMPORTED)
    if declared == BOOL and identifier(entry.node("value")).lower() not in _BOOLEAN_SPELLINGS:
        yield from entry.kinds({"value": bool}, consequence=known.NOT_IMPORTED)
    if (element := element_of(declared)) in (STR, OBJECT):
        yield entry.demand(
            all(type_of_literal(item) in (element, UNKNOWN_TYPE) for item, _ in entry.items("value")),
            "value",
            f"has an item that does not fit `{text(entry, 'value_type')}`",
            consequence=known.NOT_IMPORTED,
            remedy="change the item, or the type",
        )
