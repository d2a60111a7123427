"""The names of a graph's nodes, and the checks that LangGraph makes on them and on their uses."""

from collections.abc import Iterator

from ...model import END, START, Constraint, Fact, Items, Namespace, Reference, Span, Value, unknown, written
from ...sources.nodes import Node, Scalar, is_null, text_of
from ..code import Call, Function, Member, name_in

_AT_COMPILE = "LangGraph raises ValueError when the graph is compiled"
_AT_ONCE = "LangGraph raises ValueError when the graph is built"
TYPE_ERROR = "LangGraph raises TypeError"
_STR_ENUM = "derive the enum from `StrEnum`"


def name_of(node: Node | None) -> Value[str]:
    if isinstance(node, Scalar) and isinstance(node.value, str) and not node.assumed:
        return written(node.value, node.span, node.literal)
    return unknown(node.span if node else None)


def own_name(action: Node, site: Span) -> Node:
    """What LangGraph calls a node that is added with no name."""
    if isinstance(action, Function) and not action.bound_keywords:
        return Scalar(action.name, site)
    if not isinstance(action, Call):
        return Node(site)
    if action.cls and not action.cls.foreign:
        return Scalar(action.cls.name, site)
    maker = name_in(action, "langgraph", "langchain")
    if maker not in ("ToolNode", "create_react_agent", "create_agent") and action.method != "compile":
        return Node(site)
    given = action.argument(None, "name")
    if given is None or is_null(given):
        return Scalar("tools" if maker == "ToolNode" else "LangGraph", site)
    return Scalar(name, site) if (name := name_of(given).value) else Node(site)


def _spelling(node: Node | None) -> str:
    """How a name is formatted, which is what LangGraph wires nodes by."""
    if isinstance(node, Member) and node.enum.extends("enum") == "Enum" and not node.enum.member("__str__"):
        return f"{node.enum.name}.{node.name}"
    return str(text_of(node))


class Names:
    """`known` is filled with every node that may be there."""

    def __init__(self, known: Items[str]) -> None:
        self.known = known
        self.added: dict[str, Node] = {}
        self._facts: list[Fact] = []
        self._nodes: list[Value[str]] = []
        self._routers: dict[str, list[Value[str]]] = {}
        self._targets: list[Node] = []
        self._joined: list[Value[str]] = []  # named by an edge from a list before they were added

    def add_node(self, given: Node, name: str, certain: bool) -> None:
        owner, at = f"node `{name}`", given.span
        if name in (START, END) or {":", "|"} & set(name):
            self.refuse(at, owner, "cannot be START or END, or have `:` or `|` in its name", "rename it")
        if isinstance(given, Member) and [name_in(base, "enum") for base in given.enum.foreign] == ["Enum"]:
            self.refuse(
                at, owner, f"is named by a `{given.enum.name}`, which is not a string", _STR_ENUM, TYPE_ERROR
            )
        self.known.append(name)
        self.added.setdefault(name, given)
        self._nodes += [name_of(given)] if certain else []

    def add_router(self, source: str, name: Value[str]) -> None:
        self._routers.setdefault(source, []).append(name)

    def add_edge(self, sources: list[Value[str]], end: Node | None, site: Span, joins: bool) -> None:
        target = name_of(end)
        if target.value == START or any(source.value == END for source in sources):
            self.refuse(
                site, "an edge", "cannot start at END or lead to START", "turn it round, or remove it"
            )
        for name in (*sources, target):
            if name.value not in (START, END):
                self.refer(name, "an edge")
            if (
                joins
                and self.known.complete
                and name.value not in (END, None)
                and name.value not in self.added
            ):
                self._joined.append(name)
        self._targets += [end] if end else []

    def expect_name(self, given: Node | None, site: Span) -> None:
        if isinstance(given, Function) and not given.decorators:
            demand = f"is given the function `{given.name}`, and needs the name of its node"
            self.refuse(site, "an edge", demand, "put the name in quotes", "LangGraph raises an error")

    def refer(self, name: Value[str], owner: str, route: bool = False) -> None:
        if name.value is not None and name.value not in self.added:  # one that is there needs no check
            meant = name.value.upper()
            self._facts.append(
                Reference(
                    owner=owner,
                    name=name,
                    kind="node",
                    candidates=self.known,
                    role="route" if route else "name",
                    consequence=_AT_COMPILE,
                    remedy=f"use the constant `{meant}`, not a string" if meant in ("END", "START") else "",
                )
            )

    def refuse(self, at: Span, owner: str, demand: str, remedy: str, consequence: str = _AT_ONCE) -> None:
        self._facts.append(
            Constraint(owner=owner, holds=False, at=at, demand=demand, remedy=remedy, consequence=consequence)
        )

    def facts(self, owner: str) -> Iterator[Fact]:
        for name in self._joined:
            if name.span and (name.value in self.added or name.value == START):
                demand = f"needs `{name.value}` to be a node already"
                self.refuse(name.span, "an edge from a list", demand, "add the nodes before the edge")
                break
        for target in self._targets:
            added = self.added.get(text_of(target) or "")
            if added and _spelling(added) != _spelling(target):
                demand = f"spells its target `{_spelling(target)}`, and the node is `{_spelling(added)}`"
                self.refuse(target.span, "an edge", demand, _STR_ENUM, "it never starts the node")
                break
        yield from self._facts
        yield Namespace(owner=owner, kind="node", names=self._nodes, fatal=True, consequence=_AT_ONCE)
        for source, names in self._routers.items():
            yield Namespace(
                owner=f"node `{source}`", kind="router", names=names, fatal=True, consequence=_AT_ONCE
            )
