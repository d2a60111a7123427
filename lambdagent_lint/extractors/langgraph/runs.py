"""The places where a compiled graph is run, with the input and the config of each."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...model import UNSET, Constraint, Fact, Keys, Value, unknown, written
from ...model.parts import Home
from ...sources.nodes import Map, Node, Scalar, is_null
from ..code import Call, Program, Symbol, head_of, name_in, options_of, root_of
from ..fields import Fields
from .limits import SETTING, THROUGH_LANGCHAIN, looseness
from .values import CONFIG

RUNS = ("invoke", "ainvoke", "stream", "astream", "batch", "abatch", "astream_events", "astream_log")
_MISSPELT = ("recursionLimit", "recursion-limit", "recursionlimit", "recursion_limits", "max_recursion_limit")
_BELONGS = 'put it at the top level of the config: `invoke(input, {"recursion_limit": n})`'


@dataclass(frozen=True)
class Run:
    """One use of what `made` returns. With no `call`, something that we do not see runs it."""

    made: Call
    wrappers: tuple[Call, ...] = ()  # its `with_config` calls, the first one first
    call: Call | None = None

    @property
    def input(self) -> Node | None:
        """The state that the run starts with; None where there is not just one."""
        return self.call.argument(0, "input") if self.call and "batch" not in self.call.method else None

    @property
    def configs(self) -> list[Fields]:
        """The configs that apply, the one that wins first."""
        given = [self.call.argument(1, "config")] if self.call else []
        for wrapper in reversed(self.wrappers):
            given += [wrapper.kwargs, wrapper.argument(0, "config")]
        return [_config(node) for node in given]

    @property
    def home(self) -> Home | None:
        """Where a fix can write the limit."""
        config = self.call.argument(1, "config") if self.call else None
        return (config.span, (SETTING,)) if isinstance(config, Map) and config.complete else None

    def limit(self, fallback: Value[int]) -> Value[int]:
        """Its `recursion_limit`; `fallback` where no config sets one."""
        limits = [_limit(config) for config in self.configs]
        if self.call and (self.call.method in ("batch", "abatch") or _streams_old_events(self.call)):
            limits.insert(1, THROUGH_LANGCHAIN)
        return next((limit for limit in limits if not limit.is_unset), fallback)

    def facts(self) -> Iterator[Fact]:
        """Where a limit stands in a place that LangGraph does not read."""
        places: list[tuple[Fields, str, tuple[str, ...]]] = [
            (c, "the config", _MISSPELT) for c in self.configs
        ]
        places += [(c.section("configurable"), "`configurable`", (SETTING,)) for c in self.configs]
        if self.call:
            places.append((Fields(self.call.kwargs), f"`{self.call.method}`", (SETTING, *_MISSPELT)))
            places.append((Fields(self.input), "the input", (SETTING,)))
        # A node may read a copy of the limit from there.
        obeyed = self.limit(UNSET).is_written
        for fields, owner, wrong in places:
            present = [written(key, fields.key_span(key)) for key in wrong if key in fields]
            if present and not obeyed:
                yield Keys(
                    owner=owner,
                    present=present,
                    known=(),
                    hints=dict.fromkeys(wrong, _BELONGS),
                    consequence="LangGraph ignores it there, and the run keeps its usual limit",
                )
        for holder in (self.made, *self.wrappers):
            if entry := holder.attributes.entries.get(SETTING):
                present = [written(SETTING, entry.key.span)]
                yield Keys(owner="a compiled graph", present=present, known=(), hints={SETTING: _BELONGS})

    def checkpoint_facts(self, checkpointer: Node | None, owner: str) -> Iterator[Fact]:
        """What a run that is not inside another graph needs, with a checkpointer and without one."""
        if not self.call or any("checkpointer" in c.attributes for c in (self.made, *self.wrappers)):
            return
        if isinstance(checkpointer, Call) and "Saver" in checkpointer.name:
            places = [fields for c in self.configs for fields in (c, c.section("configurable"))]
            yield Constraint(
                owner=owner,
                holds=any(fields.node("thread_id") for fields in places),
                at=self.call.callee.span,
                demand="has a checkpointer, so each run needs a `thread_id`",
                consequence="LangGraph raises ValueError",
                remedy='pass the config `{"configurable": {"thread_id": ...}}`',
                related=[(checkpointer.span, "the checkpointer")],
            )
        elif isinstance(given := self.input, Call) and name_in(given, "langgraph") == "Command":
            lacking = (checkpointer is None or is_null(checkpointer)) and not self.made.escaped
            yield Constraint(
                owner=owner,
                holds="resume" not in given.kwargs or not lacking,
                at=head_of(given),
                demand="has no checkpointer, so it cannot resume",
                consequence="LangGraph raises RuntimeError",
                remedy="give it a `checkpointer`",
            )


def _streams_old_events(call: Call) -> bool:
    version = call.argument(None, "version")
    return call.method == "astream_events" and getattr(version, "value", "v2") == "v2"


def _config(node: Node | None) -> Fields:
    if isinstance(node, Symbol) and node.name == CONFIG:  # that of the run around it
        return Fields(None)
    if isinstance(node, Call) and node.name.endswith(".RunnableConfig") and not node.args.items:
        return Fields(Node(node.span) if node.changed else node.kwargs)
    return Fields(node)


def _limit(config: Fields) -> Value[int]:
    limit = config.value(SETTING, int)
    node = config.node(SETTING)
    if isinstance(node, Scalar) and node.assumed and limit.value is not None and limit.value < 1:
        return unknown(node.span)
    return UNSET if limit.is_written and limit.value is None else limit


def unwrap(value: Node | None) -> Run | None:
    """The call that made a value, behind any `with_config`."""
    wrappers: list[Call] = []
    while isinstance(value, Call) and value.method == "with_config":
        wrappers.insert(0, value)
        value = value.receiver
    return Run(value, tuple(wrappers)) if isinstance(value, Call) else None


def run_at(call: Call) -> Run | None:
    """The run that a call such as `x.invoke(...)` starts, whatever `x` is."""
    run = unwrap(call.receiver) if call.method in RUNS else None
    return run and Run(run.made, run.wrappers, call)


def runs_of(made: Call) -> list[Run]:
    """Every run of a compiled graph that we see; with none, one run of the graph as it was left."""
    versions = [Run(made)]
    runs: list[Run] = []
    for version in versions:
        holder = version.wrappers[-1] if version.wrappers else made
        versions += [Run(made, (*version.wrappers, call)) for call in holder.calls("with_config")]
        runs += [Run(made, version.wrappers, call) for call in holder.calls(*RUNS)]
    return runs or versions[-1:]


def limits_of(program: Program, runs: list[Run], fallback: Value[int]) -> list[tuple[Value[int], Run]]:
    """The different limits of a graph's runs, the loosest first, each with a run that has it."""
    if runs[0].call is None:
        fallback = _limit_elsewhere(program, runs[0].made) or fallback
    limits = {run.limit(fallback): run for run in reversed(runs)}
    return sorted(limits.items(), key=lambda pair: -looseness(pair[0]))


def _limit_elsewhere(program: Program, made: Call) -> Value[int] | None:
    """A limit that the project gives to something that we could not follow, which may be this graph."""
    for call in program.method_calls(*RUNS):
        for config in options_of(call.argument(1, "config") or call):
            if SETTING in _config(config) and not program.is_framework(getattr(root_of(call), "name", "")):
                return unknown(made.span, "it is set where the graph could not be followed")
    return None
