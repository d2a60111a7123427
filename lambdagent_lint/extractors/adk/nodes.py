"""The nodes of a workflow, and the routes that their code emits."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from lambdagent_lint.extractors import Fields, Node, Scalar, Seq, is_null, switch, text_of
from lambdagent_lint.extractors.code import (
    Call,
    Change,
    Class,
    Condition,
    Function,
    OneOf,
    Path,
    Symbol,
    arguments_of,
    declared_type,
    exclusive,
    implies,
    name_in,
    record_kind,
    steps_of,
    work_of,
)
from lambdagent_lint.model import (
    Agent,
    Bound,
    Exit,
    Guard,
    Items,
    Loop,
    Span,
    Term,
    default,
    unknown,
    walk,
    written,
)
from lambdagent_lint.model import Node as GraphNode

from .behaviour import Behaviour, behaviour_of, unread
from .catalog import FRAMEWORK, PACKAGE, RETRY_ATTEMPTS, RUNNABLE
from .specs import Spec, options
from .tools import tool_of

if TYPE_CHECKING:
    from .agents import Builder

Changes = dict[str, Change] | None


class Emission(NamedTuple):
    """One way through a node: the routes that it emits, or None where they are not known."""

    labels: tuple[object, ...] | None
    span: Span
    conditions: Path


@dataclass(eq=False)
class Member:
    node: GraphNode
    named: bool = False
    spec: Spec | None = None
    function: Function | None = None
    behaviour: Behaviour | None = None
    takes: Node | None = None  # the annotation or schema of its input
    gives: Node | None = None
    items: Bound | None = None  # it runs once for each item of its input

    def outputs(self) -> list[Node | None]:
        """What each way through a function gives the next node; None where that is nothing or not known."""
        trace = self.behaviour.trace if self.behaviour else None
        values = [way.value for way in trace.returns] if trace and not trace.yields else [None]
        return [
            value.kwargs.get("output") if isinstance(value, Call) and name_in(value, "google") else value
            for value in values
        ]

    def changes(self, conditions: Path) -> list[Changes]:
        """What a way through it does to the state: first the sure changes, then all that may happen."""
        writes = [part.writes for part in walk(self.node)]
        if not all(each.complete for each in writes):
            return [None]
        own = self.behaviour.changes if self.behaviour else []
        seen = {change.key for change in own}
        sure = {a.key: Change(Node(a.span)) for each in writes for a in each if a.key not in seen}
        possible = sure | {c.key: Change(c.value) for c in own if not exclusive(conditions, c.conditions)}
        sure |= {c.key: Change(c.value) for c in own if implies(conditions, c.conditions)}
        return [sure] if sure == possible else [sure, possible]


def member_of(builder: "Builder", value: Node, site: Span) -> Member | None:
    """None for a value that could not be read."""
    spec, settings = builder.specs.of(value), Fields(None)
    if spec and spec.kind in ("node", "FunctionNode"):
        settings = spec.fields
        value = settings.node("node_like") or settings.node("func") or Node(site)
        spec = builder.specs.of(value)
    elif isinstance(value, Function) and (decorator := value.decorator("node", PACKAGE)):
        settings = arguments_of(decorator)
    if not spec and not isinstance(value, Function):
        return None
    name = text_of(settings.node("name")) or (spec.name if spec else getattr(value, "name", ""))
    node = GraphNode(id=name, name=name, noun="node", framework=FRAMEWORK, span=site)
    member = Member(node, "name" in settings or bool(spec.given_name if spec else name.isidentifier()), spec)
    if isinstance(value, Function):
        _read_function(builder, member, value, text_of(settings.node("parameter_binding")) != "node_input")
    elif spec and (spec.kind in RUNNABLE or spec.kind == "JoinNode"):
        node.body = builder.term(spec) if spec.kind in RUNNABLE else None
        member.takes, member.gives = spec.fields.node("input_schema"), spec.fields.node("output_schema")
    elif spec and spec.kind.endswith("Tool"):
        tool = tool_of(builder, value, site).tool
        node.id = node.name = text_of(settings.node("name")) or tool.name
        node.body = tool.runs
    else:
        node.body = unread(name, site, opaque=True)
    own = spec.fields if spec else Fields(None)
    node.guards = list(_retries(settings if "retry_config" in settings else own))
    if switch(settings.node("parallel_worker")) or switch(own.node("parallel_worker")):
        member.items = Bound("the number of items", unknown(site), least=None, tunable=False)
        node.body = _for_each_item(node, member.items) if node.body else None
        member.takes = member.gives = Node(site)
    return member


def _read_function(builder: "Builder", member: Member, function: Function, from_state: bool) -> None:
    python = builder.project.python
    member.function = function
    member.behaviour = behaviour_of(builder.project, function, "node", "ctx", from_state=from_state)
    step, trace = member.behaviour.step, member.behaviour.trace
    member.node.body = work_of(builder.project, trace, step)
    step.name = member.node.name
    calls = trace.calls if trace else []
    waits = (Exit("human", call.span) for call in calls if name_in(call, PACKAGE) == "RequestInput")
    member.node.exits = Items(waits, trace is not None and not trace.raises)
    taken = next((p.annotation for p in function.parameters if p.name == "node_input"), None)
    member.takes = python.annotation(taken) if taken and from_state else None
    member.gives = python.annotation(function.returns) if function.returns and from_state else None


def _retries(settings: Fields) -> Iterator[Guard]:
    if settings.given("retry_config"):
        attempts = options(settings.node("retry_config")).value("max_attempts", int)
        retries = default(RETRY_ATTEMPTS - 1)
        if attempts.is_unknown or attempts.value is not None:
            retries = (
                attempts if attempts.value is None else written(max(attempts.value - 1, 0), attempts.span)
            )
        yield Guard("max_attempts", settings.site("retry_config"), retries, validates=False)


def _for_each_item(node: GraphNode, items: Bound) -> Term:
    same: dict[str, Any] = {"framework": FRAMEWORK, "span": node.span, "implicit": True, "body": node.body}
    return Loop(name=f"{node.name} for each item", counted=True, concurrent=True, bounds=[items], **same)


def is_schema(node: Node | None) -> bool:
    return isinstance(node, Class) and record_kind(node) == "BaseModel"


def emissions(builder: "Builder", member: Member) -> Iterator[Emission]:
    span, behaviour = member.node.span, member.behaviour
    if not behaviour or not behaviour.trace or not behaviour.complete:
        # An agent's text is no route, but one of its tools or callbacks may set one.
        body = member.node.body
        plain = isinstance(body, Agent) and body.tools.proven_empty and not _has_callbacks(member.spec)
        yield Emission(() if plain else None, span, ())
        return
    routes = [action for action in behaviour.actions if action.key == "route"]
    for _, value, conditions in routes:
        ways = zip(value.options, value.paths, strict=True) if isinstance(value, OneOf) else [(value, ())]
        for option, path in ways:
            for labels in _labels(builder, member, option):
                yield Emission(labels, option.span, (*conditions, *(c for c in path if c not in conditions)))
    for way in [*behaviour.trace.returns, *behaviour.trace.yields]:
        if _may_be_an_event(way.value):
            yield Emission(None, way.span, way.conditions)
    for way in behaviour.trace.returns:
        if not _covered(way.conditions, [route.conditions for route in routes]):
            yield Emission((), way.span, way.conditions)


def _has_callbacks(spec: Spec | None) -> bool:
    return (
        not spec
        or not spec.fields.complete
        or any(str(k).endswith("callback") for k in spec.fields.map.entries)
    )


def _may_be_an_event(value: Node) -> bool:
    """Whether code that was not read made a value."""
    if isinstance(value, Call):
        return not value.is_something and not value.method and not value.name.startswith("builtins.")
    return type(value) is Node


def _labels(builder: "Builder", member: Member, value: Node) -> list[tuple[object, ...] | None]:
    items = value.items if isinstance(value, Seq) and value.complete else [value]
    if all(isinstance(item, Scalar) and not item.assumed for item in items):
        return [tuple(item.value for item in items if isinstance(item, Scalar) and not is_null(item))]
    root, steps = steps_of(value)
    if isinstance(root, Symbol) and root.name == "node_input" and len(steps) == 1:
        field = declared_type(builder.project.python, member.takes).fields.get(steps[0])
        if field and field.choices:
            return [(choice,) for choice in field.choices]
    return [None]


def _covered(path: Path, others: list[Path], depth: int = 0) -> bool:
    """Whether one of `others` holds wherever `path` does."""
    others = [other for other in others if not exclusive(path, other)]
    if any(implies(path, other) for other in others):
        return True
    split = next((c for other in others for c in other if c not in path), None)
    if split is None or split.kind != "if" or depth > 12:
        return False
    return all(
        _covered((*path, Condition("if", split.test, holds)), others, depth + 1) for holds in (True, False)
    )
