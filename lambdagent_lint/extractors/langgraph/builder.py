"""Reads the calls on a `StateGraph` into a blueprint, with the checks that LangGraph makes on them."""

from ...model import (
    END,
    START,
    Edge,
    Guard,
    Span,
    Value,
    default,
    unknown,
    written,
)
from ...sources.nodes import Map, Node, Scalar, Seq, is_null, text_of
from ..code import (
    Call,
    Function,
    Program,
    arguments_of,
    exclusive,
    generic,
    head_of,
    implies,
    name_in,
)
from ..fields import Fields, items_of
from .blueprint import Blueprint, NodePlan, RouterPlan, Routes
from .limits import SETTING
from .names import TYPE_ERROR, Names, name_of, own_name
from .schemas import ADD_MESSAGES, Schema, Schemas, whole_state

BUILDERS = ("StateGraph", "MessageGraph", "Graph")
WIRING = (
    *("add_node", "add_sequence", "add_edge", "add_conditional_edges", "set_entry_point"),
    *("set_finish_point", "set_conditional_entry_point", "set_node_defaults", "validate"),
)
GRAPH_KEYS = (
    "state_schema",
    "context_schema",
    "input_schema",
    "output_schema",
    "config_schema",
    "input",
    "output",
)
NODE_KEYS = (
    *("node", "action", "defer", "metadata", "input_schema", "retry_policy", "cache_policy", "error_handler"),
    *("destinations", "timeout", "trace_policy", "retry", "input"),
)
COMPILE_KEYS = (
    *("checkpointer", "cache", "store", "interrupt_before", "interrupt_after", "debug", "name"),
    "transformers",
)
LIMIT_HINT = f"set `{SETTING}` in the config of the run, or with `.with_config({SETTING}=n)`"
MAX_ATTEMPTS = 3


def builder_of(value: Node | None) -> Call | None:
    """The `StateGraph(...)` behind a value. Each of its wiring methods returns the builder."""
    while isinstance(value, Call) and value.method in WIRING:
        value = value.receiver
    return value if isinstance(value, Call) and name_in(value, "langgraph") in BUILDERS else None


def calls_on(builder: Call) -> list[Call]:
    holders, calls = [builder], []
    for holder in holders:
        own = [call for call in holder.calls() if call.receiver is holder]
        holders += [call for call in own if call.method in WIRING]
        calls += own
    return sorted(calls, key=lambda call: call.order)


def retry_guard(attempts: Value[int], span: Span) -> Guard:
    retries = Value(
        attempts.value and max(attempts.value - 1, 0), attempts.state, attempts.span, attempts.note
    )
    return Guard("max_attempts", span, retries, validates=False)


def _site(call: Call) -> Span:
    """A method call from its name on, since in a chain the calls before it are part of its span."""
    name = call.callee.span
    return call.span._replace(line=name.end_line, column=max(1, name.end_column - len(call.method)))


def _given(node: Node | None) -> Node | None:
    return None if is_null(node) else node


