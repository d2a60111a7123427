"""The graph of a workflow or chatflow, one scope at a time."""

from collections import defaultdict
from collections.abc import Callable
from itertools import chain

from ...model import (
    START,
    Access,
    Branch,
    Edge,
    Fact,
    Graph,
    Guard,
    Items,
    Node,
    Outcome,
    Reference,
    Span,
    Store,
    Target,
    Term,
    Trigger,
    default,
    written,
)
from ...model.types import STR, UNKNOWN_TYPE
from ...sources.text import Source
from ...suggest import listing
from ..fields import Fields
from . import assigners, code_nodes, data_nodes, flow_nodes, known, model_nodes
from .canvas import ROOT, Box, Canvas, Wire
from .node_reader import Handles, NodeReader
from .pool import ERROR_FIELDS, Pool
from .reading import entries, identifier, is_on, text
from .scopes import Scope
from .variables import declared_variables

_DEEPEST_CONTAINER = 20


def _open_outputs(reader: NodeReader) -> None:
    reader.outputs.open = True


NODE_TYPES: dict[str, Callable[[NodeReader], None]] = {
    "agent": model_nodes.agent,
    "answer": data_nodes.answer,
    "assigner": assigners.assigner,
    "code": code_nodes.code,
    "document-extractor": data_nodes.document_extractor,
    "end": data_nodes.end,
    "http-request": data_nodes.http_request,
    "human-input": flow_nodes.human_input,
    "if-else": flow_nodes.if_else,
    "iteration": flow_nodes.iteration,
    "knowledge-retrieval": model_nodes.knowledge_retrieval,
    "list-operator": data_nodes.list_operator,
    "llm": model_nodes.llm,
    "loop": flow_nodes.loop,
    "parameter-extractor": model_nodes.parameter_extractor,
    "question-classifier": model_nodes.question_classifier,
    "start": data_nodes.start,
    "template-transform": data_nodes.template_transform,
    "tool": data_nodes.tool,
    "variable-aggregator": data_nodes.aggregator,
    "variable-assigner": data_nodes.aggregator,  # its first name
    **dict.fromkeys((*known.CONTAINER_STARTS, "loop-end"), lambda reader: None),
    **dict.fromkeys((*known.TRIGGERS, "datasource"), _open_outputs),
}


def lower_workflow(workflow: Fields, mode: str, name: str, span: Span, source: Source) -> Term:
    facts: list[Fact] = []
    declared = {}
    for prefix, key in (("env", "environment_variables"), ("conversation", "conversation_variables")):
        variables, listed = declared_variables(workflow, key, facts), workflow.items(key)
        complete = listed.complete and "" not in variables
        declared[prefix] = variables, Items(variables, complete, workflow.key_span(key))
    canvas = Canvas(workflow.section("graph"), facts)
    graph = _Workflow(Pool(canvas, facts, mode == "advanced-chat", declared), source).lower_top(name, span)
    graph.facts = facts
    return graph


