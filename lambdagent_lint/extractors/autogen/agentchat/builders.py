"""The wiring of a GraphFlow, from a `DiGraphBuilder` or from a `DiGraph` as data."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ....model import UNSET, Span, Value
from ....sources.nodes import Map, Node, Seq, is_null
from ...code import Call, arguments_of, implies, name_in, root_of
from ...fields import Fields, certain
from ..specs import Spec, name_of

STEPS = ("add_node", "add_edge", "add_conditional_edges", "set_entry_point")
_EDGE = ("source", "target", "condition", "activation_group", "activation_condition")


class Link(NamedTuple):
    source: Value[str]
    target: Value[str]
    span: Span
    condition: Node | None = None
    group: str = ""
    waits: bool = True  # the target waits for all links of the group


class Wiring(Node):
    def __init__(self, span: Span) -> None:
        self.span = span
        self.nodes: dict[str, Span] = {}
        self.links: list[Link] = []
        self.entry: Value[str] = UNSET
        self.eager: set[str] = set()  # nodes with `activation="any"`, which only older releases heed
        self.complete = True

    def add_node(self, name: Value[str], given: Fields) -> None:
        self.complete &= name.value is not None
        if name.value is not None:
            self.nodes.setdefault(name.value, name.span or self.span)
            self.eager |= {name.value} if certain(given.node("activation")) == "any" else set()

    def add_link(self, source: Value[str], given: Fields, span: Span) -> None:
        target = name_of(given.node("target"), given.site("target"))
        condition = given.node("condition")
        group, waiting = (given.node(key) for key in _EDGE[3:])
        readable = all(
            node is None or is_null(node) or certain(node) is not None for node in (group, waiting)
        )
        self.complete &= readable and None not in (source.value, target.value)
        self.complete &= given.given("condition") is not None
        if source.value is not None and target.value is not None:
            condition = None if is_null(condition) else condition
            waits = certain(waiting) != "any"
            self.links.append(Link(source, target, span, condition, certain(group) or target.value, waits))


def builder_of(call: Call) -> Call | None:
    """The builder, if this call asks one for its graph or its participants."""
    root = root_of(call)
    asked = call.method in ("build", "get_participants")
    return (
        root
        if asked and isinstance(root, Call) and name_in(root, "autogen_agentchat") == "DiGraphBuilder"
        else None
    )


def _steps(builder: Call) -> Iterator[Call]:
    stack = [builder]
    while stack:
        yield (call := stack.pop())
        stack += call.calls() if call.method not in ("build", "get_participants") else []


def built_graph(builder: Call, asked: Call, convert: Callable[[Node, Call], Node]) -> Node:
    steps = sorted((step for step in _steps(builder) if step.order < asked.order), key=lambda s: s.order)
    wiring, agents = Wiring(asked.span), Seq((), asked.span)
    wiring.complete = all(not step.escaped and implies(asked.conditions, step.conditions) for step in steps)

    def given(step: Call, *positional: str) -> Fields:
        return Fields(convert(arguments_of(step, positional).map, step), span=step.span)

    for step in steps:
        if step.method == "add_node":
            fields = given(step, "agent", "activation")
            agent = fields.node("agent") or step
            wiring.add_node(name_of(agent, fields.site("agent")), fields)
            # A second agent of one name is dropped.
            if not any(
                isinstance(agent, Spec) and getattr(a, "name", None) == agent.known_name for a in agents.items
            ):
                agents.add(agent, fields.site("agent"))
        elif step.method == "add_edge":
            fields = given(step, *_EDGE)
            source = name_of(fields.node("source"), fields.site("source"))
            wiring.add_link(source, fields, _own_span(step))
        elif step.method == "add_conditional_edges":
            fields = given(step, "source", "condition_to_target")
            routes = fields.section("condition_to_target").map
            wiring.complete &= routes.complete
            for entry in routes.entries.values():
                link = Map(entry.site)
                link.entries = {"target": entry, "condition": entry._replace(value=entry.key)}
                wiring.add_link(
                    name_of(fields.node("source"), fields.site("source")), Fields(link), entry.site
                )
        elif step.method == "set_entry_point":
            fields = given(step, "name")
            wiring.entry = name_of(fields.node("name"), fields.site("name"))
            wiring.complete &= not wiring.entry.is_unknown
    agents.complete = wiring.complete
    return wiring if asked.method == "build" else agents


def _own_span(step: Call) -> Span:
    """In a chain of calls, a step's span holds all that come before it. Its own starts at its arguments."""
    before = step.receiver
    if isinstance(before, Call) and before.span[:3] == step.span[:3] and step.args.sites:
        return step.span._replace(line=step.args.sites[0].line, column=step.args.sites[0].column)
    return step.span


def wiring_of(graph: Node | None, span: Span) -> Wiring:
    if isinstance(graph, Wiring):
        return graph
    given, wiring = _fields(graph or Node(span)), Wiring(span)
    nodes = given.section("nodes").map
    wiring.complete = nodes.complete
    for entry in nodes.entries.values():
        node = _fields(entry.value)
        wiring.add_node(name_of(entry.key), node)
        wiring.complete &= node.items("edges").complete
        for edge, site in node.items("edges"):
            wiring.add_link(name_of(entry.key), _fields(edge), site)
    if given.given("default_start_node") is not False:
        wiring.entry = name_of(given.node("default_start_node"))
        wiring.complete &= not wiring.entry.is_unknown
    return wiring


def _fields(node: Node) -> Fields:
    return node.fields if isinstance(node, Spec) and node.kind != "DiGraphBuilder" else Fields(node)
