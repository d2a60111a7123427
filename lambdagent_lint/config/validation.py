"""Checks a configuration against the published schema, and words the mistake."""

import json
import math
import os
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from ..suggest import listing
from .conformity import surely_conforms
from .documents import Document, KeyPath, advice

if TYPE_CHECKING:
    from jsonschema import ValidationError

SCHEMA_PATH = os.path.join(os.path.dirname(os.path.dirname(__file__)), "schemas", "lambdagentrc.json")
TYPE_NAMES = {
    "object": "a mapping",
    "array": "a list",
    "string": "a text",
    "number": "a number",
    "integer": "a whole number",
    "boolean": "true or false",
}


@cache
def schema() -> Any:
    with open(SCHEMA_PATH, encoding="utf-8") as stream:
        return json.load(stream)


def validate(document: Document) -> None:
    for at in _not_finite(document.data, ()):
        raise document.error(at, f"{_named(at)} must be a finite number")
    if surely_conforms(document.data, schema(), schema()):
        return
    from jsonschema import Draft202012Validator

    # An unknown key first: it is the cause when a required one seems to be missing.
    errors = Draft202012Validator(schema()).iter_errors(document.data)
    if error := min(errors, key=lambda e: e.validator != "additionalProperties", default=None):
        raise document.error(*_worded(error))


def _not_finite(data: Any, at: KeyPath) -> Iterator[KeyPath]:
    if isinstance(data, float) and not math.isfinite(data):
        yield at
    elif isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _not_finite(value, [*at, key])


def _named(at: KeyPath) -> str:
    steps = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in at)
    return f"`{steps[1:]}`" if at else "the configuration"


def _worded(error: "ValidationError") -> tuple[KeyPath, str]:
    at = list(error.absolute_path)
    demand: Any = error.validator_value
    given: Any = error.instance
    part: Any = error.schema
    match error.validator:
        case "additionalProperties":
            known = [key for key in part.get("properties", ()) if not key.startswith("$")]
            key = next(key for key in given if key not in part.get("properties", ()))
            return [*at, key], f"`{key}` is not a key of {_named(at)}; {advice(key, known)}"
        case "enum":
            known = [value for value in demand if isinstance(value, str)]
            shown = "empty" if given is None else f"`{given}`"
            return at, f"{_named(at)} cannot be {shown}; {advice(given, known)}"
        case "type":
            kinds = [demand] if isinstance(demand, str) else demand
            return at, f"{_named(at)} must be {' or '.join(TYPE_NAMES[k] for k in kinds if k != 'null')}"
        case "required":
            return at, f"{_named(at)} needs {listing(key for key in demand if key not in given)}"
        case "minItems" | "maxItems" if "prefixItems" in part:
            return at, f"{_named(at)} must be a level, or [level, options]"
    return at, f"{_named(at)}: {error.message}"
