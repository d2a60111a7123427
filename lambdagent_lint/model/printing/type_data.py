"""Types as the native format spells them: a name, or a JSON Schema in which names may stand."""

from dataclasses import replace
from typing import Any

from ..types import (
    ANY,
    BOOL,
    FLOAT,
    INT,
    JSON,
    NULL,
    STR,
    UNKNOWN_TYPE,
    Type,
    array_of,
    from_schema,
    union_of,
)

TYPE_NAMES = {"Str": STR, "Int": INT, "Float": FLOAT, "Bool": BOOL, "Json": JSON, "Any": ANY, "Null": NULL}
SCHEMA_NAMES = {"str": "string", "int": "integer", "float": "number", "bool": "boolean"}
_BY_NAME = {
    spelling: type_
    for type_ in TYPE_NAMES.values()
    for spelling in (type_.kind, SCHEMA_NAMES.get(type_.kind, type_.kind))
}


def type_from_data(data: object) -> Type:
    if isinstance(data, str):
        return _BY_NAME.get(data.lower(), UNKNOWN_TYPE)
    if not isinstance(data, dict):
        return UNKNOWN_TYPE
    if "named" in data:
        return Type("named", str(data["named"]))
    found = _structure(data)
    return replace(found, name=str(data["title"])) if "title" in data else found


def _structure(schema: dict[Any, Any]) -> Type:
    kind = schema.get("type")
    if isinstance(options := schema.get("anyOf", schema.get("oneOf")), list):
        return union_of(map(type_from_data, options))
    if isinstance(kind, list):
        return union_of(_structure(schema | {"type": one or "null"}) for one in kind)
    if kind == "array":
        items = schema.get("prefixItems", schema.get("items"))
        if isinstance(items, list):
            return Type("tuple", members=tuple(map(type_from_data, items)))
        return array_of(type_from_data(items))
    if (named := type_from_data(kind)) is not UNKNOWN_TYPE:
        choices = schema["enum"] if isinstance(schema.get("enum"), list) else ()
        return replace(named, choices=tuple(c for c in choices if not isinstance(c, list | dict)))
    properties = schema["properties"] if isinstance(schema.get("properties"), dict) else {}
    outline = from_schema(schema | {"properties": dict.fromkeys(properties)} if properties else schema)
    if outline.kind != "object":
        return outline
    return replace(outline, fields={str(name): type_from_data(field) for name, field in properties.items()})


def type_to_data(type_: Type) -> Any:
    schema = _schema(type_)
    return type_.kind.title() if list(schema) == ["type"] else schema


def _schema(type_: Type) -> dict[str, Any]:
    members = [_schema(member) for member in type_.members]
    schema: dict[str, Any] = {"title": type_.name} if type_.name else {}
    match type_.kind:
        case "unknown":
            return schema
        case "named":
            return {"named": type_.name}
        case "union":
            return schema | {"anyOf": members}
        case "tuple":
            return schema | {"type": "array", "prefixItems": members}
        case "array":
            return schema | {"type": "array", "items": members[0] if members else {}}
        case "object":
            return schema | {
                "type": "object",
                "properties": {name: _schema(field) for name, field in type_.fields.items()},
                "required": sorted(type_.required),
                "additionalProperties": type_.open,
            }
    if type_.choices:
        schema["enum"] = list(type_.choices)
    return schema | {"type": SCHEMA_NAMES.get(type_.kind, type_.kind)}