class _Workflow:
    def __init__(self, pool: Pool, source: Source) -> None:
        self.pool = pool
        self.canvas = pool.canvas
        self.facts = pool.facts
        self.source = source

    def lower_top(self, name: str, span: Span) -> Graph:
        boxes = self.canvas.scopes[ROOT]
        wired = {wire.target for box in boxes for wire in box.wires}
        # A type that is not known may be a new kind of trigger.
        starts = [
            b for b in boxes if b.type in known.ENTRIES or (b.type not in NODE_TYPES and b not in wired)
        ]
        has_start = any(box.type == "start" for box in boxes)
        self.facts += (
            box.data.demand(
                not has_start,
                "type",
                "is a trigger, which cannot stand beside a start node",
                consequence="Dify refuses to save or publish the graph",
                remedy="remove the start node or the trigger",
            )
            for box in boxes
            if box.type in known.TRIGGERS
        )
        return self._lower_scope(ROOT, starts, name, span, "workflow")

    def _lower_inside(self, container: Box) -> Graph:
        boxes, data = self.canvas.scopes[container.id], container.data
        first = identifier(data.node("start_node_id"))
        starts = [b for b in boxes if b.id == first] or [b for b in boxes if b.type in known.CONTAINER_STARTS]
        if first and boxes:
            self.facts.append(
                Reference(
                    owner=container.title,
                    name=written(first, data.site("start_node_id")),
                    kind="node inside it",
                    candidates=Items((box.id for box in boxes), self.canvas.complete),
                    consequence="its body cannot start",
                )
            )
        if not starts and (first or container.type not in NODE_TYPES) and boxes:
            self.canvas.damaged.add(container.id)
        return self._lower_scope(container.id, starts, container.name, container.span, "the body of")

    def _lower_scope(self, scope_id: str, starts: list[Box], name: str, span: Span, noun: str) -> Graph:
        scope = self.pool.scopes[scope_id] = Scope(self.canvas, scope_id, starts)
        graph = Graph(
            name=name,
            framework=known.FRAMEWORK,
            span=span,
            noun=noun,
            schedule="dataflow",
            plain_cycles="refused",
        )
        graph.nodes.complete, graph.edges.complete = self.canvas.complete, scope.complete
        if len(starts) == 1:
            graph.edges.append(Edge((START,), starts[0].id, starts[0].span))
        elif starts:  # a run begins at one trigger
            outcomes = Items(Outcome(box.name, box.span, (Target(box.id),)) for box in starts)
            graph.branches.append(Branch(START, name, span, outcomes))
        for box in scope.order:
            reader = self._lower_node(box)
            graph.nodes.append(reader.node)
            self._wire(reader, graph)
            for merge in reader.merges:
                graph.nodes.append(merge)
                graph.edges.append(Edge((box.id,), merge.id, merge.span))
        made_here = {w.key for node in graph.nodes for w in node.writes if w.key.partition(".")[0] == node.id}
        used = {access.key for node in graph.nodes for access in chain(*flow_nodes.accesses(node))}
        outside = sorted(used - made_here)
        graph.store = Store(initial=Items(outside), results=Items(outside))
        return graph

    def _lower_node(self, box: Box) -> NodeReader:
        data = box.data
        node = Node(
            id=box.id,
            name=box.name,
            framework=known.FRAMEWORK,
            span=box.span,
            noun="node",
            description=text(data, "desc"),
            implicit=box.type in known.CONTAINER_STARTS,
        )
        reader = NodeReader(box, node, self.pool, self.source, self._lower_inside)
        for key in known.REQUIRED_KEYS.get(box.type, ()):
            reader.require(
                data.given(key) is not False, box.span, f"needs `{key}`", f"add `{key}`", known.NOT_LOADED
            )
        if sum(1 for _ in self.canvas.enclosing(box)) > _DEEPEST_CONTAINER:
            node.opaque = reader.outputs.open = True
        else:
            NODE_TYPES.get(box.type, flow_nodes.unknown_type)(reader)
        if box.type in NODE_TYPES:
            reader.choices(data, {"error_strategy": known.ERROR_STRATEGIES})
            holds_none = box.type in ("iteration", "loop") or not self.canvas.scopes.get(box.id)
            remedy = "move them out, or into an iteration or loop"
            reader.require(
                holds_none, box.span, "has nodes inside it, but is no container", remedy, known.NOT_LOADED
            )
        if text(data, "error_strategy"):
            defaults = {text(entry, "key") for entry in entries(data, "default_value")} - {""}
            reader.gives(dict.fromkeys(ERROR_FIELDS, STR))
            reader.gives(dict.fromkeys(defaults - set(reader.outputs.variables), UNKNOWN_TYPE))
        if box.type in known.RETRIED and is_on(retry := data.section("retry_config"), "retry_enabled"):
            retries = retry.value("max_retries", int, default(0))
            node.guards.append(Guard("max_retries", retry.span, retries, validates=False))
        if reader.outputs.variables or reader.outputs.open:
            node.writes.append(Access(box.id, box.span, label=box.name))
        self.pool.outputs[box] = reader.outputs
        return reader

    def _wire(self, reader: NodeReader, graph: Graph) -> None:
        box = reader.box
        by_handle: dict[str, list[Wire]] = defaultdict(list)
        for wire in box.wires:
            by_handle[wire.handle].append(wire)
        handles = reader.handles
        if box.has_fail_branch:
            handles = dict(handles or {"source": (written("source", box.span), False)})
            handles["fail-branch"] = written("fail-branch", box.data.site("error_strategy")), False
        if box.type == "human-input" or (box.type not in NODE_TYPES and len(by_handle) > 1):
            handles = {handle: (written(handle, box.span), False) for handle in by_handle}
        if not handles and reader.handles is None:
            graph.edges += (Edge((box.id,), w.target.id, w.fields.site("target")) for w in box.wires)
            return
        handles = handles or {}
        if graph.complete and self.pool.is_live(box):
            self._check_handles(box, handles, by_handle)
        outcomes = Items[Outcome]()
        # An edge from a handle that does not exist is skipped at run time, so it holds up no join.
        for handle in dict.fromkeys([*handles, *by_handle]):
            label = handles[handle][0] if handle in handles else written(handle, box.span)
            targets = tuple(map(Target, dict.fromkeys(wire.target.id for wire in by_handle[handle])))
            outcomes.append(Outcome(label.value or handle, label.span or box.span, targets))
        graph.branches.append(Branch(box.id, box.name, box.span, outcomes))

    def _check_handles(self, box: Box, handles: Handles, by_handle: dict[str, list[Wire]]) -> None:
        if "" in handles or not box.data.items("cases").complete or not box.data.items("classes").complete:
            return
        for handle, (label, should_go_on) in handles.items():
            if should_go_on:
                self.facts.append(
                    Reference(
                        owner=box.title,
                        name=label,
                        kind="edge",
                        candidates=Items([label.value or ""] if handle in by_handle else []),
                        role="choice",
                        fatal=False,
                        consequence="that path ends there, and the run still succeeds",
                        remedy=f"draw an edge from the handle `{handle}`",
                    )
                )
        self.facts += (
            Trigger(
                owner=f"the edge from {box.title} to {wire.target.title}",
                at=wire.fields.site("sourceHandle"),
                can_fire=wire.handle in handles,
                reason=f"{box.title} never takes the handle `{wire.handle}`",
                related=[(box.span, "the branch")],
                remedy=f"start it from {listing(handles, 'or')}, or remove it",
            )
            for wire in box.wires
            if handles
        )
