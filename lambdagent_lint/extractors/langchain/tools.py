"""Tools: their names, what they run, and how far they reach into the world."""

from dataclasses import replace

from ...model import Items, Namespace, Span, Term, Tool, unknown, written
from ...sources.nodes import Node, Scalar, Seq, is_null, text_of
from ..code import (
    Call,
    Class,
    External,
    Function,
    OneOf,
    Part,
    Symbol,
    arguments_of,
    fill_tool,
    known_tool,
    label_of,
    name_in,
    root_of,
    settings_of,
    trace_tool,
)
from ..fields import Fields, items_of
from ..known_tools import HOST_CODE
from . import known, lackpy
from .names import FRAMEWORK, PACKAGES, called, class_of, named, place_of
from .reader import Reader, may_call_a_model, step_for

_POSITIONS = {
    "Tool": ("name", "func", "description"),
    "Tool.from_function": ("func", "name", "description", "return_direct"),
    "StructuredTool": (),
    "StructuredTool.from_function": ("func", "coroutine", "name", "description", "return_direct"),
    "create_retriever_tool": ("retriever", "name", "description"),
}
_INJECTED = ("config", "callbacks", "run_manager", "runtime")


def is_named(tool: Tool) -> bool:
    """Whether its name is the one that the model sees. Any other is a label in angle brackets."""
    return not tool.name.startswith("<")


def names_of(tools: Items[Tool]) -> Items[str]:
    return Items((t.name for t in tools), tools.complete and all(map(is_named, tools)), tools.span)


def tool_facts(tools: Items[Tool], owner: str) -> Namespace:
    names = [written(tool.name, tool.span) for tool in tools if tools.complete and is_named(tool)]
    return Namespace(owner=owner, kind="tool", names=names, consequence="only the last one is ever run")


def is_tool(node: Node | None) -> bool:
    if isinstance(node, Function):
        return node.decorator("tool", *PACKAGES) is not None
    if not isinstance(node, Call):
        return False
    name = class_of(node)
    by_hand = called(node.callee) == "tool" or node.method in ("as_tool", "as_delegate")
    in_library = name in known.TOOL_NAMES or bool(name and ".tools." in node.name and name[0].isupper())
    return by_hand or in_library or name in ("tool", "create_retriever_tool") or name.endswith("Tool")


def read_tools(reader: Reader, node: Node | None, site: Span | None = None) -> Items[Tool]:
    if isinstance(node, Call):
        if name_in(node, "langgraph") == "ToolNode":
            return read_tools(reader, node.argument(0, "tools"), site)
        return _from_kit(reader, node, site or node.span)
    if isinstance(node, OneOf):
        options = (tool for option in node.options for tool in read_tools(reader, option, site))
        return Items({tool.name: tool for tool in options}.values(), False, site)
    listed = items_of(node, site)
    tools = Items((read_tool(reader, *item) for item in listed), listed.complete, listed.span)
    for kit in node.spread if isinstance(node, Seq) else ():  # `[search, *toolkit.get_tools()]`
        tools += _from_kit(reader, kit, kit.span) if isinstance(kit, Call) else ()
    return tools


def _from_kit(reader: Reader, call: Call, site: Span) -> Items[Tool]:
    kit = call.receiver
    if call.method == "get_tools" and isinstance(kit, Call):
        if lackpy.is_toolkit(kit):
            return lackpy.tools_of(reader, kit, site)
        chosen = kit.argument(None, "selected_tools")
        names = (
            [text_of(item) for item, _ in items_of(chosen)]
            if chosen
            else known.TOOLKITS.get(class_of(kit), ())
        )
        return Items((known_tool(name, name, site) for name in names if name), False, site)
    tools = Items[Tool](complete=False, span=site)
    for item, at in items_of(call.argument(0, "tool_names")) if called(call) == "load_tools" else ():
        if name := text_of(item):
            tools.append(known_tool(f"<{name}>", name, at))
            if name == "llm-math" and (llm := call.argument(1, "llm")):
                tools[-1].runs = _runs(reader, llm, at)
    return tools


def read_tool(reader: Reader, node: Node, site: Span) -> Tool:
    key = "tool", node
    if key not in reader.memo:
        # Met again before it is read, it is a tool that makes an agent with itself as a tool.
        if ("open tool", node.span) in reader.memo:
            return Tool(f"<{label_of(node)}>", site, runs=step_for(node, "tool", implicit=True, opaque=True))
        reader.memo["open tool", node.span] = True
        reader.memo[key] = _read(reader, node)
        del reader.memo["open tool", node.span]
    tool: Tool = reader.memo[key]
    # A library's tool is risky where it is handed over; the project's own, where it runs the code.
    is_own = tool.host_code.span != tool.span or not tool.host_code.value
    return replace(tool, span=site, host_code=tool.host_code if is_own else written(True, site))


def _definition(node: Node) -> tuple[Node | None, Fields]:
    """The code that a tool runs, and its settings."""
    maker: Call | None = None
    code: Node | None = None
    if isinstance(node, Function):
        maker, code = node.decorator("tool", *PACKAGES), node
    elif isinstance(node, Call) and called(node.callee) == "tool" and isinstance(node.callee, Call):
        maker, code = node.callee, node.argument(0)
    elif isinstance(node, Call) and called(node) == "tool":
        maker, code = node, node.args.items[-1] if node.args.items else None
    elif isinstance(node, Call):
        given = settings_of(node, _POSITIONS.get(called(node), ()))
        code = next(
            (
                one
                for key in ("func", "coroutine")
                if given.given(key) is not False and (one := given.node(key))
            ),
            None,
        )
        return node.receiver if node.method == "as_tool" else code, given
    given = arguments_of(maker) if maker else Fields(None)
    if maker and isinstance(name := maker.argument(0, "name_or_callable"), Node) and name is not code:
        given.map.put(Scalar("name", name.span), name)
    if isinstance(node, Function | Call):  # `search.metadata = {...}`
        given.map.update((node.origin if isinstance(node, Function) else node).attributes)
    return code, given


