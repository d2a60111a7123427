"""What a tool, callback, node or custom agent does through its context: state, escalation and routes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from lambdagent_lint.extractors import Fields, Node, Project, Scalar, switch, text_of
from lambdagent_lint.extractors.code import (
    Function,
    Part,
    Path,
    Program,
    Symbol,
    Trace,
    arguments_of,
    implies,
    name_in,
    state_use,
    steps_of,
    value_type,
)
from lambdagent_lint.model import Access, Exit, Items, Span, Step

from .catalog import ARTIFACT, CONTEXTS, FRAMEWORK, PACKAGE

_CONTEXT = "<context>"


class Assignment(NamedTuple):
    key: str
    value: Node
    conditions: Path


@dataclass
class Behaviour:
    """`step` holds its reads and writes, and as exits its ways to end a `LoopAgent`."""

    step: Step
    trace: Trace | None = None
    actions: list[Assignment] = field(default_factory=list)  # `escalate`, `route`, `skip_summarization`
    changes: list[Assignment] = field(default_factory=list)  # of the state
    complete: bool = False  # no unread code has its context

    def always(self, action: str) -> bool:
        start = self.trace.conditions if self.trace else ()
        return any(a.key == action and switch(a.value) and implies(start, a.conditions) for a in self.actions)


def is_context(node: Node | None) -> bool:
    return isinstance(node, Symbol) and node.name == _CONTEXT


def is_state(node: Node) -> bool:
    root, steps = steps_of(node)
    return is_context(root) and steps[-1:] in (("state",), ("state_delta",)) and "state" not in steps[:-1]


def unread(name: str, span: Span, opaque: bool = False) -> Step:
    """Code that could not be read: it may use any key, and end any loop."""
    step = Step(name=name, framework=FRAMEWORK, span=span, implicit=True, opaque=opaque)
    step.reads.complete = step.writes.complete = step.exits.complete = False
    return step


def context_parameter(python: Program, function: Function, usual: str, position: int | None = None) -> str:
    """The name of the parameter that is given the context; "" if there is none."""
    names = [parameter.name for parameter in function.parameters]
    for parameter in function.parameters:
        if parameter.annotation and name_in(python.annotation(parameter.annotation), PACKAGE) in CONTEXTS:
            return parameter.name
    return (
        usual if usual in names else "".join(names[position : position + 1] if position is not None else ())
    )


def behaviour_of(
    project: Project, node: Node, noun: str, usual: str, position: int | None = None, from_state: bool = False
) -> Behaviour:
    """With `from_state`, every parameter but the context and `node_input` is a key of the state."""
    python = project.python
    if not (function := python.function(node)):
        return Behaviour(unread(noun, node.span))
    step = Step(name=function.name, noun=noun, framework=FRAMEWORK, span=function.span, implicit=True)
    context, context_name = (
        Symbol(_CONTEXT, function.span),
        context_parameter(python, function, usual, position),
    )
    state = Part(context, Scalar("state", function.span), True, function.span)
    given: dict[str, Node] = {}
    for name, span, _, required, kind in function.parameters:
        if name == context_name:
            given[name] = context
        elif from_state and name != "node_input" and "*" not in kind:
            given[name] = Part(state, Scalar(name, span), False, span)
            step.reads.append(Access(name, span, required=required, optional=not required))
        elif "*" not in kind:
            given[name] = Symbol(name, span)
    hidden = any("*" in p.kind for p in function.parameters) and not context_name and position is not None
    if hidden or not (trace := python.trace(function, keywords=given)):
        return Behaviour(unread(function.name, function.span))
    use = state_use(python, replace(trace, arguments=(context,)), is_state)
    step.reads += use.reads
    step.reads.complete, step.writes = use.reads.complete, use.assigned
    found = Behaviour(step, trace, complete=trace.complete and not context.escaped)
    for target, value in trace.writes:
        if is_state(target.base):
            found.changes.append(Assignment(str(target.name), value, target.conditions))
        elif is_context(steps_of(target)[0]):
            found.actions.append(Assignment(str(target.name), value, target.conditions))
    for settings, conditions in _events(trace):
        _add_event(python, found, settings, conditions)
    for call in trace.calls:
        if call.method == "save_artifact":
            filename = text_of(call.argument(0, "filename"))
            step.writes += [Access(ARTIFACT + filename, call.span, certain=False)] if filename else []
            step.writes.complete &= bool(filename)
        elif name_in(call, PACKAGE) == "exit_loop":
            done = Scalar(True, call.span)
            found.actions += (
                Assignment(key, done, call.conditions) for key in ("escalate", "skip_summarization")
            )
    ways = (a.value for a in found.actions if a.key in ("escalate", "end_invocation"))
    step.exits = Items(Exit("condition", value.span) for value in ways if switch(value) is not False)
    leaves = trace.raises or any(a.key in ("transfer_to_agent", "actions") for a in found.actions)
    step.exits.complete = found.complete and not leaves
    step.writes.complete &= found.complete
    return found


def _events(trace: Trace) -> Iterator[tuple[Fields, Path]]:
    """The settings of each event that a trace makes, and of its actions."""
    for call in trace.calls:
        if name_in(call, PACKAGE) in ("Event", "EventActions"):
            given = arguments_of(call)
            given.map.update(call.attributes)
            yield given, call.conditions
            actions = given.map.get("actions")
            if actions and not name_in(actions, PACKAGE) and not is_context(steps_of(actions)[0]):
                yield Fields(actions), call.conditions
    for target, value in trace.writes:  # `event.actions.escalate = True`
        root, steps = steps_of(target)
        if not is_context(root) and steps[-2:-1] == ("actions",):
            settings = Fields(None)
            settings.map.put(Scalar(steps[-1], target.span), value)
            yield settings, target.conditions


def _add_event(python: Program, found: Behaviour, settings: Fields, conditions: Path) -> None:
    found.complete &= settings.complete
    for key in ("escalate", "route", "transfer_to_agent"):
        if value := settings.map.get(key):
            found.actions.append(Assignment(key, value, conditions))
    certain = bool(found.trace) and implies(found.trace.conditions if found.trace else (), conditions)
    for delta in (Fields(settings.map.get(key)) for key in ("state", "state_delta")):
        found.step.writes.complete &= delta.complete
        for key_node, value, _ in delta.map.entries.values():
            if name := text_of(key_node):
                written = Access(name, key_node.span, type=value_type(python, value), certain=certain)
                found.step.writes.append(written)
                found.changes.append(Assignment(name, value, conditions))


def optionally(step: Step) -> Step:
    """A step that a run may pass by, as it does a tool that the model does not call."""
    for access in (*step.reads, *step.writes):
        access.certain = False
    return step


def has_effect(step: Step) -> bool:
    return bool(step.body) or not all(items.proven_empty for items in (step.reads, step.writes, step.exits))
