"""Agents and handoffs as the code leaves them, after clones and later assignments."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from lambdagent_lint.extractors import Fields, Map, Node, Project, Scalar, Seq, switch, text_of
from lambdagent_lint.extractors.code import Call, Function, arguments_of, head_of, name_in, settings_of
from lambdagent_lint.model import Items, Span

from .catalog import AGENT_KEYS, FRAMEWORK, MODEL_SETTINGS, PACKAGE, POSITIONAL_BEFORE_0_2


class AgentSpec:
    def __init__(self, project: Project, call: Call, base: "AgentSpec | None") -> None:
        self.call, self.span = call, head_of(call)
        self.kind: str = base.kind if base else name_in(call, PACKAGE)
        self.release = project.release(call.span.path, FRAMEWORK)
        positional = AGENT_KEYS[self.kind] if self.release.may_reach("0.2") else POSITIONAL_BEFORE_0_2
        self.arguments = arguments_of(call, positional)
        self.fields: Fields = _cloned(base, call) if base else settings_of(call, positional)
        self.base = base  # the agent that it is a clone of
        self.own_keys: Sequence[str] = base.own_keys if base else [*call.cls.fields] if call.cls else []
        self.given_name = text_of(self.fields.node("name"))
        self.name = self.given_name or call.variable or "agent"
        self.title = self.fields.owner = self.arguments.owner = f"agent `{self.name}`"

    @property
    def model_settings(self) -> Fields:
        return options(self.fields.node("model_settings"), "ModelSettings", MODEL_SETTINGS)


class Handoff(NamedTuple):
    target: AgentSpec
    tool_name: str | None
    span: Span
    always_offered: bool


class Specs:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._specs: dict[Call, AgentSpec] = {}
        self.handoffs = cache(self._read_handoffs)

    def all(self) -> list[AgentSpec]:
        python = self._project.python
        calls = [*python.calls(PACKAGE, *AGENT_KEYS), *python.method_calls("clone")]
        return [spec for call in calls if (spec := self.of(call))]

    def of(self, node: Node | None) -> AgentSpec | None:
        if not isinstance(node, Call):
            return None
        if node not in self._specs:
            base = self.of(node.receiver) if node.method == "clone" else None
            if not base and name_in(node, PACKAGE) not in AGENT_KEYS:
                return None
            self._specs[node] = AgentSpec(self._project, node, base)
        return self._specs[node]

    def _read_handoffs(self, spec: AgentSpec) -> Items[Handoff]:
        listed = spec.fields.items("handoffs")
        found: Items[Handoff] = Items(complete=listed.complete, span=listed.span)
        for node, site in listed:
            wrapped = isinstance(node, Call) and name_in(node, PACKAGE) in ("handoff", "realtime_handoff")
            given = arguments_of(node, ("agent",)) if wrapped and isinstance(node, Call) else Fields(None)
            if target := self.of(given.node("agent") or node):
                name = target.given_name and tool_style(f"transfer_to_{target.given_name}")
                if given.given("tool_name_override") is not False:
                    name = text_of(given.node("tool_name_override"))
                found.append(Handoff(target, name, site, switch(given.node("is_enabled"), True) is True))
            elif not isinstance(node, Scalar | Seq | Function):
                found.complete = False
        return found

    def reachable(self, start: AgentSpec) -> list[AgentSpec]:
        """An agent, and all that control can move to from it."""
        found = [start]
        for spec in found:
            targets = dict.fromkeys(handoff.target for handoff in self.handoffs(spec))
            found += [target for target in targets if target not in found]
        return found

    def can_return(self, spec: AgentSpec) -> bool:
        """Whether control may come back to an agent that has handed off."""
        handoffs = [self.handoffs(other) for other in self.reachable(spec)]
        return any(not each.complete or any(h.target is spec for h in each) for each in handoffs)


def _cloned(base: AgentSpec, call: Call) -> Fields:
    settings = Map(call.span, base.fields.complete)
    for key, entry in (base.fields.map if call.kwargs.complete else Map(call.span)).entries.items():
        assigned_later = (
            key in base.call.attributes and entry.site.path == call.span.path and (entry.site > call.span)
        )
        if kept := base.arguments.map.entries.get(key) if assigned_later else entry:
            settings.put(*kept)
    own = settings_of(call).map
    settings.complete &= own.complete
    for name, (key, value, site) in own.entries.items():
        inherited = None if name in call.kwargs or name in call.attributes else settings.get(name)
        if isinstance(inherited, Seq) and isinstance(value, Seq):  # `clone.tools.append(x)`
            added, value = value, Seq((), value.span)
            value.extend(inherited)
            value.extend(added)
        settings.put(key, value, site)
    return Fields(settings, span=head_of(call))


def options(node: Node | None, cls: str, positional: Sequence[str] = ()) -> Fields:
    """The settings of an object of one of the SDK's classes, or of a dict in its place."""
    is_instance = isinstance(node, Call) and name_in(node, PACKAGE) == cls
    return settings_of(node, positional) if is_instance and isinstance(node, Call) else Fields(node)


def tool_style(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_]", "_", name).lower()
