"""Run-time guards: budgets, loop detection and limits on tools for an agent that is running."""

from typing import TypeVar, Unpack, cast

from . import adapters
from .errors import (
    AgentTypeError,
    CostBudgetExceeded,
    EffectCeilingExceeded,
    GuardError,
    GuardWarning,
    InfiniteLoopDetected,
    Spend,
    StoreConflictError,
    TokenBudgetExceeded,
    UnboundedLoopError,
    UnpricedModelError,
)
from .guarded import Guard, unwrapped
from .options import Keywords, Options
from .preflight import preflight

__all__ = [
    "AgentTypeError",
    "CostBudgetExceeded",
    "EffectCeilingExceeded",
    "GuardError",
    "GuardWarning",
    "InfiniteLoopDetected",
    "Spend",
    "StoreConflictError",
    "TokenBudgetExceeded",
    "UnboundedLoopError",
    "UnpricedModelError",
    "guard_autogen",
    "guard_crewai",
    "guard_langchain",
    "spend_of",
]

T = TypeVar("T")


def guard_langchain(runnable: T, **options: Unpack[Keywords]) -> T:
    """Guard an AgentExecutor, a `create_agent` agent, a compiled LangGraph graph or any other Runnable."""
    return _guard(runnable, Options(**options), "a LangChain Runnable or a compiled graph", "langchain")


def guard_crewai(crew: T, **options: Unpack[Keywords]) -> T:
    """Guard a Crew, a Flow or a single Agent."""
    return _guard(crew, Options(**options), "a CrewAI Crew, Flow or Agent", "crewai")


def guard_autogen(agent: T, **options: Unpack[Keywords]) -> T:
    """Guard an AgentChat team or agent, or, in place, a classic agent or GroupChatManager."""
    return _guard(agent, Options(**options), "an AutoGen agent, manager or team", "classic", "agentchat")


def spend_of(guarded: object) -> Spend:
    """What the latest run of a guarded object has used."""
    guard = getattr(guarded, "_lambdagent_guard", None)
    if not isinstance(guard, Guard):
        raise TypeError(f"this {type(guarded).__name__} is not guarded")
    return guard.spend


def _guard(target: T, options: Options, expected: str, *adapter_names: str) -> T:
    subject = unwrapped(target)
    adapter = adapters.adapter_for(subject, *adapter_names)
    if adapter is None:
        raise TypeError(f"expected {expected}, not {type(subject).__name__}")
    preflight(subject, options)
    return cast(T, adapter.attach(target, Guard(options, adapter.signal)))
