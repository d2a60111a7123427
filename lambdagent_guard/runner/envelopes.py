"""The lines of standard output, and the JSON data in them."""

import dataclasses
import json
import math
from collections import deque
from collections.abc import Mapping
from datetime import UTC, datetime
from enum import Enum
from typing import Any

from .job import Job

VERSION = "1"
_FRAMEWORKS = ("langchain", "langgraph", "autogen")
# What the frameworks add to a message, and fill differently on every run or in a stream.
_VOLATILE = {"id", "created_at", "response_metadata", "additional_kwargs", "usage_metadata"}
_VOLATILE |= {"tool_call_chunks", "chunk_position"}


def envelope(job: Job, run_id: str, action: str, **parts: Any) -> str:
    line = {
        "adapter": job.adapter,
        "version": VERSION,
        "action": action,
        "run_id": run_id,
        "timestamp": datetime.now(UTC).isoformat(timespec="milliseconds"),
        **({"step_id": job.step_id} if job.step_id else {}),
        **parts,
    }
    return json.dumps(line, allow_nan=False) + "\n"


def plain(value: Any, _around: tuple[int, ...] = ()) -> Any:
    """`value` as JSON data that is the same on every run."""
    if isinstance(value, Enum):
        value = value.value
    if value is None or isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    if id(value) in _around:
        return "<cycle>"
    around = (*_around, id(value))
    if (fields := _fields(value)) is not None:
        return {str(plain(key)): plain(item, around) for key, item in fields.items()}
    if isinstance(value, list | tuple | deque):
        return [plain(item, around) for item in value]
    if isinstance(value, set | frozenset):
        return sorted((plain(item, around) for item in value), key=str)
    text = str(value)
    return f"<{type(value).__name__}>" if " at 0x" in text else text


def _fields(value: Any) -> Mapping[Any, Any] | None:
    kind = type(value)
    if isinstance(value, Mapping):
        return value
    if dataclasses.is_dataclass(kind):
        fields = {field.name: getattr(value, field.name) for field in dataclasses.fields(kind)}
    elif hasattr(kind, "model_fields"):
        fields = dict(value)
    else:
        return None
    if not kind.__module__.startswith(_FRAMEWORKS):
        return fields
    if fields.get("type") == "AIMessageChunk":
        fields["type"] = "ai"
    return {key: item for key, item in fields.items() if key not in _VOLATILE}