def _read(reader: Reader, node: Node) -> Tool:
    span = place_of(node)
    if isinstance(node, Call) and node.method == "as_delegate" and lackpy.is_toolkit(node.receiver):
        return lackpy.delegate_of(reader, node)
    code, given = _definition(node)
    name, cls = text_of(given.node("name")), class_of(node) or named(node)
    if isinstance(node, Call) and node.cls:
        run = next((method for method in ("_run", "_arun") if node.cls.member(method)), None)
        code = reader.python.attribute(node, run) if run else code
    if given.given("name") is False or (isinstance(node, Function | Class) and "name" not in given):
        own = code if cls in ("", "tool", "StructuredTool") else None
        own = node if isinstance(node, Class) else own
        name = own.name if isinstance(own, Function | Class) else known.TOOL_NAMES.get(cls)
    label = name or f"<{label_of(node) or 'tool'}>"
    # A name says what a library's tool does, and nothing about one that the project wrote.
    tool = known_tool(label, cls, span) if cls and code is None else Tool(label, span)
    tool.ends_run = given.value("return_direct", bool).value is True
    if code:
        _add_code(reader, tool, code, node)
    if given.value("ask_human_input", bool).value:
        tool.guarded = written(True, given.site("ask_human_input"))
    metadata = given.section("metadata")
    for grade in ("grade_w", "effects_ceiling"):
        if grade in metadata:
            setattr(tool, grade, metadata.value(grade, int))
    return tool


def _add_code(reader: Reader, tool: Tool, code: Node, node: Node) -> None:
    if trace := trace_tool(reader.project, code, node if isinstance(node, Call) else None):
        fill_tool(reader.project, tool, trace, FRAMEWORK)
        for call in trace.calls:
            if class_of(root_of(call)) in HOST_CODE and isinstance(call.argument(0), Symbol):
                _runs_on_host(tool, call.span)
                if len(call.conditions) > len(trace.conditions) or trace.raises:
                    tool.guarded = unknown(call.span)
        if any(name_in(call, "langgraph") == "interrupt" for call in trace.calls):
            tool.guarded = written(True, tool.span)
    elif class_of(root_of(code)) in HOST_CODE or name_in(code, "builtins") in ("exec", "eval"):
        _runs_on_host(tool, code.span)
    elif not isinstance(code, External):
        tool.runs = _runs(reader, code.base if isinstance(code, Part) else code, tool.span)


def _runs_on_host(tool: Tool, at: Span) -> None:
    shell = known_tool(tool.name, "PythonREPL", at)
    tool.host_code, tool.grade_w, tool.effects_ceiling = shell.host_code, shell.grade_w, shell.effects_ceiling


def _runs(reader: Reader, runnable: Node, at: Span) -> Term | None:
    piece = reader.piece(runnable, at)
    return piece.term if piece and may_call_a_model(piece.term) else None


def argument_count(reader: Reader, node: Node) -> int | None:
    """How many arguments the model has to write for a tool, where its function shows that."""
    code, given = _definition(node)
    if class_of(node) == "Tool":
        return 1
    if not isinstance(code, Function) or given.node("args_schema") or given.node("infer_schema"):
        return None
    annotations = [reader.python.annotation(p.annotation) for p in code.parameters if p.annotation]
    if any(isinstance(a, Part) and "Annotated" in label_of(a.base) for a in annotations):
        return None  # it may be injected
    own = [p for p in code.parameters if p.name not in _INJECTED]
    return None if any("*" in p.kind for p in own) else len(own)


def check_description(reader: Reader, node: Node) -> None:
    """A function becomes a tool only if something describes it."""
    code, given = _definition(node)
    if (
        called(node) == "Tool"
        and isinstance(node, Call)
        and not node.cls
        and given.node("description") is None
    ):
        reader.refuse(
            f"tool `{label_of(node)}`", place_of(node), "has no `description`", "TypeError", "add one"
        )
    infers = isinstance(node, Function) or called(node) in ("tool", "StructuredTool.from_function")
    if not infers or not isinstance(code, Function) or code.doc or code.bound_keywords:
        return
    described = any(given.given(key) is not False for key in ("description", "args_schema"))
    # Another decorator, applied first, may bring a docstring of its own.
    wrapped = code.shown is not code.origin or any(class_of(d) != "tool" for d in code.decorators)
    if not described and not wrapped:
        demand, remedy = "has no docstring and no `description`", "say what it does in a docstring"
        reader.refuse(f"tool `{code.name}`", code.span, demand, "ValueError", remedy)


def check_are_tools(reader: Reader, given: Fields, takes_functions: bool) -> None:
    listed, owner = given.node("tools"), given.owner
    if isinstance(listed, Function) and all(class_of(d) == "tool" for d in listed.decorators):
        demand, remedy = "needs a list for `tools`", f"write `[{listed.name}]`"
        reader.refuse(owner, given.site("tools"), demand, "an error when it is built", remedy)
    for item, site in items_of(listed) if isinstance(listed, Seq) else ():
        bare = isinstance(item, Function) and not item.decorators
        if bare and takes_functions:
            check_description(reader, item)
        elif bare or (isinstance(item, Scalar) and not is_null(item)):
            demand = (
                f"needs tool objects, and `{label_of(item)}` is a {'plain function' if bare else 'literal'}"
            )
            remedy = "decorate it with `@tool`" if bare else "pass the tool itself"
            reader.refuse(owner, site, demand, "an error when it is built", remedy)
