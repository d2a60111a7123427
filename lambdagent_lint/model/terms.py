"""λA terms: calls, chains, routes, parallel branches and bounded loops."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from .facts import Fact
from .parts import Access, Bound, Exit, ExitAdvice, Home, Memory, Model, Prompt, Store
from .types import Type
from .values import UNSET, Items, Span, Value


@dataclass(slots=True)
class Tool:
    name: str
    span: Span
    runs: Term | None = None  # what one use costs in model calls: a sub-agent, a colleague, a chain
    ends_run: bool = False
    host_code: Value[bool] = UNSET  # it runs code or shell commands that the model wrote, on the host
    guarded: Value[bool] = UNSET  # an approval or a command filter stands before it
    remote: Value[str] = UNSET  # the MCP server or A2A agent behind it
    grade_w: Value[int] = UNSET  # coupling to the world, 0 to 3
    effects_ceiling: Value[int] = UNSET  # side effects, 0 to 3


@dataclass(slots=True)
class Guard:
    """A check that runs its term again. A term is attempted 1 + the sum of its counted `retries` times."""

    setting: str  # the user's spelling of the retry count
    span: Span
    retries: Value[int] = UNSET
    validates: bool = True  # False for a retry after a failure
    has_fallback: bool = False
    counted: bool = True  # False keeps it out of the worst case
    check: Term | None = None  # the model calls that judging one attempt takes


@dataclass(kw_only=True, eq=False)
class Term:
    """What all terms have. One term object may stand in several places, even inside itself."""

    kind: ClassVar[str] = "term"

    name: str
    framework: str
    span: Span
    noun: str = ""  # the framework's word for it: "crew", "task", "node"
    description: str = ""
    implicit: bool = False  # the framework or the lowering adds it; the user wrote no such thing
    anonymous: bool = False  # the user gave it no name, so `name` is ours
    fragment: bool = False  # a part that no run we read uses: it is linted, and is not a pipeline
    prompts: list[Prompt] = field(default_factory=list)
    input_type: Value[Type] = UNSET
    output_type: Value[Type] = UNSET
    reads: Items[Access] = field(default_factory=Items)
    writes: Items[Access] = field(default_factory=Items)
    store: Store | None = None
    bounds: list[Bound] = field(default_factory=list)
    exits: Items[Exit] = field(default_factory=Items)
    exit_advice: ExitAdvice | None = None
    may_be_empty: bool = False  # the framework runs it without complaint when it has nothing to run
    keeps_history: bool = False  # each model call inside it is sent the replies of all earlier ones
    guards: list[Guard] = field(default_factory=list)
    overhead: list[Term] = field(default_factory=list)  # added once an attempt: planning, a summary
    memory: Memory | None = None
    retrieval: Value[bool] = UNSET
    success_rate: Value[float] = UNSET
    cost_budget: Value[float] = UNSET
    token_budget: Value[int] = UNSET
    facts: list[Fact] = field(default_factory=list)

    @property
    def title(self) -> str:
        """How a message names it: "task `research`"."""
        return f"{self.noun or self.kind} `{self.name}`"

    @property
    def repeats(self) -> bool:
        """Whether it is a loop, which `bounds` and `exits` have to end. A graph's cycles are not counted."""
        return False

    def parts(self) -> Iterator[Term]:
        """The terms that make up this kind of term."""
        return iter(())

    def children(self) -> Iterator[Term]:
        yield from self.parts()
        yield from self.overhead
        yield from (guard.check for guard in self.guards if guard.check)


@dataclass(kw_only=True, eq=False)
class Agent(Term):
    """A model call, or with `loops` a tool loop: each round is one call and one use of a tool."""

    kind: ClassVar[str] = "agent"

    model: Model | None = None  # None for a participant that needs none, such as a user proxy
    tools: Items[Tool] = field(default_factory=Items)
    loops: bool = False
    needs_tools: bool = False  # it was declared as a tool loop, which has no point without tools
    closing_calls: int = 0  # made after the last round, with no tool use
    delegates: Value[bool] = UNSET
    handoffs: Items[str] = field(default_factory=Items)  # whom it can hand over or delegate to

    @property
    def repeats(self) -> bool:
        return self.loops

    def parts(self) -> Iterator[Term]:
        return (tool.runs for tool in self.tools if tool.runs)


