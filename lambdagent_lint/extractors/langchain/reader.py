"""Reads each of a project's Runnables once, and gathers the facts about them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from ...model import Agent, Bound, Constraint, Fact, Loop, Span, Step, Term, default, walk
from ...sources.nodes import Node
from ...sources.versions import Release
from ..code import Call, Function, Part, Program
from .flow import Piece, giving
from .names import FRAMEWORK, name_of, place_of

if TYPE_CHECKING:
    from ..project import Project

T = TypeVar("T", bound=Term)
Builder = Callable[["Reader", Node, Span], Piece | None]

_MAX_NESTING = 40
# A Runnable that a function returns is run with one step less, and the last one still calls its function.
_RETURNED = Bound("recursion_limit", default(25, "LangChain's"), offset=1, raises=True, tunable=False)


class Reader:
    def __init__(self, project: "Project", builders: Sequence[Builder]) -> None:
        self.project = project
        self.facts: list[Fact] = []
        self.absorbed: set[Node] = set()  # values that are only an ingredient of another term
        self.memo: dict[tuple[str, object], Any] = {}
        self._builders = builders
        self._pieces: dict[Node, Piece | None] = {}
        self._open: dict[object, Step] = {}  # stand-ins for what is being read, in case it holds itself
        self._returned: set[Term] = set()
        self._depth = 0

    @property
    def python(self) -> Program:
        return self.project.python

    def release(self, at: Span, *first: str) -> Release:
        return self.project.release(at.path, *first, "langchain")

    def piece(self, node: Node, site: Span | None = None) -> Piece | None:
        """The Runnable that a value is; None if it is not known to be one."""
        if node in self._pieces:
            return self._pieces[node]
        key = node.span if isinstance(node, Function) else node
        if stand_in := self._open.get(key):
            return Piece(stand_in, giving(stand_in))
        self._open[key] = stand_in = step_for(node, "step", implicit=True)
        with self.deeper() as allowed:
            built = (build(self, node, site or place_of(node)) for build in self._builders if allowed)
            piece = next(filter(None, built), None)
        del self._open[key]
        if piece:  # a chain that stands in many places is often fed the same
            piece.feed = cache(piece.feed)
        if piece and stand_in in self._returned:
            piece.term = repeated(piece.term, [_RETURNED])
        elif piece:
            stand_in.body = piece.term
        if allowed and not (piece and piece.role == "model"):  # each use of a model has its own prompt
            self._pieces[node] = piece
        return piece

    def parts_of(self, call: Call) -> list[Part]:
        """Where code takes an attribute or an item of a call's result."""
        if ("parts", call.trace) not in self.memo:
            self.memo["parts", call.trace] = by_base = defaultdict(list)
            for part in call.trace.reads:
                by_base[part.base].append(part)
        parts: list[Part] = self.memo["parts", call.trace].get(call, [])
        return parts

    def assume(self, node: Node, piece: Piece) -> None:
        """Take a value for a Runnable that was read in another way."""
        self._pieces[node] = piece

    @contextmanager
    def deeper(self) -> Iterator[bool]:
        """Whether one more level of nesting is read."""
        self._depth += 1
        try:
            yield self._depth <= _MAX_NESTING
        finally:
            self._depth -= 1

    def note_returned(self, term: Term) -> None:
        """A function returns this Runnable, so the recursion limit ends it if it holds the function."""
        self._returned.update(set(walk(term)).intersection(self._open.values()))

    def refuse(self, owner: str, at: Span, demand: str, raises: str, remedy: str = "") -> None:
        """Note something that LangChain does not accept. `demand` completes "<owner> ..."."""
        self.facts.append(
            Constraint(
                owner=owner,
                holds=False,
                at=at,
                demand=demand,
                consequence=f"LangChain raises {raises}",
                remedy=remedy,
            )
        )


def term_for(kind: type[T], node: Node, noun: str, **fields: Any) -> T:
    """A term that is named as the user names a value."""
    name = name_of(node)
    given = {"name": name or noun, "span": place_of(node), "anonymous": not name, **fields}
    return kind(framework=FRAMEWORK, noun=noun, **given)


def step_for(node: Node, noun: str, **fields: Any) -> Step:
    return term_for(Step, node, noun, **fields)


def repeated(body: Term, bounds: list[Bound], **fields: Any) -> Loop:
    return Loop(
        name=body.name,
        noun=body.noun,
        framework=FRAMEWORK,
        span=body.span,
        implicit=True,
        body=body,
        counted=True,
        bounds=bounds,
        **fields,
    )


def may_call_a_model(term: Term) -> bool:
    return any(isinstance(part, Agent) or (isinstance(part, Step) and part.opaque) for part in walk(term))
