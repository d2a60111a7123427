"""The checks on a tool call, made before the tool runs."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

from lambdagent_lint.extractors.known_tools import grades_of

from .errors import AgentTypeError, EffectCeilingExceeded
from .options import GRADES, Options

# For a framework's own plumbing. A delegate is such: the tools behind it are checked as they are called.
HARMLESS = {"grade_w": 0}


@dataclass(slots=True)
class ToolUse:
    name: str
    arguments: Any
    schema: Any = None  # a Pydantic model or a JSON Schema
    metadata: Mapping[str, Any] | None = None
    kind: str = ""  # its class, which may be well known where its name is not
    lane: Hashable = None


def check_tool(use: ToolUse, options: Options) -> None:
    ceiling = options.max_effect
    if ceiling is not None and ceiling < max(GRADES):
        grade = _grade(use, options)
        if grade is None:
            raise EffectCeilingExceeded(
                f"the tool `{use.name}` has no grade, so it counts as {max(GRADES)}, "
                f"above max_effect={ceiling}; grade it in `tool_grades`"
            )
        if grade > ceiling:
            raise EffectCeilingExceeded(
                f"the tool `{use.name}` has grade {grade}, above max_effect={ceiling}"
            )
    if options.type_check and use.schema is not None and (fault := _schema_fault(use)):
        raise AgentTypeError(f"the input of the tool `{use.name}` does not fit its schema: {fault}")


def _grade(use: ToolUse, options: Options) -> int | None:
    if use.name in options.tool_grades:
        return options.tool_grades[use.name]
    declared = [use.metadata.get(key) for key in ("grade_w", "effects_ceiling")] if use.metadata else []
    grades = [grade if grade in GRADES else max(GRADES) for grade in declared if grade is not None]
    return max(grades or grades_of(use.kind) or grades_of(use.name) or (), default=None)


def _schema_fault(use: ToolUse) -> str:
    if isinstance(use.schema, Mapping):
        from jsonschema.exceptions import best_match
        from jsonschema.validators import validator_for
        from referencing import Registry

        validator = validator_for(use.schema)(use.schema, registry=Registry())  # never fetches a `$ref`
        error = best_match(validator.iter_errors(use.arguments))
        return _located(error.absolute_path, error.message) if error else ""
    try:  # the tool's own model, so that whatever the framework would coerce is accepted
        (getattr(use.schema, "model_validate", None) or use.schema.parse_obj)(use.arguments)
    except ValueError as invalid:
        faults = invalid.errors() if hasattr(invalid, "errors") else [{"loc": (), "msg": str(invalid)}]
        return "; ".join(_located(fault["loc"], fault["msg"]) for fault in faults)
    return ""


def _located(path: Any, message: Any) -> str:
    return f"`{'.'.join(map(str, path))}`: {message}" if path else str(message)
