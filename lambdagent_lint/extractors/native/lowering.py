"""Native documents to terms."""

import os
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from ... import model
from ...model import (
    STR,
    Agent,
    Fact,
    Graph,
    Items,
    Loop,
    Parallel,
    Prompt,
    Reference,
    Route,
    Router,
    Span,
    Step,
    Term,
    walk,
    written,
)
from ...model.printing.layout import TERMS, TOP_LEVEL
from ...sources.files import File
from ...sources.nodes import Map, Node, Scalar, is_null, text_of
from ..api import Lowering
from ..fields import Fields
from ..project import Project
from . import conventions
from .reader import Place, Reader, misplaced
from .recognition import is_definition, looks_like_definition, type_by_keys
from .scope import Document, Scope
from .tools import SubAgentFiles, gather_tools
from .wiring import check_wiring

_TOP_LEVEL = tuple(key._replace(shape="any") if key.name == "definitions" else key for key in TOP_LEVEL)


class NativeLowering(Lowering):
    """A term is made empty and filled in later, so terms can hold each other to any depth."""

    def __init__(self, project: Project) -> None:
        super().__init__(project)
        self.facts: list[Fact] = []
        self.roots: dict[int, Term] = {}  # by the identity of the document's root node
        self.spare: list[Term] = []
        self.unfilled: deque[tuple[Term, Fields, str, Scope]] = deque()
        self.files = SubAgentFiles(project, self.facts, self._root)

    def extract(self) -> Iterator[Term | Fact]:
        for file in self.project.documents("native"):
            found = [self._root(file, root) for root in file.roots if is_definition(file, root)]
            if found or (file.failure() and looks_like_definition(file)):
                self.facts += self.project.definition(file)
        while self.unfilled:
            self._fill(*self.unfilled.popleft())
        called = {term for _, term, _ in self.files.calls}
        seen: set[Term] = set()
        # Files that call each other in a circle have no outermost one, so the first stands for them.
        for term in [*sorted(self.roots.values(), key=called.__contains__), *self.spare]:
            if term not in seen:
                term.fragment |= term in self.spare
                seen.update(walk(term))
                yield term
        yield from self.facts
        yield from self.files.circles()

    def _root(self, file: File, root: Node) -> Term:
        if id(root) not in self.roots:
            scope = Scope(Document(file))
            span = Fields(root).site("type") if "type" in Fields(root) else _first_key(root)
            self.roots[id(root)] = self._term(root, span, os.path.splitext(file.name)[0], scope)
        return self.roots[id(root)]

    def _term(self, node: Node, span: Span, label: str, outer: Scope, usual: str = "simple") -> Term:
        fields = Fields(node, span=span)
        scope = replace(outer, framework=text_of(fields.map.get("framework")) or outer.framework)
        kind = text_of(fields.map.get("type"))
        if kind not in TERMS:
            kind = usual if scope.nested and "type" not in fields else type_by_keys(fields.map)
        members = "agents" in fields or "agents" in fields.section("parallel")
        if "multiagent" in fields and (members or kind == "parallel"):
            kind = "team"
        names = ("name", "agentId", "id") if scope.nested else ("agentId", "name")
        given = (fields.map.get(key) for key in names)
        name = next((str(n.value) for n in given if isinstance(n, Scalar) and n.value is not None), None)
        cls: Any = TERMS[kind].cls
        node_id = text_of(fields.map.get("id")) or name or label
        needed = {"id": node_id} if cls is model.Node else {"body": _unread(span)} if cls is Loop else {}
        term: Term = cls(
            name=label if name is None else name,
            framework=scope.framework or "native",
            span=span,
            anonymous=name is None,
            **needed,
        )
        if not isinstance(node, Map) or (not fields.complete and "type" not in fields and usual != "node"):
            return _unread(span, term.name)
        self.unfilled.append((term, fields, kind, scope))
        return term

    def _fill(self, term: Term, fields: Fields, kind: str, scope: Scope) -> None:
        printed, record = scope.framework is not None, TERMS[kind]
        fields.owner, first = term.title, len(self.unfilled)
        inner = replace(scope, nested=True)
        reader = Reader(self.facts, scope.document.labels, printed, partial(self._nested, inner))
        if not scope.nested:
            keys = tuple(key for key in record.keys if key.name != "prompt")
            record = record._replace(keys=keys + _TOP_LEVEL)
            self._define(term, fields, inner, reader)
        self._check_type(fields, scope, reader)
        values = reader.values(fields, record, misplaced(kind))
        for name in vars(term).keys() & values.keys():
            setattr(term, name, values[name])
        term.bounds = [*filter(None, [values.get("headline")]), *term.bounds]
        term.guards = [*filter(None, [values.get("guard")]), *term.guards]
        if "servers" in values:
            servers = values["servers"]
            scope.servers = Items((name.value for name, _ in servers), servers.complete, servers.span)
        if not printed:
            conventions.inherit(scope, fields, values)
        self._assemble(term, fields, kind, values, scope, reader)
        if not printed:
            conventions.complete(term, fields, values, scope, reader)
        for index in range(first - len(self.unfilled), 0):
            if (child := self.unfilled[index][3]).nested:
                child.model, child.guarded, child.servers = scope.model, scope.guarded, scope.servers

    def _assemble(
        self, term: Term, fields: Fields, kind: str, values: dict[str, Any], scope: Scope, reader: Reader
    ) -> None:
        """Set the fields that the format spells in a way of its own."""
        if isinstance(term, Agent):
            term.loops = kind == "react"
            if scope.framework and "prompts" not in values and "system_prompt" in values:
                term.prompts = [Prompt("systemPrompt", values["system_prompt"])]
            local = gather_tools(term, values, scope, reader, self.files)
            if term.framework == "native":
                conventions.terminate(term, fields, local)
        elif isinstance(term, Router):
            routes = values.get("labelled", Items())
            term.routes = Items(
                (Route(k.value, k.span, to) for k, to in routes), routes.complete, routes.span
            )
        elif isinstance(term, Parallel):
            merge = values["merging"]
            term.merge = merge if merge in ("tuple", "other") else "text"
        elif isinstance(term, Graph):
            check_wiring(term, fields, reader)

    def _check_type(self, fields: Fields, scope: Scope, reader: Reader) -> None:
        kind = text_of(fields.map.get("type"))
        if kind is not None and "${" not in kind:
            self.facts.append(fields.choice("type", TERMS))
        elif not scope.nested and fields.given("type") is False:
            reader.demand(
                fields.owner, fields.span, "needs a `type`", f"add `type: {type_by_keys(fields.map)}`"
            )

    def _define(self, root: Term, fields: Fields, scope: Scope, reader: Reader) -> None:
        scope.document.definitions[root.name] = root
        self.facts += fields.kinds({"definitions": dict})
        for name, (key, node, _) in fields.section("definitions").map.entries.items():
            reader.is_a(node, (dict,), Place(str(name), key.span, fields.owner))
            scope.document.definitions[str(name)] = term = self._term(node, key.span, str(name), scope)
            self.spare.append(term)

    def _nested(self, scope: Scope, reader: Reader, node: Node, role: str, place: Place) -> Term | None:
        label = place.key if place.position is None else f"{place.key.removesuffix('s')} {place.position + 1}"
        span = place.span if place.position is None else _first_key(node)
        empty = (
            is_null(node)
            or text_of(node) == ""
            or (isinstance(node, Map) and not node.entries and node.complete)
        )
        if role == "route" and empty:
            return None
        if role == "route" and isinstance(node, Scalar):
            return Step(
                name=label, framework="native", span=span, noun="route", output_type=written(STR, node.span)
            )
        if role == "classifier" and text_of(node):
            prompt, node = node, Map(node.span)
            node.put(Scalar("prompt", span), prompt)
        if not reader.is_a(node, (dict,), place) or not isinstance(node, Map):
            return _unread(span, label)
        if "ref" not in node:
            return self._term(node, span, label, scope, "node" if role == "node" else "simple")
        fields, defined = Fields(node, place.owner), scope.document.definitions
        name = fields.value("ref", str)
        self.facts += [
            *fields.kinds({"ref": str}),
            fields.keys(["ref"], consequence="nothing beside `ref` is read"),
            Reference(owner=place.owner, name=name, kind="definition", candidates=Items(defined)),
        ]
        return defined.get(str(name.value)) or _unread(span, label)


def _first_key(node: Node) -> Span:
    """What stands for a mapping in a report: its name if that comes first, or else its first key."""
    entries = node.entries.values() if isinstance(node, Map) else ()
    own = [entry for entry in entries if entry.key.span[:3] >= node.span[:3]]  # not merged in from elsewhere
    if not own:
        return node.span
    key, value, _ = min(own, key=lambda entry: entry.key.span)
    return value.span if key.value in ("name", "agentId", "id") else key.span


def _unread(span: Span, name: str = "body") -> Step:
    return Step(name=name, framework="native", span=span, anonymous=True, opaque=True)
