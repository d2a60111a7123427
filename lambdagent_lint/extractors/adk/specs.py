"""The one form that an ADK object takes, whether code or a file defines it."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

from lambdagent_lint.extractors import Fields, Map, Node, Project, Release, Scalar, text_of
from lambdagent_lint.extractors.code import Call, arguments_of, head_of, label_of, name_in, settings_of
from lambdagent_lint.model import Fact, Items, Span

from .catalog import DISTRIBUTION, PACKAGE, RUNNABLE

_POSITIONAL = {
    "AgentTool": ("agent", "skip_summarization"),
    "FunctionTool": ("func",),
    "LongRunningFunctionTool": ("func",),
    "InMemoryRunner": ("agent",),
    "LiteLlm": ("model",),
    "RemoteA2aAgent": ("name", "agent_card"),
    "node": ("node_like",),
}


class Spec(Node):
    """`kind` is its ADK class. Its settings are spelt as in Python, and may hold further `Spec`s."""

    def __init__(self, kind: str, fields: Fields, release: Release, call: Call | None = None) -> None:
        self.span = fields.span
        self.kind = "LlmAgent" if kind == "Agent" else kind
        self.fields = self.arguments = fields
        self.release = release
        self.call = call
        self.cls = call.cls if call else None
        self.parent: Spec | None = None
        self.facts: list[Fact] = []  # what only its file can tell
        self.given_name = text_of(fields.node("name"))
        self.name = self.given_name or label_of(call) or kind
        self.noun = "workflow" if kind == "Workflow" else "loop" if kind == "LoopAgent" else "agent"
        self.title = fields.owner = f"{self.noun} `{self.name}`"

    @property
    def is_something(self) -> bool:
        return True

    @property
    def is_agent(self) -> bool:
        return self.kind in RUNNABLE and self.kind != "Workflow"

    @property
    def identity(self) -> object:
        """What a function builds is a new object each time that the function is read."""
        return (self.span, self.name) if self.call and self.call.trace.private else self

    def lineage(self) -> Iterator["Spec"]:
        spec: Spec | None = self
        seen: set[Spec] = set()
        while spec and spec not in seen:
            seen.add(spec)
            yield spec
            spec = spec.parent


class Specs:
    def __init__(self, project: Project, load: Callable[[Call], Spec | None]) -> None:
        self._project, self._load = project, load
        self._specs: dict[Call, Spec | None] = {}

    @cached_property
    def in_code(self) -> list[Spec]:
        """The agents and workflows that the code makes, in order."""
        python = self._project.python
        calls = [*python.calls(PACKAGE, "Agent", "from_config", *RUNNABLE), *python.method_calls("clone")]
        specs = map(self.of, sorted(calls, key=lambda call: call.order))
        return [spec for spec in specs if spec and spec.kind in RUNNABLE]

    def of(self, node: Node | None) -> Spec | None:
        if not isinstance(node, Call):
            return node if isinstance(node, Spec) else None
        if node not in self._specs:
            self._specs[node] = None
            self._specs[node] = spec = self._read(node)
            if spec and spec.is_agent:
                self.adopt(spec)
        return self._specs[node]

    def adopt(self, spec: Spec) -> None:
        """Only the constructor makes an agent the parent of its sub-agents."""
        for node, _ in spec.arguments.items("sub_agents"):
            if (child := self.of(node)) and not child.parent:
                child.parent = spec

    def children(self, spec: Spec) -> Items[tuple[Spec, Span]]:
        listed = spec.fields.items("sub_agents")
        found = [(child, site) for node, site in listed if (child := self.of(node)) and child.is_agent]
        return Items(found, listed.complete and len(found) == len(listed), listed.span)

    def _read(self, call: Call) -> Spec | None:
        kind = name_in(call, PACKAGE)
        if kind == "from_config":
            return self._load(call)
        if call.method == "clone" and (base := self.of(call.receiver)):
            update = Fields(call.argument(0, "update"), span=head_of(call))
            settings = Map(call.span)
            for source in [base.fields, update] if update.complete else [update]:
                settings.update(source.map)
            settings.update(call.attributes)
            spec = Spec(base.kind, Fields(settings, span=update.span), base.release, call)
            spec.arguments, spec.cls = update, base.cls
        elif kind:
            positional = _POSITIONAL.get(kind, ())
            release = self._project.release(call.span.path, DISTRIBUTION)
            spec = Spec(kind, settings_of(call, positional), release, call)
            spec.arguments = arguments_of(call, positional)
        else:
            return None
        spec.arguments.owner = spec.title
        return spec


def options(node: Node | None, owner: str = "") -> Fields:
    """The settings of a configuration object, or of a dict in its place, under their snake_case names."""
    is_object = isinstance(node, Call) and name_in(node, PACKAGE, "google.genai", "mcp")[:1].isupper()
    given = settings_of(node) if is_object and isinstance(node, Call) else Fields(node)
    renamed = Map(given.map.span, given.complete)
    for name, (key, value, site) in given.map.entries.items():
        snake = re.sub(r"(?<=[a-z])[A-Z]", lambda match: f"_{match[0].lower()}", str(name))
        renamed.put(Scalar(snake, key.span, key.literal, key.assumed), value, site)
    return Fields(renamed, owner, given.span)
