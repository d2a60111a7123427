"""The one form that an AutoGen object takes, whether it comes from code, a file or a running program."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ...model import Fact, Items, Span, Step, Term, Tool, Value, unknown, written
from ...sources.nodes import Map, Node, Scalar, Seq, is_null
from ...sources.versions import Release
from ..fields import Fields, certain, items_of, switch, value_of

FRAMEWORK = "autogen"


class Spec(Node):
    """An object of the class `kind`. Its settings hold further `Spec`s, and `Code` for functions."""

    def __init__(self, kind: str, span: Span, classic: bool, release: Release, label: str = "") -> None:
        self.span = span
        self.kind = kind
        self.classic = classic
        self.release = release
        self.label = label  # its variable, or its label in Studio
        self.fields = Fields(Map(span), span=span)
        self.arguments: Fields | None = None  # as the constructor or the loader gets them, where it is known
        self.in_file = False  # it is a component in a file
        self.custom = False  # code that we do not model has a say in what it does
        self.implicit = False  # the framework makes it
        self.order = 0  # when Python code makes it
        self.chats = 0  # how many places start a chat from it
        self.tasks: list[tuple[Node | None, Span]] = []  # what each of its runs is given
        self.locate: Callable[[Node, str], Span] = lambda text, _: text.span  # a part of one of its texts
        self.facts: list[Fact] = []  # what only its own form can tell
        self.terms: dict[Node | None, Term] = {}  # by the partner that it answers

    @property
    def is_something(self) -> bool:
        return True

    @property
    def name(self) -> str:
        return self.fields.value("name", str).value or self.label or self.kind

    @property
    def known_name(self) -> str | None:
        """The name that the framework knows it by."""
        return certain(self.fields.node("name"))

    def heading(self, **more: Any) -> dict[str, Any]:
        """The fields that a term of it starts with."""
        own = {"name": self.name, "framework": FRAMEWORK, "span": self.span, "implicit": self.implicit}
        return own | more

    def put(self, key: str, value: Node, site: Span | None = None) -> None:
        self.fields.map.put(Scalar(key, site or value.span), value, site)

    def part(self, key: str) -> "Spec | None":
        return node if isinstance(node := self.fields.node(key), Spec) else None

    def parts(self, key: str) -> "Items[Spec]":
        listed = self.fields.items(key)
        found = [node for node, _ in listed if isinstance(node, Spec)]
        return Items(found, listed.complete and len(found) == len(listed), listed.span)

    def flag(self, key: str, fallback: bool | None = False) -> bool | None:
        """Whether a switch is on; None if that is not known."""
        return switch(self.fields.node(key), fallback)

    def number(self, key: str, fallback: Value[int]) -> Value[int]:
        """A whole number, where None asks for the default."""
        return fallback if is_null(self.fields.node(key)) else self.fields.value(key, int, fallback)

    def since(self, version: str, consequence: str) -> dict[str, Any] | None:
        """The effect of a fault that is refused from `version` on; None if the project is before it."""
        if not self.release.may_reach(version):
            return None
        if self.release.may_precede(version):
            return {"fatal": False, "consequence": f"from release {version} on, {consequence}"}
        return {"fatal": True, "consequence": consequence}


class Check(NamedTuple):
    """What an `is_termination_msg` function looks for."""

    words: Items[Value[str]]
    fails_on_none: Span | None = None  # where it raises for a message with no content


class Code(Node):
    """A function. This one could not be read; a subclass answers from the source."""

    def __init__(self, name: str, span: Span) -> None:
        self.span = span
        self.name = name

    @property
    def is_something(self) -> bool:
        return True

    def tool(self, name: str, span: Span) -> Tool:
        return Tool(name, span)

    def work(self, step: Step) -> Step:
        """The step, with the model calls that the function makes."""
        step.opaque = True
        return step

    def results(self) -> list[Node]:
        """What it may return."""
        return [Node(self.span)]

    def check(self) -> Check:
        return Check(Items(complete=False))

    def accepts(self, content: str) -> bool:
        """Whether it surely returns true for a message."""
        return False

    def untyped(self, optional_too: bool) -> Iterator[tuple[str, Span]]:
        """Its parameters that have no annotation."""
        return iter(())


def name_of(node: Node | None, site: Span | None = None) -> Value[str]:
    """A name, or the name of an agent; unknown if the environment may change it."""
    if isinstance(node, Spec):
        return unknown(site) if node.known_name is None else written(node.known_name, site or node.span)
    return unknown(site) if certain(node) is None else value_of(node, str)


def names_of(specs: Items[Spec]) -> Items[str]:
    names = [name for spec in specs if (name := spec.known_name) is not None]
    return Items(names, specs.complete and len(names) == len(specs), specs.span)


def listed(node: Node | None, site: Span | None = None) -> Items[tuple[Node, Span]]:
    """A list's items, where one object may stand for a list of it."""
    return items_of(Seq([node], node.span) if isinstance(node, Spec | Code) else node, site)


def unread(name: str, span: Span) -> Step:
    """A participant whose model calls are not known."""
    return Step(name=name, noun="agent", framework=FRAMEWORK, span=span, implicit=True, opaque=True)
