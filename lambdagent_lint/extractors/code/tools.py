"""What can be said of a tool in any framework: what it runs, and how far it reaches into the world."""

from typing import TYPE_CHECKING

from ...model import Span, Step, Tool, default, unknown, written
from ...sources.nodes import Map, Node
from ...sources.python import Call, Symbol, Trace, options_of
from ..known_tools import HOST_CODE, grades_of
from .work import work_of

if TYPE_CHECKING:
    from ..project import Project

_EXECUTORS = ("builtins.exec", "builtins.eval", "os.system", "os.popen", "subprocess.")


def known_tool(name: str, class_name: str, span: Span) -> Tool:
    """A tool that a library ships, with what we know of its class."""
    tool = Tool(name, span)
    if grades := grades_of(class_name) or grades_of(name):
        tool.grade_w, tool.effects_ceiling = (default(grade, class_name) for grade in grades)
    if class_name in HOST_CODE:
        tool.host_code = written(True, span)
    return tool


def trace_tool(project: "Project", function: Node, at: Call | None = None) -> Trace | None:
    """A function as it runs on whatever a model writes: `Symbol`s that are named as its parameters."""
    if not (callee := project.python.function(function)):
        return None
    given = {p.name: Symbol(p.name, p.span) for p in callee.parameters if "*" not in p.kind}
    return project.python.trace(callee, keywords=given, at=at)


def fill_tool(project: "Project", tool: Tool, trace: Trace | None, framework: str) -> Tool:
    """Add what a tool's own code shows: its model calls, and whether it runs the model's text as code."""
    if trace is None:
        return tool
    step = work_of(
        project, trace, Step(name=tool.name, noun="tool", framework=framework, span=tool.span, implicit=True)
    )
    # Tools reach for all kinds of packages, so only a model call that was seen counts against one.
    tool.runs = step if step.body else None
    for call in trace.calls:
        code = call.argument(0, "args")
        if call.name.startswith(_EXECUTORS) and code and _is_the_models(code) and not _restricted(call):
            tool.host_code = written(True, call.span)
            tool.grade_w = tool.effects_ceiling = default(3, call.name)
            # A test before it may be a filter or an approval.
            tool.guarded = unknown(call.span) if _follows_a_check(trace, call) else tool.guarded
    return tool


def _is_the_models(code: Node) -> bool:
    """Whether a command is an argument of the tool, whole."""
    return any(isinstance(option, Symbol) for option in options_of(code))


def _restricted(call: Call) -> bool:
    return isinstance(names := call.argument(1), Map) and "__builtins__" in names


def _follows_a_check(trace: Trace, call: Call) -> bool:
    return len(call.conditions) > len(trace.conditions) or trace.raises
