"""What an extractor saw beside the terms. A fact states no verdict: a rule compares its two sides."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from .types import Type
from .values import Items, Span, Value


@dataclass(kw_only=True, eq=False)
class Fact:
    """`fatal` and `consequence` say what the framework does if the two sides disagree."""

    owner: str = ""  # ready for a sentence: "task `research_task`"
    fatal: bool = True
    consequence: str = ""  # a clause: "CrewAI raises KeyError when the crew class is built"
    remedy: str = ""  # the next step, where the rule's own advice would be too general


@dataclass(kw_only=True, eq=False)
class Reference(Fact):
    """A name, and the names that it could resolve to.

    `role` is `route` for the target of a route, handoff or goto and for a label that code returns, and
    `choice` for a label that a model may pick.
    """

    name: Value[str]
    kind: str  # "agent", "node", "file"
    candidates: Items[str]
    role: Literal["name", "route", "choice"] = "name"


@dataclass(kw_only=True, eq=False)
class Keys(Fact):
    """The keys that were written in one place, and those that the framework reads there."""

    present: list[Value[str]]
    known: Collection[str]
    hints: Mapping[str, str] = field(default_factory=dict)  # a key from elsewhere, and where it belongs
    fatal: bool = False


@dataclass(kw_only=True, eq=False)
class Constraint(Fact):
    """Something that the framework demands of a value or of a combination of settings."""

    holds: bool
    at: Span
    demand: str  # completes "<owner> ...": "needs `manager_llm`, because its process is hierarchical"
    related: list[tuple[Span, str]] = field(default_factory=list)


@dataclass(kw_only=True, eq=False)
class Choice(Fact):
    """A setting, and the values that the framework accepts for it."""

    setting: str
    value: Value[object]
    allowed: Collection[object]


@dataclass(kw_only=True, eq=False)
class Namespace(Fact):
    """Names that have to differ from each other. Every one of them is certainly there."""

    kind: str  # "node", "tool", "key"
    names: list[Value[str]]
    fatal: bool = False


@dataclass(kw_only=True, eq=False)
class Template(Fact):
    """A prompt's placeholders, the names that fill them, and the placeholders that it has to hold."""

    span: Span
    placeholders: Items[Value[str]]
    supplied: Items[str]  # its span is where the inputs are given
    demanded: Collection[str] = ()
    supplied_elsewhere: bool = False  # another run of the same definition supplies what this one lacks


@dataclass(kw_only=True, eq=False)
class Dependency(Fact):
    """The owner consumes what `producer` makes, in an order that is fixed outside the terms."""

    producer: str
    at: Span
    produced_first: bool
    producer_span: Span | None = None


@dataclass(kw_only=True, eq=False)
class Trigger(Fact):
    """What has to happen for the owner to run, where that is not an edge of a graph."""

    at: Span
    can_fire: bool
    reason: str  # a clause: "input guardrails run only on the first agent"
    related: list[tuple[Span, str]] = field(default_factory=list)
    fatal: bool = False


@dataclass(kw_only=True, eq=False)
class Result(Fact):
    """Work that the owner does, and whether anything takes it up. Recorded only where that is known."""

    what: str  # "its change to `state['rounds']`"
    at: Span
    used: bool
    fatal: bool = False


@dataclass(kw_only=True, eq=False)
class Handover(Fact):
    """A value that passes from one step to another, other than along a chain or through a store."""

    producer: str
    consumer: str
    offered: Type
    wanted: Type
    at: Span
    producer_span: Span | None = None
    nominal: bool = False  # the framework compares the two classes, not their shapes


@dataclass(kw_only=True, eq=False)
class Setting(Fact):
    """A text in a definition and the key that it stands under; any of them could be a credential."""

    key: str
    value: Value[str]


@dataclass(kw_only=True, eq=False)
class Definition(Fact):
    """A file that is, or is named as, an agent definition or a part of one."""

    path: str


@dataclass(kw_only=True, eq=False)
class Unparsable(Fact):
    """Why a definition could not be parsed."""

    at: Span
    reason: str
