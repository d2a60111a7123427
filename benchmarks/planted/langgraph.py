"""Faults for LangGraph. Each method says why LangGraph fails on its changes."""

import ast
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from benchmarks.planted.sources import (
    FUNCTIONS,
    Code,
    Place,
    Project,
    Site,
    argument,
    elements,
    entries,
    last_name,
    string,
    swap,
)

site = partial(Site, "langgraph")
_UNMET_READ = "T-COMPOSE ORDER VAR REF KEY"


def sites(project: Project) -> Iterator[Site]:
    for code, call in project.calls("langgraph", "StateGraph"):
        if compiled := code.methods("compile", call):
            graph = _Graph(project, code, call, compiled[0])
            for faults in (graph.references, graph.keys, graph.reducers, graph.exits, graph.inputs):
                yield from faults()


def _name(node: ast.AST | None) -> str:
    return {"START": "__start__", "END": "__end__"}.get(getattr(node, "id", ""), string(node))


class _Function(NamedTuple):
    code: Code
    node: ast.FunctionDef

    def own(self, kind: type) -> list:
        return [n for n in self.code.nodes(kind) if self.code.around(n, ast.Lambda, *FUNCTIONS) is self.node]

    def is_state(self, node: ast.AST | None) -> bool:
        first = next((p for p in self.node.args.args if p.arg not in ("self", "cls")), None)
        return isinstance(node, ast.Name) and self.code.value(node) is first

    def lookups(self) -> list[ast.expr]:
        """The keys in `state.get("key")`."""
        calls = (call for call in self.own(ast.Call) if last_name(call) == "get" and call.args)
        return [call.args[0] for call in calls if self.is_state(getattr(call.func, "value", None))]

    def assignments(self) -> list[ast.expr]:
        """The keys in `state["key"] = value`, where the state is returned."""
        returned = any(self.is_state(node.value) for node in self.own(ast.Return))
        targets = (node for node in self.own(ast.Subscript) if isinstance(node.ctx, ast.Store))
        return [node.slice for node in targets if returned and self.is_state(node.value)]

    def labels(self) -> list[ast.expr]:
        values = [node.value for node in self.own(ast.Return)]
        return [
            v
            for value in values
            for v in ([value.body, value.orelse] if isinstance(value, ast.IfExp) else [value])
        ]

    def writes(self) -> list[ast.expr]:
        return [key for node in self.own(ast.Return) for key, _ in entries(node.value) if string(key)]

    def reads(self, always: bool = False) -> list[ast.expr]:
        """The keys in `state["key"]`; with `always`, those in plain statements before any branch."""
        branches = (
            ast.If,
            ast.IfExp,
            ast.BoolOp,
            ast.Try,
            ast.For,
            ast.While,
            ast.ListComp,
            ast.GeneratorExp,
        )
        first = min((node.lineno for node in self.own(branches)), default=self.node.end_lineno + 1)
        return [
            node.slice
            for node in self.own(ast.Subscript)
            if self.is_state(node.value) and string(node.slice) and isinstance(node.ctx, ast.Load)
            if not always or node.lineno < first
        ]

    def places(self, keys: list[ast.expr], key: str) -> list[Place]:
        return [self.code.at(node) for node in keys if string(node) == key]


