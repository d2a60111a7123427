"""The JSON Schema of the native format, and so of the printed model."""

from typing import Any

from .layout import MARKS, TERMS, TOP_LEVEL
from .shapes import Atom, Key, Many, Named, Record, Shape

_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}
_ENVIRONMENT = {"type": "string", "pattern": r"\$\{[^{}]+\}"}


def native_schema() -> dict[str, Any]:
    return _Builder().build()


def _ref(name: str) -> dict[str, Any]:
    return {"$ref": f"#/$defs/{name}"}


class _Builder:
    def __init__(self) -> None:
        self.definitions: dict[str, Any] = {}
        self.names: dict[Key, str] = {}

    def build(self) -> dict[str, Any]:
        reference = {
            "type": "object",
            "properties": {"ref": {"type": "string"}},
            "additionalProperties": False,
        }
        for role, usual in (("term", "simple"), ("node", "node")):
            self.definitions[role] = {
                "type": "object",
                "if": {"required": ["ref"]},
                "then": reference,
                "else": {"if": {"required": ["type"]}, "then": _ref("typed"), "else": _ref(f"type-{usual}")},
            }
        conversation = {
            "required": ["multiagent"],
            "anyOf": [{"required": ["agents"]}, {"required": ["parallel"]}],
        }
        by_type = [
            {"if": {"properties": {"type": {"const": name}}}, "then": _ref(f"type-{name}")} for name in TERMS
        ]
        self.definitions["typed"] = {
            "required": ["type"],
            "properties": {"type": {"enum": list(TERMS)}},
            "if": conversation,
            "then": _ref("type-team"),
            "else": {"allOf": by_type},
        }
        for name, record in TERMS.items():
            self.definitions[f"type-{name}"] = self._mapping(record._replace(keys=record.keys + TOP_LEVEL))
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "lambdagent native format",
            "description": "An agent in the λA language, or a model as `lambdagent inspect` prints it.",
            "type": "object",
            **_ref("typed"),
            "$defs": self.definitions,
        }

    def _mapping(self, record: Record) -> dict[str, Any]:
        schema: dict[str, Any] = {"type": "object"}
        if record.keys:
            schema["properties"] = {key.name: self._key(key) for key in record.keys + MARKS}
        if required := [key.name for key in record.keys if key.required]:
            schema["required"] = required
        return (
            schema
            if record.open
            else schema | {"patternProperties": {"^(x-|_)": {}}, "additionalProperties": False}
        )

    def _key(self, key: Key) -> dict[str, Any]:
        """Many mappings have the same key, so each key is defined once."""
        if key not in self.names:
            same = sum(other.name == key.name for other in self.names)
            self.names[key] = name = f"key-{key.name.lstrip('$')}" + (f"-{same + 1}" if same else "")
            options = self._options(key.shape) + ([] if key.required else [{"type": "null"}])
            self.definitions[name] = {"description": key.doc, "anyOf": options}
        return _ref(self.names[key])

    def _any_of(self, shape: Shape) -> dict[str, Any]:
        options = self._options(shape)
        return options[0] if len(options) == 1 else {"anyOf": options}

    def _options(self, shape: Shape) -> list[dict[str, Any]]:
        if isinstance(shape, Atom):
            limits = {"minimum": shape.least, "maximum": shape.most, "exclusiveMinimum": shape.above}
            typed: dict[str, Any] = {"type": [_TYPES[kind] for kind in shape.kinds]}
            typed |= {word: limit for word, limit in limits.items() if limit is not None}
            if shape.choices:
                return [{"enum": list(shape.choices)}, _ENVIRONMENT]
            return [typed] if str in shape.kinds else [typed, _ENVIRONMENT]
        if isinstance(shape, Many):
            listed = {"type": "array", "items": self._any_of(shape.item)}
            return [listed, *self._options(shape.item)] if shape.lone else [listed]
        if isinstance(shape, Named):
            return [{"type": "object", "additionalProperties": self._any_of(shape.item)}]
        if isinstance(shape, Record):
            short = [
                option for key in shape.keys if key.name == shape.short for option in self._options(key.shape)
            ]
            return [self._mapping(shape), *short]
        if shape in ("type", "type value"):
            return [{"type": ["string", "object"]}]
        if shape in ("route", "classifier"):
            return [_ref("term"), {"type": ["string", "null"]}]
        return [{}] if shape == "any" else [_ref(shape)]
