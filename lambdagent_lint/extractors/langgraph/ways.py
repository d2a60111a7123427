"""What a node or a tool returns: an update of the state, and with a `Command` a place to go."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...model import Span
from ...sources.nodes import Entry, Map, Node, Scalar, Seq, is_null
from ..code import Call, Condition, External, Function, Return, Text, Trace, options_of, trace_tool
from ..fields import items_of
from .values import is_call_of, is_reply, is_state

if TYPE_CHECKING:
    from ..project import Project

_COPIES = ("copy", "model_copy", "model_dump", "dict")


@dataclass
class Way:
    """One way for a node to return."""

    span: Span
    conditions: tuple[Condition, ...] = ()
    value: Node | None = None  # what is returned, unless that is a `Command`
    updates: dict[str, Entry] = field(default_factory=dict)
    complete: bool = True  # `updates` lists every key, apart from what it echoes
    echoes: bool = False  # it hands back the state that it was given
    goto: Node | None = None
    to_parent: bool = False
    unread: bool = False  # it may be a `Command` that leads anywhere

    def take(self, update: Node) -> None:
        for option in options_of(update):
            self._take(option)
        self.complete &= len(options_of(update)) == 1

    def _take(self, update: Node) -> None:
        if is_state(update):
            self.echoes = True
        elif isinstance(update, Map):
            self.updates |= {key: e for key, e in update.entries.items() if isinstance(key, str)}
            self.echoes |= any(map(is_state, update.spread))
            self.complete &= update.complete or (bool(update.spread) and all(map(is_state, update.spread)))
        elif isinstance(update, Call) and update.name == "operator.or_":
            for side in update.args.items:
                self._take(side)
        elif isinstance(update, Call) and update.method in _COPIES and update.receiver:
            self._take(update.receiver)
            self._take(update.kwargs.get("update") or Map(update.span))
            self.complete = False  # the copy may have been changed
        elif isinstance(update, Call) and (update.cls or update.name.endswith("State")):
            self._take(update.kwargs)
            self.complete &= update.name.endswith("State") or update.attributes.entries == {}
        elif not is_null(update):
            self.complete = False


def ways_of(trace: Trace) -> list[Way]:
    return [way for returned in trace.returns for way in _ways(returned)] + [
        Way(returned.span, complete=False, unread=True) for returned in trace.yields[:1]
    ]


def _ways(returned: Return) -> Iterator[Way]:
    value = returned.value
    way = Way(returned.span, returned.conditions)
    commands = [
        item for item in (value.items if isinstance(value, Seq) else [value]) if is_call_of(item, "Command")
    ]
    if is_call_of(value, "Send"):
        way.goto = value
    elif not commands:
        way.value = value
        way.take(value)
        is_data = isinstance(value, Map | Scalar | Text) or way.echoes or way.complete or is_reply(value)
        way.unread = not is_data
    elif isinstance(value, Seq):
        way.goto = Seq((), value.span, value.complete)
        way.complete = len(commands) == len(value.items) and value.complete
    for command in commands:
        assert isinstance(command, Call)
        way.unread |= not command.kwargs.complete
        way.take(command.argument(None, "update") or Map(command.span))
        way.to_parent |= not is_null(command.kwargs.get("graph") or Scalar(None, command.span))
        goto = command.kwargs.get("goto")
        if not isinstance(value, Seq):
            way.goto = goto
        elif goto and isinstance(way.goto, Seq):
            way.goto.extend(goto if isinstance(goto, Seq) else Seq([goto], goto.span))
    yield way


def tool_commands(project: "Project", tools: Node | None, at: Call) -> list[Way]:
    """The `Command`s that a list of tools can return."""
    if isinstance(tools, Call) and is_call_of(tools, "ToolNode"):
        tools = tools.argument(0, "tools")
    listed = items_of(tools)
    ways = [] if listed.complete else [Way(at.span, complete=False, unread=True)]
    for tool in (option for item, _ in listed for option in options_of(item)):
        function = _function_of(project, tool)
        if trace := function and trace_tool(project, function, at):
            ways += [way for way in ways_of(trace) if way.value is None]
        elif not isinstance(tool, Call | External | Map) or getattr(tool, "name", "").startswith("langgraph"):
            ways.append(Way(tool.span, complete=False, unread=True))
    return ways


def _function_of(project: "Project", tool: Node) -> Function | None:
    if not isinstance(tool, Call):
        return project.python.function(tool)
    if tool.cls:
        return project.python.function(project.python.attribute(tool, "_run"))
    given = [*tool.args.items, *(entry.value for entry in tool.kwargs.entries.values())]
    return next((value for value in given if isinstance(value, Function)), None)
