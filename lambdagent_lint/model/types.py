"""The types of what flows between steps."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal[
    "unknown",
    "any",
    "str",
    "int",
    "float",
    "bool",
    "null",
    "json",
    "object",
    "array",
    "tuple",
    "union",
    "named",
]


@dataclass(frozen=True, slots=True)
class Type:
    """A structural type. A `named` type (a chat message, a file) fits only its own name."""

    kind: Kind
    name: str = ""  # the user's name for it, such as a class; the identity of a `named` type
    members: tuple["Type", ...] = ()  # an array's one element type, a tuple's items, a union's options
    fields: Mapping[str, "Type"] = field(default_factory=dict, hash=False)
    required: frozenset[str] = frozenset()
    open: bool = False  # an object that may hold fields besides the listed ones
    choices: tuple[object, ...] = ()  # the only values allowed, as in `Literal` or `enum`


UNKNOWN_TYPE = Type("unknown")
ANY = Type("any")
STR = Type("str")
INT = Type("int")
FLOAT = Type("float")
BOOL = Type("bool")
NULL = Type("null")
JSON = Type("json")


def array_of(element: Type = UNKNOWN_TYPE) -> Type:
    return Type("array", members=(element,))


def object_of(
    fields: Mapping[str, Type], required: Iterable[str] | None = None, *, name: str = "", open: bool = False
) -> Type:
    """An object type; every field is required unless `required` says otherwise."""
    needed = frozenset(fields if required is None else required)
    return Type("object", name, fields=dict(fields), required=needed, open=open)


def union_of(options: Iterable[Type]) -> Type:
    members: list[Type] = []
    for option in options:
        members += [m for m in (option.members if option.kind == "union" else (option,)) if m not in members]
    if not members:
        return UNKNOWN_TYPE
    return members[0] if len(members) == 1 else Type("union", members=tuple(members))


_SCALARS = {"string": STR, "integer": INT, "number": FLOAT, "boolean": BOOL, "null": NULL}


def from_schema(schema: object) -> Type:
    """The type that a JSON Schema describes. What it cannot express, such as `$ref`, is unknown."""
    if not isinstance(schema, dict):
        return UNKNOWN_TYPE
    if isinstance(options := schema.get("anyOf", schema.get("oneOf")), list):
        return union_of(map(from_schema, options))
    kind = schema.get("type", "object" if "properties" in schema else None)
    if isinstance(kind, list):
        return union_of(from_schema(schema | {"type": one}) for one in kind)
    if kind == "array":
        if isinstance(items := schema.get("prefixItems", schema.get("items")), list):
            return Type("tuple", members=tuple(map(from_schema, items)))
        return array_of(from_schema(items))
    if kind == "object":
        properties, required = schema.get("properties"), schema.get("required")
        fields = (
            {str(k): from_schema(v) for k, v in properties.items()} if isinstance(properties, dict) else {}
        )
        return object_of(
            fields,
            map(str, required) if isinstance(required, list) else (),
            name=str(schema.get("title", "")),
            open=bool(schema.get("additionalProperties", not fields)),
        )
    scalar = _SCALARS.get(kind, UNKNOWN_TYPE) if isinstance(kind, str) else UNKNOWN_TYPE
    choices = schema.get("enum")
    if scalar is not UNKNOWN_TYPE and isinstance(choices, list):
        return Type(scalar.kind, choices=tuple(c for c in choices if not isinstance(c, list | dict)))
    return scalar
