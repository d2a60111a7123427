"""A quick yes for a sound configuration, since importing jsonschema takes a quarter of a short run.

It reads the same schema. Whatever it does not accept goes to jsonschema, which has the last word.
"""

from typing import Any

_TYPES = {dict: "object", list: "array", str: "string", bool: "boolean", type(None): "null"}
_NOTES = {"$schema", "$defs", "title", "description", "then", "else"}


def surely_conforms(data: Any, schema: Any, root: Any) -> bool:
    if isinstance(schema, bool):
        return schema
    return all(word in _NOTES or _holds(word, demand, data, schema, root) for word, demand in schema.items())


def _holds(word: str, demand: Any, data: Any, schema: Any, root: Any) -> bool:
    kinds = {int: {"integer", "number"}, float: {"number"}}.get(type(data)) or {_TYPES.get(type(data), "")}
    keys, items = (data if "object" in kinds else {}), (data if "array" in kinds else [])
    match word:
        case "$ref":
            return surely_conforms(data, root["$defs"][demand.removeprefix("#/$defs/")], root)
        case "type":
            return not kinds.isdisjoint([demand] if isinstance(demand, str) else demand)
        case "enum":
            return any(type(data) is type(value) and data == value for value in demand)
        case "if" if demand == {"type": ["array", "object"]}:
            return surely_conforms(data, schema["then" if isinstance(data, list | dict) else "else"], root)
        case "properties":
            return all(surely_conforms(data[key], demand[key], root) for key in keys if key in demand)
        case "additionalProperties":
            known = schema.get("properties", ())
            return all(surely_conforms(data[key], demand, root) for key in keys if key not in known)
        case "propertyNames":
            return all(surely_conforms(key, demand, root) for key in keys)
        case "required":
            return all(key in keys for key in demand)
        case "dependentRequired":
            return all(other in keys for key in keys for other in demand.get(key, ()))
        case "items":
            return all(surely_conforms(item, demand, root) for item in items)
        case "prefixItems":
            return all(surely_conforms(item, part, root) for item, part in zip(items, demand, strict=False))
        case "minItems" | "maxItems" | "minLength":
            applies = ("string" if word == "minLength" else "array") in kinds
            return not applies or bool(len(data) <= demand if word == "maxItems" else len(data) >= demand)
        case "minimum" | "maximum" | "exclusiveMaximum" if "number" in kinds:
            return bool(data >= demand if word == "minimum" else data < demand)
    return False
