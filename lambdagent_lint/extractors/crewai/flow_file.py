"""A flow that is declared in YAML or JSON (`schema: crewai.flow/v1`)."""

import os
from typing import Any

from ...model import Bound, Chain, Exit, Graph, Items, Loop, Step, Term, default, unknown
from ...model import Node as GraphNode
from ...sources.files import File
from ...sources.nodes import Map, Node, Scalar, Seq, text_of
from ..fields import Fields
from ..project import Project
from . import catalog
from .documents import json_project, strict_crew, strict_spec
from .flow_class import outcomes_of
from .flows import Method, Names, all_of, lower_flow
from .specs import Spec
from .terms import FRAMEWORK, lower_crew, lower_solo

SCHEMA = "crewai.flow/v1"
METHOD_KEYS = ("description", "do", "start", "listen", "router", "emit", "human_feedback", "persist")
ACTIONS = ("crew", "agent", "tool", "code", "expression", "script", "each")
_REFUSED = "CrewAI refuses the declaration"


def declared_flow(project: Project, file: File, root: Map) -> Graph:
    flow = Fields(root)
    declared = flow.section("methods").map
    methods = Items(
        (_method(project, file, entry.key, Fields(entry.value)) for entry in declared.entries.values()),
        declared.complete and not flow.given("conversational"),
    )
    limit = flow.section("config").value("max_method_calls", int, default(catalog.MAX_METHOD_CALLS, "CrewAI"))
    return lower_flow(
        text_of(root.get("name")) or file.name, flow.site("name"), methods, limit, checks_names=True
    )


def _method(project: Project, file: File, key: Scalar, fields: Fields) -> Method:
    node = GraphNode(
        id=str(key.value), name=str(key.value), noun="method", framework=FRAMEWORK, span=key.span
    )
    fields.owner, fields.span = node.title, key.span
    node.facts += [
        fields.keys(METHOD_KEYS),
        fields.demand(fields.given("do") is not False, "do", "needs a `do` action", consequence=_REFUSED),
    ]
    _act(project, file, fields.section("do"), node)
    start = fields.node("start")
    method = Method(node, starts=start is not None and not (isinstance(start, Scalar) and not start.value))
    for condition in (start, fields.node("listen")):
        if condition and (text_of(condition) or isinstance(condition, Map)):
            method.triggers += _ways(condition)
    feedback = fields.section("human_feedback")
    if fields.given("human_feedback"):
        node.exits.append(Exit("human", feedback.span))
    if feedback.given("emit") or fields.value("router", bool).value:
        emitted = (feedback if feedback.given("emit") else fields).items("emit")
        method.labels = outcomes_of(emitted) if emitted else Items(complete=False)
    return method


def _ways(condition: Node) -> list[Names]:
    for operator in ("or", "and"):
        if isinstance(condition, Map) and isinstance(listed := condition.get(operator), Seq):
            parts = [_ways(part) for part in listed.items]
            return (
                all_of(parts, condition.span)
                if operator == "and"
                else [way for part in parts for way in part]
            )
    return [(condition,)]


def _act(project: Project, file: File, action: Fields, step: Step) -> Step:
    action.owner = step.title
    step.facts.append(action.choice("call", ACTIONS, consequence=_REFUSED))
    call, inline = action.value("call", str).value, action.node("with")
    if call == "agent" and isinstance(inline, Map):
        agent = strict_spec(project, "agent", step.name, action.key_span("with"), inline)
        agent.facts.clear()  # an inline agent has keys of its own, such as `input`
        step.body = lower_solo(agent)
    elif call == "crew" and (crew := _crew(project, file, action, step)):
        step.body = lower_crew(crew)
    elif call == "each":
        same: dict[str, Any] = {
            "name": step.name,
            "framework": FRAMEWORK,
            "span": action.span,
            "implicit": True,
        }
        steps: Items[Term] = Items(
            _act(project, file, Fields(part).section("action"), Step(**same))
            for part, _ in action.items("do")
        )
        items = Bound("the number of items", unknown(action.site("in")), least=None, tunable=False)
        step.body = Loop(**same, body=Chain(**same, steps=steps), counted=True, bounds=[items])
    else:
        step.opaque = call not in ("tool", "expression")
    return step


def _crew(project: Project, file: File, action: Fields, step: Step) -> Spec | None:
    if isinstance(inline := action.node("with"), Map) and isinstance(agents := inline.get("agents"), Map):
        root = Map(inline.span)
        root.update(inline)
        manager = text_of(inline.get("manager_agent"))
        root.put(
            inline.entries["agents"].key,
            Seq((e.key for name, e in agents.entries.items() if name != manager), agents.span),
        )

        def agent_named(name: str) -> Spec | None:
            entry = agents.entries.get(name)
            return (
                strict_spec(project, "agent", name, entry.key.span, entry.value)
                if entry and isinstance(entry.value, Map)
                else None
            )

        return strict_crew(
            project,
            step.name,
            action.key_span("with"),
            root,
            agent_named,
            Items(map(str, agents.entries), span=agents.span),
        )
    path = os.path.join(file.folder, action.value("from_declaration", str).value or "?")
    for candidate in (path, os.path.join(path, "crew.jsonc"), os.path.join(path, "crew.json")):
        if declared := project.file(candidate):
            return next((found for found in json_project(project, declared) if isinstance(found, Spec)), None)
    return None