class _Graph:
    def __init__(self, project: Project, code: Code, call: ast.Call, compiled: ast.Call) -> None:
        self.project, self.code, self.call, self.compiled = project, code, call, compiled
        self.added = {
            string(add.args[0]) or last_name(add.args[0]): add for add in self._calls("add_node") if add.args
        }
        actions = {name: self._function(add.args[-1]) for name, add in self.added.items()}
        self.actions = {name: action for name, action in actions.items() if action}
        self.edges = [(*map(_name, c.args), c) for c in self._calls("add_edge") if len(c.args) == 2]
        self.edges += [("__start__", _name(c.args[0]), c) for c in self._calls("set_entry_point") if c.args]
        self.branches = [
            (c, self._function(argument(c, "path", 1)), argument(c, "path_map", 2))
            for c in self._calls("add_conditional_edges")
        ]
        self.fields: dict[str, tuple[Code, ast.AnnAssign]] = {}
        if state := project.definition(code, argument(call, "state_schema", 0)):
            declared = (field for field in state[1].body if isinstance(field, ast.AnnAssign))
            self.fields = {last_name(field.target): (state[0], field) for field in declared}

    def _calls(self, method: str) -> list[ast.Call]:
        return self.code.methods(method, self.call)

    def _function(self, node: ast.AST | None) -> _Function | None:
        found = self.project.definition(self.code, node)
        return _Function(*found) if found and isinstance(found[1], FUNCTIONS) else None

    def _after(self, name: str) -> list[str]:
        return list(dict.fromkeys(target for source, target, _ in self.edges if source == name and target))

    def references(self) -> Iterator[Site]:
        """An edge or a path map that names no node raises; so does a label that is not in the map, and
        without a map the run ends there."""
        code = self.code
        for *_, call in self.edges:
            for name in (node for end in call.args for node in elements(end) or [end]):
                if string(name) in self.added:
                    yield site("reference", "edge", "REF L023", code.word(name), [code.at(call)])
        for call, router, paths in self.branches:
            for name in (*call.args[:1], *elements(paths), *(target for _, target in entries(paths))):
                if string(name) in self.added:
                    yield site("reference", "path map", "REF L023", code.word(name), [code.at(call)])
            known = {string(label) for label, _ in entries(paths)} - {""} or self.added
            for label in router.labels() if router else ():
                if string(label) in known:
                    yield site(
                        "reference", "router label", "REF L023", router.code.word(label), [code.at(call)]
                    )

    def keys(self) -> Iterator[Site]:
        """A returned key that the state lacks is dropped. Reading one raises, or with `get` finds nothing."""
        for action in self.actions.values():
            for form, rules, keys in (
                ("state write", "KEY REF", action.writes()),
                ("state assignment", "KEY REF", action.assignments()),
                ("state read", _UNMET_READ, action.reads()),
                ("state get", _UNMET_READ, action.lookups()),
            ):
                words = (action.code.word(key) for key in keys if string(key) in self.fields)
                yield from (site("key", form, rules, word) for word in words)

    def reducers(self) -> Iterator[Site]:
        """Two writes of a key with no reducer in one step raise: a fork's nodes, or one `Send` an item."""
        together = [(self._after(name), []) for name in ("__start__", *self.added)]
        for call, router, _ in self.branches:
            for send in router.own(ast.Call) if router else ():
                if last_name(send) == "Send" and router.code.around(send, ast.ListComp, ast.For):
                    target = _name(argument(send, "node", 0))
                    together.append(([target, target], [router.code.at(send), self.code.at(call)]))
        for key, (code, field) in self.fields.items():
            hint = field.annotation
            if not isinstance(hint, ast.Subscript) or last_name(hint.value) != "Annotated":
                continue
            writes = {name: a.places(a.writes(), key) for name, a in self.actions.items()}
            for names, sends in together:
                if len(writers := [name for name in names if writes.get(name)]) > 1:
                    wires = [self.code.at(call) for _, target, call in self.edges if target in writers]
                    right = [*sends, *wires, *(place for name in writers for place in writes[name])]
                    change = code.at(hint).blank(ast.unparse(elements(hint.slice)[0]))
                    yield site("reducer", "parallel writes", "PAR", [change], right)
                    break

    def exits(self) -> Iterator[Site]:
        """A cycle of plain edges runs into the recursion limit, and a label that lost its route raises."""
        code = self.code
        for call, router, paths in self.branches:
            source = _name(argument(call, "source", 0))
            labels = router.labels() if router else []
            targets = [*elements(paths), *(target for _, target in entries(paths))] if paths else labels
            names = (
                ["tools"] if not paths and last_name(argument(call, "path", 1)) == "tools_condition" else []
            )
            for target in filter(None, [*names, *map(_name, targets)]):
                if (
                    source
                    and "interrupt" not in code.text
                    and (cycle := self._way(target, source)) is not None
                ):
                    edge = f"{code.at(call.func.value).text}.add_edge({source!r}, {target!r})"
                    right = [*cycle, code.at(self.added[source])] if source in self.added else cycle
                    yield site("exit", "router made an edge", "L004a", [code.at(call).blank(edge)], right)
                    break
            for label, target in entries(paths) if len(entries(paths)) > 1 else ():
                returned = [router.code.at(v) for v in labels if _name(v) and _name(v) == _name(label)]
                if _name(target) == "__end__" and returned:
                    change = [code.without(label, target)]
                    yield site("exit", "route to END", "L023 L004a", change, [*returned, code.at(call)])

    def _way(self, start: str, end: str, seen: tuple[str, ...] = ()) -> list[Place] | None:
        """The plain edges that lead from one node to another."""
        if start == end:
            return []
        for source, target, call in self.edges:
            onward = source == start and target and target not in seen
            if onward and (rest := self._way(target, end, (*seen, start))) is not None:
                return [self.code.at(call), *rest]
        return None

    def inputs(self) -> Iterator[Site]:
        """With no checkpointer, `state["key"]` raises in the first node if the input lacks the key. So it
        does when the second node, which reads what the first writes, is made to run first."""
        code, start = self.code, self._after("__start__")
        first = self.actions.get(start[0]) if start else None
        if not first or self.compiled.args or self.compiled.keywords:
            return
        plain = {key for key, (_, field) in self.fields.items() if "Annotated" not in ast.unparse(field)}
        runs = code.methods("invoke ainvoke stream astream", self.compiled)
        inputs = [code.value(argument(run, "input", 0)) for run in runs]
        for run, given in zip(runs, inputs, strict=True):
            for key, value in entries(given):
                if string(key) in plain and (reads := first.places(first.reads(always=True), string(key))):
                    right = [*reads, code.at(run), code.at(given)]
                    yield site("input", "graph input", _UNMET_READ, [code.without(key, value)], right)
        following = self._after(start[0])
        second = self.actions.get(following[0]) if following else None
        if second and runs and all(map(entries, inputs)):
            supplied = {string(key) for given in inputs for key, _ in entries(given)}
            needed = (plain & set(map(string, first.writes()))) - supplied
            reads = [second.code.at(key) for key in second.reads(always=True) if string(key) in needed]
            one, other = self.added[start[0]].args, self.added[following[0]].args
            if reads and len(one) == len(other) == 2:
                yield site(
                    "swap", "node functions", _UNMET_READ, swap(code.at(one[1]), code.at(other[1])), reads
                )