@dataclass(kw_only=True, eq=False)
class Step(Term):
    """A task, a graph node or a piece of code. `body` holds its model calls, if it makes any."""

    kind: ClassVar[str] = "step"

    body: Term | None = None
    opaque: bool = False  # it may make model calls that could not be read

    def parts(self) -> Iterator[Term]:
        return iter([self.body] if self.body else [])


@dataclass(kw_only=True, eq=False)
class Chain(Term):
    kind: ClassVar[str] = "chain"

    steps: Items[Term] = field(default_factory=Items)
    piped: bool = False  # each step's output is the next one's input
    repeated_step: Literal["suspect", "fine", "raises"] = "suspect"  # one name on two steps

    def parts(self) -> Iterator[Term]:
        return iter(self.steps)


@dataclass(slots=True)
class Route:
    label: str
    span: Span
    target: Term | None  # None where the route is empty


@dataclass(kw_only=True, eq=False)
class Router(Term):
    """Runs `classifier`, then one of its routes."""

    kind: ClassVar[str] = "router"

    classifier: Term | None = None  # None where code decides
    routes: Items[Route] = field(default_factory=Items)
    default: Term | None = None
    default_home: Home | None = None

    def parts(self) -> Iterator[Term]:
        targets = [self.classifier, *(route.target for route in self.routes), self.default]
        return (target for target in targets if target)


@dataclass(kw_only=True, eq=False)
class Parallel(Term):
    """Branches that run at the same time. A merge that takes a model call is in `overhead`."""

    kind: ClassVar[str] = "parallel"

    branches: Items[Term] = field(default_factory=Items)
    merge: Literal["tuple", "text", "other"] = "other"

    def parts(self) -> Iterator[Term]:
        return iter(self.branches)


@dataclass(kw_only=True, eq=False)
class Loop(Term):
    kind: ClassVar[str] = "loop"

    body: Term
    counted: bool = False  # running to its bound is what it is for, so it needs no exit
    concurrent: bool = False  # its passes overlap

    @property
    def repeats(self) -> bool:
        return True

    def parts(self) -> Iterator[Term]:
        yield self.body


@dataclass(kw_only=True, eq=False)
class Team(Term):
    """A conversation with one speaker a turn. A turn is one whole run of that member.

    | order | the next speaker is |
    |---|---|
    | round_robin | the next member, starting from the first |
    | any | any member |
    | handoff | after the first member, one of the last speaker's `handoffs`; or itself if in `stays` |
    """

    kind: ClassVar[str] = "team"

    members: Items[Term] = field(default_factory=Items)
    order: Literal["round_robin", "any", "handoff"] = "any"
    stays: frozenset[str] = frozenset()
    selector: Term | None = None  # runs before a turn to pick the speaker
    selections: int | None = None  # only this many turns need the selector; None means all
    counted: bool = True  # reaching the bound is a normal end, so a bounded team needs no exit
    keeps_history: bool = True

    @property
    def repeats(self) -> bool:
        return True

    def parts(self) -> Iterator[Term]:
        yield from self.members
        if self.selector:
            yield self.selector


def walk(*roots: Term) -> Iterator[Term]:
    """Every term in or under `roots`, once each, parents first."""
    seen: set[Term] = set()
    stack = list(reversed(roots))
    while stack:
        if (term := stack.pop()) not in seen:
            seen.add(term)
            yield term
            stack.extend(reversed(list(term.children())))


@dataclass(slots=True, eq=False)
class Pipeline:
    """A term that is not part of another: one thing that a user runs."""

    term: Term