class BuilderReader:
    """`compiled` is the call of `compile`, or the builder itself where something else compiles it."""

    def __init__(self, program: Program, schemas: Schemas, builder: Call, compiled: Call) -> None:
        self._program, self._schemas, self._builder, self._compiled = program, schemas, builder, compiled
        self._options = (
            arguments_of(compiled, ["checkpointer"], "`compile`") if compiled is not builder else Fields(None)
        )
        given = arguments_of(builder, ["state_schema"], "`StateGraph`")
        state = self._state(given)
        name = text_of(self._options.node("name")) or compiled.variable or builder.variable or "graph"
        input, output = (self._schema(given, f"{side}_schema", side) or state for side in ("input", "output"))
        self._plan = Blueprint(name, head_of(builder), state, input, output)
        if not builder.cls:
            self._plan.facts.append(given.keys(GRAPH_KEYS, {SETTING: LIMIT_HINT}))
        self._certain = True
        self._names = Names(self._plan.names)
        self._defaults = Fields(None)

    def read(self) -> Blueprint:
        plan, builder, compiled = self._plan, self._builder, self._compiled
        calls = [call for call in calls_on(builder) if call.method in WIRING]
        if builder.escaped or any(call.escaped for call in calls):
            self._lose_track()
        for call in calls:
            later = compiled is not builder and call.order > compiled.order
            if exclusive(call.conditions, compiled.conditions) or (later and not call.trace.guessed):
                continue
            self._certain = not later and implies(compiled.conditions, call.conditions)
            if not later or call.trace is not compiled.trace:
                self._read_call(call)
        for node in plan.nodes:
            node.guards = node.guards or self._guards(self._defaults)
            node.handler = node.handler or _given(self._defaults.node("error_handler"))
        self._read_options()
        plan.facts += self._names.facts(f"graph `{plan.name}`")
        plan.facts += [fact for schema in plan.schemas for fact in schema.facts]
        return plan

    def _lose_track(self) -> None:
        for items in (self._plan.nodes, self._plan.edges, self._plan.routers, self._plan.names):
            items.complete = False

    def _state(self, given: Fields) -> Schema:
        kind = name_in(self._builder, "langgraph")
        if kind == "MessageGraph":
            return whole_state("list", given.span, written(ADD_MESSAGES))
        return self._schemas.of(given.node("state_schema") or Node(given.span))

    def _schema(self, fields: Fields, *keys: str) -> Schema | None:
        node = next(filter(None, (_given(fields.node(key)) for key in keys)), None)
        return self._schemas.of(node) if node else None

    def _read_call(self, call: Call) -> None:
        site, first = _site(call), call.argument(0, "key")
        match call.method:
            case "add_node":
                fields = arguments_of(call, ["node", "action"], "`add_node`")
                self._plan.facts.append(fields.keys(NODE_KEYS))
                self._add_node(fields.node("node"), fields.map.get("action"), call, fields)
            case "add_sequence":
                self._add_sequence(call)
            case "add_edge":
                self._add_edge(call.argument(0, "start_key"), call.argument(1, "end_key"), site)
            case "set_entry_point":
                self._add_edge(Scalar(START, site), first, site)
            case "set_finish_point":
                self._add_edge(first, Scalar(END, site), site)
            case "add_conditional_edges":
                fields = arguments_of(call, ["source", "path", "path_map"])
                self._add_router(fields.node("source"), fields, call)
            case "set_conditional_entry_point":
                self._add_router(Scalar(START, site), arguments_of(call, ["path", "path_map"]), call)
            case "set_node_defaults":
                self._defaults = arguments_of(call)

    def _add_node(self, given: Node | None, action: Node | None, call: Call, fields: Fields) -> Node | None:
        """Returns the node's name."""
        plan = self._plan
        if action is None and given:
            action, given = given, own_name(given, fields.site("node"))
        name = name_of(given)
        if name.value is None or given is None or action is None:
            plan.nodes.complete = plan.names.complete = False
            return None
        if (inner := builder_of(action)) and not inner.cls:
            demand = "is a graph that is not compiled"
            self._names.refuse(
                fields.site("action"), f"node `{name.value}`", demand, "call its `compile()`", TYPE_ERROR
            )
        is_new = name.value not in self._names.added
        self._names.add_node(given, name.value, self._certain)
        plan.nodes.complete &= self._certain
        if is_new:
            function = self._program.function(action)
            node = NodePlan(name.value, given.span, action, call, guards=self._guards(fields))
            node.view = self._schema(fields, "input_schema", "input") or self._schemas.of_parameter(function)
            node.deferred = fields.value("defer", bool).value is True
            node.handler = _given(fields.map.get("error_handler"))
            node.destinations = self._destinations(fields, function, f"node `{name.value}`")
            plan.nodes.append(node)
        return given

    def _guards(self, fields: Fields) -> list[Guard]:
        key = "retry" if "retry" in fields else "retry_policy"
        if not (given := _given(fields.map.get(key))):
            return []
        attempts = [
            arguments_of(
                policy, ["initial_interval", "backoff_factor", "max_interval", "max_attempts"]
            ).value("max_attempts", int, default(MAX_ATTEMPTS, "RetryPolicy"))
            if isinstance(policy, Call) and name_in(policy, "langgraph") == "RetryPolicy"
            else unknown(policy.span)
            for policy in (given.items if isinstance(given, Seq) else [given])
        ]
        most = sorted(attempts, key=lambda value: (value.is_unknown, value.value or 0))
        return [retry_guard(value, fields.site(key)) for value in most[-1:]]

    def _destinations(self, fields: Fields, function: Function | None, owner: str) -> Routes | None:
        if given := _given(fields.map.get("destinations")):
            names = (
                [e.key for e in given.entries.values()]
                if isinstance(given, Map)
                else [n for n, _ in items_of(given)]
            )
            return self._routes([(name, name) for name in names], given, owner)
        returned = self._returns(function)
        options = generic(returned)[1] if generic(returned)[0] in ("Union", "Optional") else [returned]
        for kind, arguments in map(generic, options):
            if kind == "Command" and arguments and generic(arguments[0])[0] == "Literal":
                # LangGraph looks inside `Union[...]`, but not inside `A | B`.
                return self._literal_routes(arguments[0], owner, checked=not isinstance(returned, Call))
        return None

    def _returns(self, function: Function | None) -> Node | None:
        annotation = function.returns if function and not function.bound_keywords else None
        return annotation and self._program.annotation(annotation)

    def _literal_routes(self, literal: Node, owner: str, checked: bool = True) -> Routes:
        names = Seq(generic(literal)[1], literal.span)
        return self._routes([(name, name) for name in names.items], names, owner, checked)

    def _routes(
        self, pairs: list[tuple[Node, Node]], given: Node, owner: str, checked: bool = True
    ) -> Routes:
        routes = Routes({}, given.span, isinstance(given, Seq | Map) and given.complete)
        for label, target in pairs:
            name = name_of(target)
            if isinstance(label, Scalar) and not label.assumed:
                routes.targets[label.value] = name
            else:
                routes.complete = False
            if checked and name.value != END:
                self._names.refer(name, owner, route=True)
        return routes

    def _add_sequence(self, call: Call) -> None:
        items, last = items_of(call.argument(0, "nodes")), None
        self._certain &= items.complete
        if not items.complete:
            self._lose_track()
        for place, (item, site) in enumerate(items):
            pair = (
                item.items if isinstance(item, Seq) and len(item.items) == 2 else [own_name(item, site), item]
            )
            name = self._add_node(pair[0], pair[1], call, Fields(None))
            if place:
                self._add_edge(last, name, site)
            last = name

    def _add_edge(self, start: Node | None, end: Node | None, site: Span) -> None:
        plan, target = self._plan, name_of(end)
        sources = [name_of(node) for node in (start.items if isinstance(start, Seq) else [start])]
        if isinstance(end, Seq):
            demand = "leads to one node, not to a list"
            self._names.refuse(end.span, "an edge", demand, "add one edge for each target", TYPE_ERROR)
        self._names.expect_name(start if isinstance(start, Function) else end, site)
        self._names.add_edge(sources, end, site, joins=isinstance(start, Seq))
        names = tuple(source.value for source in sources if source.value is not None)
        known = len(names) == len(sources) and getattr(start, "complete", True)
        plan.edges.complete &= known and target.value is not None and self._certain
        if known and names and target.value is not None:
            plan.edges.append(Edge(names, target.value, site))

    def _add_router(self, start: Node | None, fields: Fields, call: Call) -> None:
        plan, source, path = self._plan, name_of(start), fields.node("path") or Node(call.span)
        function = self._program.function(path)
        shipped = name_in(path, "langgraph", "langchain") == "tools_condition"
        name = "tools_condition" if shipped else function.name if function else "condition"
        owner, site, given = f"router `{name}`", fields.site("path"), _given(fields.node("path_map"))
        routes = None
        if isinstance(given, Map):
            routes = self._routes([(e.key, e.value) for e in given.entries.values()], given, owner)
        elif isinstance(given, Seq) and given.kind == "list":
            routes = self._routes([(item, item) for item in given.items], given, owner)
        elif given and not isinstance(given, Seq):
            routes = Routes({}, given.span, complete=False)
        elif shipped:
            names = Seq([Scalar("tools", site), Scalar(END, site)], site)
            routes = self._routes([(item, item) for item in names.items], names, owner)
        elif (returned := self._returns(function)) and generic(returned)[0] == "Literal" and function is path:
            routes = self._literal_routes(returned, owner)
        if source.value != START:
            self._names.refer(source, owner)
        plan.routers.complete &= self._certain and source.value is not None and "then" not in fields
        if source.value is not None:
            if self._certain and (shipped or isinstance(path, Function)):
                self._names.add_router(source.value, written(name, site))
            routes = routes if routes and (routes.targets or not routes.complete) else None
            view = self._schemas.of_parameter(function)
            plan.routers.append(RouterPlan(source.value, name, site, path, routes, call, view))

    def _read_options(self) -> None:
        plan, options = self._plan, self._options
        hints = dict.fromkeys((SETTING, "max_iterations", "config"), LIMIT_HINT)
        plan.facts.append(options.keys(COMPILE_KEYS, hints, fatal=True, consequence=TYPE_ERROR))
        plan.remembers = (
            options.given("checkpointer") is not False or "checkpointer" in self._compiled.attributes
        )
        self._certain = True
        for key in ("interrupt_before", "interrupt_after"):
            if text_of(options.node(key)) == "*":
                plan.pauses += plan.names
                continue
            names = options.items(key)
            plan.pauses.complete &= names.complete
            for name in (name_of(node) for node, _ in names):
                self._names.refer(name, f"`{key}`")
                plan.pauses += [name.value] if name.value else []
