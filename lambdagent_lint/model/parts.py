"""The settings that terms are made of."""

from dataclasses import dataclass, field
from typing import Literal

from .types import UNKNOWN_TYPE, Type
from .values import UNSET, Items, Span, Value

Home = tuple[Span, tuple[str, ...]]  # where a fix can write a setting: a mapping or call, and a key path


@dataclass(slots=True)
class Model:
    """The model that an agent calls. An unset `name` means none; its `note` may say how to set one."""

    name: Value[str] = UNSET
    provider: Value[str] = UNSET
    temperature: Value[float] = UNSET
    max_tokens: Value[int] = UNSET
    context_window: Value[int] = UNSET
    own_label: bool = False  # the name is the user's label (an Azure deployment, a local server)


@dataclass(slots=True)
class Prompt:
    """One piece of instructions. Text that the framework refuses as blank is recorded as unset."""

    key: str  # as the user spells it: "backstory", "systemPrompt"
    text: Value[str] = UNSET
    required: bool = False
    exact: bool = True  # False when computed parts of the text are left out
    elsewhere: bool = False  # code that was not found may supply it


@dataclass(slots=True, eq=False)
class Bound:
    """A limit on repetition. It allows ceil((limit × scale + offset) / divisor) of its `unit`.

    A written or default None is no limit. Of a term's bounds, the tightest holds. Terms that obey one
    setting share its `limit` object.

    | unit | counts |
    |---|---|
    | rounds | an agent's model calls, a loop's passes, a team's turns, a graph's supersteps |
    | calls | model calls in the whole term, less those under an inner `calls` bound |
    | visits | runs of any one node of a graph |
    | steps | runs of all nodes of a graph together |
    """

    setting: str  # as the user spells it: "max_iter"
    limit: Value[int]
    unit: Literal["rounds", "calls", "visits", "steps"] = "rounds"
    scale: int = 1
    offset: int = 0
    divisor: int = 1
    least: int | None = 1  # the smallest limit under which a run can work; None where any is fine
    raises: bool = False  # reaching it fails the run
    expected: bool = False  # authors are meant to set it, so leaving the default deserves a warning
    tunable: bool = True  # False for a size that is not a step limit: a list's length, a server's cap
    home: Home | None = None

    def allows(self, limit: int) -> int:
        return max(0, -(-(limit * self.scale + self.offset) // self.divisor))


@dataclass(slots=True)
class Exit:
    """A way for a loop to end before its bound.

    | kind | the loop ends when |
    |---|---|
    | tool | the model calls a tool that ends it |
    | framework | the model answers without a tool call |
    | message | a message holds `text` |
    | condition | code or a model decides so |
    | human | a person says so |
    | forced | a stop condition or round limit cuts it off, with no result |
    """

    kind: Literal["tool", "framework", "message", "condition", "human", "forced"]
    span: Span | None = None
    text: Value[str] = UNSET
    said_by: Items[Prompt] | None = None  # what could ask for `text`; None means every prompt in the term


@dataclass(slots=True)
class ExitAdvice:
    """Why a loop has no exit, and how its framework spells one."""

    reason: str  # a clause: "`terminate` is not among its tools"
    remedy: str
    tool: str = ""  # the tool that would end it, and in `home` the list to add it to
    home: Home | None = None


@dataclass(slots=True)
class Memory:
    enabled: Value[bool] = UNSET
    size: Value[int] = UNSET
    ttl: Value[int] = UNSET
    strategy: Value[str] = UNSET


@dataclass(slots=True)
class Access:
    """A step's use of something that it may share with other steps."""

    key: str
    span: Span
    kind: Literal["state", "file", "executor"] = "state"
    label: str = ""  # the user's name for it, where `key` is an id
    type: Type = UNKNOWN_TYPE  # what is written, or what the reader needs
    required: bool = False  # a read that fails when the key has no value yet
    certain: bool = True  # it happens on every run of the step
    placeholder: bool = False  # a read by a prompt template
    optional: bool = False  # a read that expects the key to be missing at times, as `.get()` does
    late: bool = False  # a read that follows the step's own writes, as that of a node's router does


@dataclass(slots=True)
class Channel:
    """A declared key of a store."""

    name: str
    span: Span
    type: Type = UNKNOWN_TYPE
    reducer: Value[str] = UNSET  # merges concurrent writes
    accepts: Type = UNKNOWN_TYPE  # the reducer raises on a write of any other type


@dataclass(slots=True)
class Store:
    """The state that the steps inside a term share. Their accesses go to the nearest store around them."""

    channels: Items[Channel] = field(default_factory=lambda: Items(complete=False))
    initial: Items[str] = field(default_factory=lambda: Items(complete=False))  # may be set before any step
    clash_raises: bool = False  # two concurrent writes of one key with no reducer fail the run
    checks_types: bool = False  # a write that does not fit its channel's type fails the run
    results: Items[str] = field(default_factory=lambda: Items(complete=False))  # may be read after the run
