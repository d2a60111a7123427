"""A `Flow` subclass."""

from collections.abc import Iterator
from functools import cached_property, partial

from ...model import Access, Constraint, Exit, Fact, Graph, Items, Outcome, Reference, Span, Value, written
from ...model import Node as GraphNode
from ...sources.nodes import Map, Node, Scalar, is_null, text_of
from ..code import (
    Call,
    Class,
    Function,
    Part,
    Path,
    Symbol,
    Trace,
    arguments_of,
    exclusive,
    generic,
    implies,
    name_in,
    record_kind,
    root_of,
    settings_of,
    state_use,
    work_of,
)
from ..code.counters import Change, Changes, Counters, Decision
from ..code.state import spelt_out
from ..fields import items_of, value_of
from ..project import Project
from . import catalog
from .flows import Method, Names, all_of, lower_flow
from .kickoffs import SINGLE
from .terms import FRAMEWORK

_ROLES = ("start", "listen", "router")


class FlowReader:
    def __init__(self, project: Project, instance: Call, cls: Class) -> None:
        self._project = project
        self._instance = instance
        self._cls = cls
        self._schema = next((b.key for c in cls.lineage for b in c.bases if isinstance(b, Part)), None)
        self._changes: dict[str, list[Changes]] = {}
        self._decisions: list[Decision] = []
        self._release = project.release(cls.span.path, "crewai")

    def graph(self) -> Graph:
        cls = self._cls
        functions = [(name, f) for name, f in cls.methods() if f.decorator(_ROLES, "crewai")]
        conversational = cls.member("conversational") is not None
        methods = Items(
            (self._method(*pair) for pair in functions), len(cls.foreign) == 1 and not conversational
        )
        limit: Value[int] = catalog.framework_default(
            self._release, {"0": None, "1.10": catalog.MAX_METHOD_CALLS}
        )
        limit = value_of(cls.member("max_method_calls"), int).otherwise(limit)
        if "max_method_calls" in (given := settings_of(self._instance)):
            limit = given.value("max_method_calls", int)
        graph = lower_flow(cls.name, cls.span, methods, limit, not self._release.may_precede("1.15"))
        graph.facts += self._required_fields(graph)
        changes = {node.id: self._changes.get(node.id, [{}]) for node in graph.nodes}
        schema = self._schema if isinstance(self._schema, Class) else None
        spell_out = partial(spelt_out, self._project.python, schema, self._is_state)
        Counters(graph, self._is_state, changes, self._first_values, spell_out).bound(self._decisions)
        return graph

    def _method(self, name: str, function: Function) -> Method:
        python = self._project.python
        bound = function.bind(self._instance)
        trace = python.trace(
            bound, *(Symbol(p.name, p.span) for p in bound.parameters if p.kind == "positional")
        )
        node = GraphNode(id=name, name=name, noun="method", framework=FRAMEWORK, span=function.span)
        method = Method(node)
        work_of(self._project, trace, node)
        self._changes[name] = [None]
        if trace:
            self._changes[name] = [
                c for way in trace.returns for c in self._changes_on(trace, way.conditions)
            ]
            node.exits += (Exit("human", call.span) for call in trace.calls if call.name == "builtins.input")
            use = state_use(python, trace, self._is_state)
            node.reads, node.writes = use.reads, use.assigned
            node.facts += [
                *self._field_facts(node, [*use.reads, *use.assigned]),
                *self._blocking(node, trace),
                *self._access_style(node, trace),
            ]
            for read in node.reads:
                read.required = False
        for decorator in function.decorators:
            role = name_in(decorator, "crewai")
            if role in _ROLES and decorator.span != decorator.callee.span:  # a bare `@start` marks nothing
                method.starts |= role == "start"
                condition = decorator.argument(0, "condition")
                method.triggers += (
                    _ways(condition, decorator.span) if condition and not is_null(condition) else []
                )
            if role == "router":
                method.labels = self._labels(name, function, trace)
            if role == "human_feedback":
                node.exits.append(Exit("human", decorator.span))
        if (asking := function.decorator("human_feedback", "crewai")) and "emit" in asking.kwargs:
            method.labels = outcomes_of(items_of(asking.kwargs.get("emit")))
        return method

    def _is_state(self, node: Node) -> bool:
        return isinstance(node, Part) and node.base is self._instance and node.name == "state"

    def _changes_on(self, trace: Trace, way: Path) -> list[dict[str, Change]]:
        """What one way through a method may leave in the state: with all of its writes, or the sure ones."""
        own = [
            w
            for w in trace.writes
            if self._is_state(w.target.base) and not exclusive(w.target.conditions, way)
        ]
        sure = [write for write in own if implies(way, write.target.conditions)]
        options = [own] if len(sure) == len(own) else [own, sure]
        return [{write.target.name: Change(write.value) for write in writes} for writes in options]

    def _first_values(self, key: str) -> list[Node]:
        first = self._schema.member(key) if isinstance(self._schema, Class) else None
        given = (run.argument(0, "inputs") for made in self._cls.instances for run in made.calls(*SINGLE))
        values = [first.argument(0, "default") if isinstance(first, Call) else first]
        return list(filter(None, values + [inputs.get(key) for inputs in given if isinstance(inputs, Map)]))

    def _labels(self, name: str, function: Function, trace: Trace | None) -> Items[Outcome]:
        ways = trace.returns if trace else []
        labels = outcomes_of(
            Items([(way.value, way.span) for way in ways], trace is not None and trace.complete)
        )
        if trace and labels.complete:
            for way, outcome in zip(ways, labels, strict=True):
                changes = self._changes_on(trace, way.conditions)[-1]
                self._decisions.append(Decision(name, outcome, way.conditions, changes))
        kind, declared = generic(
            self._project.python.annotation(function.returns) if function.returns else None
        )
        if not labels.complete and kind == "Literal":
            return outcomes_of(Items((label, label.span) for label in declared))
        return labels

    @cached_property
    def _model(self) -> Class | None:
        """The state's class, if it is a Pydantic model that behaves as any other."""
        schema = self._schema
        if not isinstance(schema, Class) or record_kind(schema) != "BaseModel" or len(schema.foreign) > 1:
            return None
        changed = any(
            map(schema.member, ("model_config", "Config", "__getitem__", "__setitem__", "__init__"))
        )
        return None if changed else schema

    @cached_property
    def _makes_own_state(self) -> bool:
        code = self._project.file(self._cls.span.path)
        given = arguments_of(self._instance)
        return not code or code.mentions("initial_state") or bool(given.map.entries) or not given.complete

    def _access_style(self, node: GraphNode, trace: Trace) -> Iterator[Fact]:
        """A flow with a state class has attributes in its state, and one with none has items."""
        is_dict = self._schema is None and not self._makes_own_state and len(self._cls.foreign) == 1
        is_dict &= not any(isinstance(base, Part) for cls in self._cls.lineage for base in cls.bases)
        for part in sorted([*trace.reads, *(write.target for write in trace.writes)], key=lambda p: p.span):
            if not self._is_state(part.base) or part.in_try or not isinstance(key := part.name, str):
                continue
            if self._model and not part.is_attribute:
                demand, remedy = f"a dict, but it is a `{self._model.name}`", f"write `self.state.{key}`"
            elif (
                is_dict
                and part.is_attribute
                and not hasattr(dict, key)
                and self._cls.member("conversational") is None
            ):
                demand, remedy = (
                    "an object, but with no state class it is a dict",
                    f'write `self.state["{key}"]`',
                )
            else:
                continue
            yield Constraint(
                owner=node.title,
                holds=False,
                at=part.span,
                demand=f"uses the flow's state as {demand}",
                consequence=f"Python raises {'AttributeError' if part.is_attribute else 'TypeError'}",
                remedy=remedy,
                fatal=implies(trace.conditions, part.conditions),
            )
            return

    def _required_fields(self, graph: Graph) -> Iterator[Fact]:
        model = self._model
        if not model or self._makes_own_state or any(method.decorators for _, method in model.methods()):
            return
        if self._cls.member("__init__") or self._release.may_precede("1.0"):
            return
        python = self._project.python
        for name, (span, annotation) in model.fields.items():
            bare = not model.member(name) and generic(python.annotation(annotation))[0] != "Annotated"
            if bare and name != "id" and not name.startswith("_"):
                yield Constraint(
                    owner=graph.title,
                    holds=False,
                    at=span,
                    demand=f"needs a default for `{name}`, because its state is made before the inputs come",
                    consequence="Pydantic raises ValidationError",
                    remedy=f"give each field of `{model.name}` a default",
                )
                return

    def _field_facts(self, node: GraphNode, accesses: list[Access]) -> Iterator[Fact]:
        if not (schema := self._model):
            return
        names = Items(
            [*schema.fields, *(name for c in schema.lineage for name in c.members), "id"], span=schema.span
        )
        for access in accesses:
            if not access.optional and not access.key.startswith(("_", "model_")):
                yield Reference(
                    owner=node.title,
                    name=written(access.key, access.span),
                    kind=f"field in `{schema.name}`",
                    candidates=names,
                    consequence="Pydantic raises when the line runs",
                    fatal=access.certain,
                    remedy=f"add `{access.key}` to `{schema.name}`",
                )

    def _blocking(self, node: GraphNode, trace: Trace) -> Iterator[Fact]:
        for call in trace.calls if not self._release.may_precede("1.15") else ():
            if call.method == "kickoff" and call.in_async and name_in(root_of(call), "crewai") == "Crew":
                yield Constraint(
                    owner=node.title,
                    holds=False,
                    at=call.span,
                    demand="is async, but starts a crew with `kickoff()`",
                    consequence="CrewAI raises inside a running event loop",
                    remedy="use `await crew.kickoff_async()`",
                )


def outcomes_of(labels: Items[tuple[Node, Span]]) -> Items[Outcome]:
    known = [(label, at) for label, at in labels if isinstance(label, Scalar)]
    outcomes = (Outcome(text_of(label) or "", at) for label, at in known)
    return Items(outcomes, labels.complete and len(known) == len(labels))


def _ways(condition: Node, site: Span) -> list[Names]:
    if isinstance(condition, Function):
        return [(Scalar(condition.name, site),)]
    operator = name_in(condition, "crewai")
    if isinstance(condition, Call) and operator in ("or_", "and_") and condition.args.complete:
        parts = [_ways(*part) for part in condition.args.located()]
        return (
            all_of(parts, condition.span) if operator == "and_" else [way for part in parts for way in part]
        )
    return [(condition,)]
