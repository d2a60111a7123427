"""The middleware of `create_agent`: the steps that it adds to a round, its limits, tools and calls."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from ...model import (
    Agent,
    Bound,
    Exit,
    Guard,
    Items,
    Namespace,
    Reference,
    Span,
    Term,
    Tool,
    Value,
    default,
    unknown,
    written,
)
from ...sources.nodes import Map, Node, Scalar, text_of
from ..code import Call, Class, Function, Symbol, arguments_of, known_tool, label_of, work_of
from ..fields import Fields
from . import known
from .models import check_model_text, model_call
from .names import PACKAGES, called, class_of, named
from .reader import Reader, step_for
from .tools import names_of, read_tools

WRAPS = ("wrap_model_call", "wrap_tool_call", "dynamic_prompt")
_POSITIONS = {
    "HumanInTheLoopMiddleware": ("interrupt_on",),
    "PIIMiddleware": ("pii_type",),
    "SummarizationMiddleware": ("model",),
    "ShellToolMiddleware": ("workspace_root",),
}
_TRIGGERS = ("trigger", "max_tokens_before_summary")
_LIMITS = ("run_limit", "thread_limit")
LIMIT_KEYS = {
    "ModelCallLimitMiddleware": (*_LIMITS, "exit_behavior"),
    "ToolCallLimitMiddleware": (*_LIMITS, "exit_behavior", "tool_name"),
}


@dataclass
class Stack:
    """What all of an agent's middleware does to it."""

    reader: Reader
    agent: Agent
    model: Node
    hooks: Counter[str] = field(default_factory=Counter)
    each_round: list[Term] = field(default_factory=list)
    skips_tools_after: int | None = None  # from this round on, a round can do without the `tools` step
    retries_alone: bool = False  # the model can be sent round again with no tool at all

    def read(self, listed: Items[tuple[Node, Span]]) -> None:
        entries = [(node, site, self._settings(node)) for node, site in listed]
        for node, site, given in entries:
            self._add_tools(node, site, given)
        for node, site, given in entries:
            self._add(node, site, given)
        if not listed.complete:
            self._unread(listed.span or self.agent.span)
            return
        names = [written(name, site) for node, site, given in entries if (name := _identity(node, given))]
        effect = "LangChain raises AssertionError"
        owner = self.agent.title
        self.reader.facts.append(
            Namespace(owner=owner, kind="middleware", names=names, fatal=True, consequence=effect)
        )

    def _settings(self, node: Node) -> Fields:
        if not isinstance(node, Call):
            return Fields(None)
        return arguments_of(node, _POSITIONS.get(called(node), ()), f"`{class_of(node)}`")

    def _add_tools(self, node: Node, site: Span, given: Fields) -> None:
        tools, name = self.agent.tools, class_of(node)
        tools += (Tool(tool, site) for tool in known.MIDDLEWARE_TOOLS.get(name, ()))
        if name == "ShellToolMiddleware":
            shell = known_tool(
                given.value("tool_name", str, default("shell")).value or "<shell>", "ShellTool", site
            )
            if (
                given.given("execution_policy") is not False
                and class_of(given.node("execution_policy")) != "HostExecutionPolicy"
            ):
                shell.host_code = unknown(given.site("execution_policy"))
            tools.append(shell)
        elif (
            isinstance(node, Call)
            and node.cls
            and (own := node.attributes.get("tools") or node.cls.member("tools"))
        ):
            more = read_tools(self.reader, own)
            tools += more
            tools.complete &= more.complete
        elif name not in known.MIDDLEWARE_HOOKS and not isinstance(node, Function):
            tools.complete = False

    def _add(self, node: Node, site: Span, given: Fields) -> None:
        name, cls = class_of(node), node.cls if isinstance(node, Call) else None
        if isinstance(node, Class) or named(node) in known.MIDDLEWARE_HOOKS:
            demand = f"has the class `{label_of(node)}` as middleware, not an instance of it"
            self.reader.refuse(
                self.agent.title, site, demand, "an error when it is built", f"write `{label_of(node)}(...)`"
            )
        own = self._own_hooks(node, cls)
        declared = self.reader.memo.get(("jumps", node), {})  # the hooks of a running object
        if name not in known.MIDDLEWARE_HOOKS and not own:
            self._unread(site)
        self.hooks.update({*known.MIDDLEWARE_HOOKS.get(name, ()), *own, *declared}.intersection(known.HOOKS))
        for hook, function in own.items():
            self._add_code(hook, function)
        for hook, jumps in declared.items():
            self._add_jumps(hook, jumps, site)
        if name in LIMIT_KEYS:
            self._limit(name, given, is_plain=cls is None)
        elif name == "HumanInTheLoopMiddleware":
            self._approvals(given.section("interrupt_on"), site)
        elif name == "ModelRetryMiddleware":
            retries = given.value("max_retries", int, default(2, name))
            self.agent.guards.append(
                Guard("max_retries", given.site("max_retries"), retries, validates=False)
            )
        elif name == "ModelFallbackMiddleware" and isinstance(node, Call):
            self.each_round += (self._call(model, at) for model, at in node.args.located())
        elif name in ("LLMToolSelectorMiddleware", "LLMToolEmulator") or (
            name == "SummarizationMiddleware" and any(given.given(key) is not False for key in _TRIGGERS)
        ):
            self.each_round.append(self._call(given.node("model") or self.model, site))
        elif name == "AutoModeMiddleware":
            self._maybe_guarded(site)

    def _call(self, model: Node, at: Span) -> Term:
        check_model_text(self.reader, model, self.agent.title)
        return model_call(self.reader, model, at).term

    def _own_hooks(self, node: Node, cls: Class | None) -> dict[str, Node]:
        hooks = (*known.HOOKS, *WRAPS)
        if isinstance(node, Function):
            return {hook: node for hook in hooks if node.decorator(hook, *PACKAGES)}
        methods = {hook: m for hook in hooks for m in (f"a{hook}", hook) if cls and cls.member(m)}
        return {hook: self.reader.python.attribute(node, method) for hook, method in methods.items()}

    def _add_code(self, hook: str, function: Node) -> None:
        first, second = Symbol("state", function.span), Symbol("handler", function.span)
        trace = self.reader.python.trace(function, first, second)
        work = work_of(self.reader.project, trace, step_for(function, "middleware", implicit=True))
        if work.body:
            work.opaque = False  # handing the request on is no call of its own
            (self.agent.overhead if hook.endswith("_agent") else self.each_round).append(work)
        results = [way.value for way in trace.returns] if trace else []
        jumps = [
            text_of(value.get("jump_to"))
            for value in results
            if isinstance(value, Map) and "jump_to" in value
        ]
        stops = hook in known.HOOKS and trace is not None and trace.raises
        self._add_jumps(hook, [*jumps, *["end"] * stops], function.span)

    def _add_jumps(self, hook: str, jumps: Collection[str | None], at: Span) -> None:
        if any(jump != "end" for jump in jumps):
            self.skips_tools_after, self.retries_alone = 0, True
        if "end" in jumps:
            self._may_stop(at)
        if hook in ("wrap_tool_call", "after_model"):
            self._maybe_guarded(at)

    def _unread(self, at: Span) -> None:
        self._may_stop(at)
        self._maybe_guarded(at)

    def _may_stop(self, at: Span) -> None:
        self.agent.bounds.append(Bound("middleware", unknown(at)))

    def _maybe_guarded(self, at: Span) -> None:
        for tool in self.agent.tools:
            tool.guarded = tool.guarded.otherwise(unknown(at))

    def _approvals(self, asked: Fields, site: Span) -> None:
        for name, entry in asked.map.entries.items():
            self._refers(
                written(str(name), entry.key.span, entry.key.literal),
                "`interrupt_on`",
                "no call waits for approval",
            )
            for tool in self.agent.tools:
                if tool.name == name and not (isinstance(entry.value, Scalar) and not entry.value.value):
                    tool.guarded = written(True, entry.key.span)
        names = names_of(self.agent.tools)
        if not asked.complete or not names.complete:
            self._maybe_guarded(site)
        elif names and all(tool.guarded.value for tool in self.agent.tools):
            self.agent.exits.append(Exit("human", site))

    def _refers(self, name: Value[str], owner: str, effect: str) -> None:
        candidates = names_of(self.agent.tools)
        self.reader.facts.append(
            Reference(
                owner=owner, name=name, kind="tool", candidates=candidates, fatal=False, consequence=effect
            )
        )

    def _limit(self, name: str, given: Fields, is_plain: bool) -> None:
        counts_tools = name == "ToolCallLimitMiddleware"
        bounds = [given.bound(key) for key in _LIMITS if given.given(key) is not False]
        behaviour = given.value("exit_behavior", str, default("continue" if counts_tools else "end")).value
        if is_plain:
            self._check_limit(name, given, bounds)
        bounds = [replace(bound, raises=behaviour == "error") for bound in bounds]
        if not counts_tools:
            self.agent.bounds += bounds
            return
        watched = given.value("tool_name", str)
        if watched.value:
            self._refers(watched, given.owner, "nothing is limited")
        names = names_of(self.agent.tools)
        if watched.value and names.complete and watched.value not in names:
            return
        if behaviour is None or watched.is_unknown:
            self._may_stop(given.span)
        if behaviour not in ("end", "error"):  # the call is refused, and the model is asked again
            rounds = [max(bound.limit.value or 0, 0) for bound in bounds]
            rounds += [] if self.skips_tools_after is None else [self.skips_tools_after]
            self.skips_tools_after = min(rounds, default=None)
        elif not watched.is_unknown and (
            not watched.value or (names.complete and set(names) == {watched.value})
        ):
            self.agent.bounds += (replace(bound, offset=1, least=None) for bound in bounds)

    def _check_limit(self, name: str, given: Fields, bounds: list[Bound]) -> None:
        effect, facts = "LangChain raises ValueError", self.reader.facts
        facts.append(given.keys(LIMIT_KEYS[name], fatal=True, consequence="Python raises TypeError"))
        behaviours = ("end", "error", *(["continue"] if "Tool" in name else []))
        facts.append(given.choice("exit_behavior", behaviours, consequence=effect))
        if not bounds and set(given.map.entries) <= set(LIMIT_KEYS[name]):
            self.reader.refuse(given.owner, given.span, "sets no limit", "ValueError", "set `run_limit`")
        run, thread = (given.value(key, int).value for key in _LIMITS)
        if "Tool" in name and run is not None and thread is not None:
            demand = f"cannot have a `run_limit` ({run}) above its `thread_limit` ({thread})"
            facts.append(
                given.demand(
                    run <= thread, "run_limit", demand, consequence=effect, remedy="lower `run_limit`"
                )
            )


def _identity(node: Node, given: Fields) -> str | None:
    """The name by which `create_agent` tells one middleware from another."""
    if isinstance(node, Function):
        return None if any("name" in d.kwargs for d in node.decorators) else node.name
    if isinstance(node, Call) and node.cls:
        return None if node.cls.member("name") or class_of(node) != "AgentMiddleware" else node.cls.name
    name = class_of(node)
    if key := {"PIIMiddleware": "pii_type", "ToolCallLimitMiddleware": "tool_name"}.get(name):
        part = given.value(key, str)
        return None if part.is_unknown else f"{name}[{part.value}]" if part.value else name
    return name if name in known.MIDDLEWARE_HOOKS and name != "AgentMiddleware" else None
