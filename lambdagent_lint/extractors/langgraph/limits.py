"""`recursion_limit`: its default in each release, and the bound that it makes."""

from typing import Any

from ...model import Bound, Value, default
from ...sources.versions import Release

SETTING = "recursion_limit"
_DEFAULTS: dict[str, Value[int]] = {
    "0": default(25, "LangGraph up to 1.0.5"),
    "1.0.6": default(10_000, "LangGraph 1.0.6 to 1.1.3"),
    "1.1.4": default(10_007, "LangGraph 1.1.4 and later"),
}
# These fill in LangChain's own default first, which then wins over the graph's `with_config`.
THROUGH_LANGCHAIN: Value[int] = default(25, "LangChain's, under `batch`, `astream_events` or `|`")


def default_limit(release: Release) -> Value[int]:
    return release.pick(_DEFAULTS)


def step_bound(limit: Value[int], **meaning: Any) -> Bound:
    """The bound on supersteps. `meaning` holds further fields of `Bound`."""
    return Bound(SETTING, limit, raises=True, **meaning)


def looseness(limit: Value[int]) -> float:
    """Orders limits. One that was not read may be above any written one, but hardly above the default."""
    return 9_000 if limit.value is None else limit.value
