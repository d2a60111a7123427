"""What code registers on a classic agent after it is built, added to the agent's settings.

| key | holds |
|---|---|
| offered | a `Tool` spec for each function that its model may call |
| executed | the names of the functions that it runs |
| nested | for each `register_nested_chats`, its `chat_queue` and `trigger` |
| targets | the targets of its handoffs |
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property

from ....model import Span
from ....sources.nodes import Node, Scalar, Seq
from ...code import Call, Function, arguments_of, implies, name_in, options_of, root_of
from ...fields import Fields
from ...project import Project
from ..models import config_parts, is_off
from ..specs import Code, Spec, listed

_TOOLING = ("register_for_llm", "register_for_execution", "register_function", "register_tool")
_REPLYING = ("register_reply", "replace_reply_func", "register_hook", "add_to_agent", "register_nested_chats")
_HANDING = ("register_handoff", "register_handoffs", "register_hand_off")


class Registrations:
    def __init__(self, project: Project, convert: Callable[[Node, Call], Node]) -> None:
        self._project = project
        self._convert = convert

    @cached_property
    def _given_to(self) -> dict[Node, list[Call]]:
        """The registering calls that take an agent as an argument."""
        python, found = self._project.python, defaultdict(list)
        functions = python.calls("autogen", "register_function", "register_hand_off")
        for call in [*functions, *python.method_calls(*_TOOLING, "add_to_agent")]:
            for value in {*call.args.items, *(entry.value for entry in call.kwargs.entries.values())}:
                for option in options_of(value):
                    found[option].append(call)
        return found

    @cached_property
    def _stray(self) -> set[str]:
        """The methods that are called on an object that could not be told: it may be any agent."""
        python = self._project.python
        calls = python.method_calls(*_TOOLING, *_REPLYING)
        stray = {call.method for call in calls if not name_in(call.receiver, "autogen")}
        executors = (call.kwargs.get("executor") for call in python.calls("autogen", "register_function"))
        return stray if all(name_in(e, "autogen") for e in executors) else stray | {"register_function"}

    def apply(self, spec: Spec, agent: Call) -> None:
        for key in ("offered", "executed", "nested", "targets"):
            spec.put(key, Seq((), spec.span, complete=not agent.escaped))
        spec.custom |= agent.escaped or not self._stray.isdisjoint(_REPLYING)
        _list(spec, "executed").complete &= self._stray.isdisjoint(_TOOLING)
        self._from_settings(spec)
        if _list(spec, "targets").complete and spec.fields.given("handoffs") is not False:
            _list(spec, "targets").complete = False
        for call in agent.calls():
            if call.receiver is agent:
                self._method(spec, call, implies(agent.conditions, call.conditions))
        for call in agent.calls():
            if call.receiver is not agent and getattr(call.receiver, "name", "") == "handoffs":
                self._handoffs(spec, call)
        for call in self._given_to.get(agent, ()):
            if name_in(call, "autogen") != "register_function":
                spec.custom |= call.method == "add_to_agent"
                for key in ("offered", "executed", "targets"):
                    _list(spec, key).complete = False
                continue
            function = call.argument(0, "f")
            if call.kwargs.get("caller") is agent:
                self._offer(spec, call, function)
            if agent in options_of(call.kwargs.get("executor") or call):
                _list(spec, "executed").add(_tool_name(call, function))
        for manager, site in agent.within:
            if name_in(root_of(manager), "autogen").startswith("LLMConfig"):
                spec.put("with", self._convert(manager, agent), site)
        if spec.fields.given("llm_config") is False and (inherited := spec.fields.map.get("with")):
            spec.put("llm_config", inherited)

    def _from_settings(self, spec: Spec) -> None:
        _add_functions(spec, spec.fields.node("function_map"))
        functions = listed(spec.fields.node("functions"), spec.fields.site("functions"))
        _list(spec, "offered").complete &= functions.complete
        for function, site in functions:
            name = Scalar(function.name, site) if isinstance(function, Code) else Node(site)
            offer(spec, name, function, site)
        config = spec.fields.node("llm_config")
        if config and not is_off(config):
            shared, entries = config_parts(config)
            for fields in (shared, *entries[:1]):
                for key in ("functions", "tools"):
                    for schema, site in fields.items(key):
                        named = Fields(schema).section("function") if key == "tools" else Fields(schema)
                        offer(spec, named.node("name") or Node(site), None, site)

    def _method(self, spec: Spec, call: Call, certain: bool) -> None:
        match call.method:
            case "register_for_llm":
                self._offer(spec, call, call.decorates)
            case "register_for_execution":
                _list(spec, "executed").add(_tool_name(call, call.decorates))
            case "register_function":
                _add_functions(spec, call.argument(0, "function_map"))
            case "register_nested_chats":
                given = arguments_of(call, ("chat_queue", "trigger", "reply_func_from_nested_chats"))
                _list(spec, "nested").add(self._convert(given.map, call))
            case "update_system_message" | "update_max_consecutive_auto_reply":
                key = call.method.removeprefix("update_")
                value = call.argument(0) if certain and len(call.args.items) == 1 else None
                spec.put(key, value if value and key not in spec.fields else Node(call.span))
            case "update_tool_signature" | "update_function_signature" | "remove_tool_for_llm":
                spec.put("offered", Seq((), call.span, complete=False))
            case method if method in _HANDING:
                self._handoffs(spec, call)
            case method if method in _REPLYING:
                spec.custom = True

    def _offer(self, spec: Spec, call: Call, function: Node | None) -> None:
        code = self._convert(function, call) if function else None
        offer(spec, _tool_name(call, function), code, call.span)

    def _handoffs(self, spec: Spec, call: Call) -> None:
        targets = _list(spec, "targets")
        if call.method == "clear" or (call.method == "set_after_work" and "after_work" in spec.fields):
            # Not all that was registered is still there.
            spec.put("targets", targets := Seq((), call.span, complete=False))
        if call.method == "set_after_work":
            spec.put("after_work", call)
        for value in (*call.args.items, *(entry.value for entry in call.kwargs.entries.values())):
            given = listed(self._convert(value, call))
            targets.complete &= given.complete
            for item, _ in given:
                targets.add((item.fields.node("target") or item) if isinstance(item, Spec) else item)
        for chained in call.calls():
            self._handoffs(spec, chained)


def offer(agent: Spec, name: Node, function: Node | None, site: Span) -> None:
    tool = Spec("Tool", site, True, agent.release, "tool")
    tool.put("name", name)
    if function:
        tool.put("func", function)
    _list(agent, "offered").add(tool)


def _list(spec: Spec, key: str) -> Seq:
    found = spec.fields.map.get(key)
    assert isinstance(found, Seq)
    return found


def _add_functions(spec: Spec, function_map: Node | None) -> None:
    functions = Fields(function_map).map
    _list(spec, "executed").extend(
        Seq((e.key for e in functions.entries.values()), spec.span, functions.complete)
    )


def _tool_name(call: Call, function: Node | None) -> Node:
    """A decorator that is given no name keeps the one that the decorator below it gave."""
    decorators = function.decorators if isinstance(function, Function) else []
    below = decorators[: decorators.index(call)] if call in decorators else decorators
    for named in (call, *reversed(below)):
        name = named.argument(0 if named.method == "register_for_execution" else None, "name")
        if name and not is_off(name):
            return name
    return Scalar(function.name, call.span) if isinstance(function, Function) else Node(call.span)
