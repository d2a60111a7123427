"""`@CrewBase`: does to a class what CrewAI does, so that the Python reader joins its YAML to its methods."""

import ast
import os
from collections.abc import Iterator
from functools import partial

from ...model import Constraint, Dependency, Fact, Items, Reference, Span, written
from ...sources.nodes import Entry, Map, Node, Scalar, Seq, text_of
from ..code import Builtin, Call, Class, Computed, Function, Program
from ..fields import describe, value_of
from ..project import Project

_WHEN = "CrewAI raises {} when the crew class is instantiated"
# The keys whose values name a decorated method, with its decorator and whether they are a list.
_NAMED = {
    "agent": {
        "tools": ("tool", True),
        "step_callback": ("callback", False),
        "cache_handler": ("cache_handler", False),
    },
    "task": {
        "context": ("task", True),
        "tools": ("tool", True),
        "agent": ("agent", False),
        "callbacks": ("callback", True),
        "output_json": ("output_json", False),
        "output_pydantic": ("output_pydantic", False),
    },
}


def _decorated(cls: Class, decorator: str) -> dict[str, Function | Class]:
    members = {name: value for owner in reversed(cls.lineage) for name, value in owner.members.items()}
    return {
        name: member
        for name, member in members.items()
        if isinstance(member, Function | Class)
        and any(
            d.name.startswith("crewai.project") and d.name.endswith(f".{decorator}")
            for d in member.decorators
        )
    }


class CrewClasses:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._crew_methods: list[Function] = []
        self._makers: list[Function] = []  # the decorated methods
        self.facts: list[Fact] = []
        self.entries: dict[Map, Scalar] = {}  # each YAML entry, with its key

    def builtins(self) -> dict[str, Builtin]:
        return {"crewai:CrewBase": self._prepare}

    def owner_of(self, crew: Call) -> Call | None:
        """The instance of a crew class whose `@crew` method made a crew."""
        for method in self._crew_methods:
            for instance, made in method.results.items():
                if made is crew and isinstance(instance, Call):
                    return instance
        return None

    def hooks(self, instance: Call) -> list[Node]:
        """Its `@before_kickoff` methods."""
        names = _decorated(instance.cls, "before_kickoff") if instance.cls else ()
        return [self._project.python.attribute(instance, name) for name in names]

    def fails_at(self, span: Span) -> bool:
        """Whether an exception here ends a decorated method, so that the crew is never built."""
        return any(
            not any(isinstance(node, ast.Try) for node in ast.walk(method.syntax))
            for method in self._makers
            if method.span.path == span.path
            and method.syntax.lineno <= span.line <= (method.syntax.end_lineno or 0)
        )

    def _prepare(self, program: Program, decorator: Call) -> None:
        if not isinstance(cls := decorator.decorates, Class):
            return
        for kind in ("agent", "task", "crew", "llm", "tool"):
            for method in _decorated(cls, kind).values():
                if isinstance(method, Function):
                    method.memoized = True
                    self._makers.append(method)
                    self._crew_methods += [method] if kind == "crew" else []
        cls.members["tasks"] = Computed(partial(_tasks, program, cls), cls.span)
        cls.members["agents"] = Computed(partial(_agents, program, cls), cls.span)
        cls.on_instance = partial(self._configure, program, cls)

    def _configure(self, program: Program, cls: Class, instance: Call) -> None:
        configs = {kind: self._load(program, cls, kind) for kind in _NAMED}
        for kind, config in configs.items():
            instance.attributes.put(Scalar(f"{kind}s_config", cls.span), config)
        for kind, config in configs.items():
            if not isinstance(config, Map):
                continue
            for entry in config.entries.values():
                owner = f"{kind} `{entry.key.value}`"
                if isinstance(entry.value, Map):
                    self.facts += self._resolve(program, instance, cls, entry.value, kind, owner)
                elif found := describe(entry.value):
                    self.facts.append(
                        Constraint(
                            owner=owner,
                            holds=False,
                            at=entry.key.span,
                            demand=f"has to be a mapping of settings, but is {found}",
                            consequence=_WHEN.format("AttributeError"),
                            remedy="write its settings as `key: value` lines with no leading dash",
                        )
                    )
                    config.put(entry.key, Node(entry.site))

    def _load(self, program: Program, cls: Class, kind: str) -> Node:
        given = cls.member(f"{kind}s_config")
        path = f"config/{kind}s.yaml" if given is None else text_of(given)
        file = self._project.file(os.path.join(os.path.dirname(cls.span.path), path)) if path else None
        if file is None:
            self.facts += self._missing_file(cls, given, path, kind) if path else ()
            return Node(cls.span)
        self.facts += self._project.definition(file)
        config = program.load(file)
        for entry in config.entries.values() if isinstance(config, Map) else ():
            if isinstance(entry.value, Map):
                self.entries[entry.value] = entry.key
        return config or Node(cls.span)

    def _missing_file(self, cls: Class, given: Node | None, path: str, kind: str) -> Iterator[Fact]:
        """A folder with no YAML at all may not have been handed to us, so it shows nothing."""
        folder, name = os.path.split(path)
        listing = self._project.workspace.listing(os.path.join(os.path.dirname(cls.span.path), folder))
        others = [os.path.join(folder, other) for other in listing if other.endswith((".yaml", ".yml"))]
        code = self._project.file(cls.span.path)
        uses = code and code.mentions(f"self.{kind}s_config[") and not code.mentions(f"self.{kind}s_config =")
        if others and uses and name not in listing:
            yield Reference(
                owner=f"crew `{cls.name}`",
                name=value_of(given, str) if given else written(path, cls.span),
                kind="file",
                candidates=Items(others),
                consequence=f"each lookup in `{kind}s_config` raises KeyError",
            )

    def _resolve(
        self, program: Program, instance: Call, cls: Class, settings: Map, kind: str, owner: str
    ) -> Iterator[Fact]:
        for key in ("llm", "function_calling_llm"):
            if (entry := settings.entries.get(key)) and text_of(entry.value) in _decorated(cls, "llm"):
                settings.put(entry.key, _result(program, instance, str(text_of(entry.value))), entry.site)
        for key, (decorator, is_list) in _NAMED[kind].items():
            entry = settings.entries.get(key)
            if entry is None or (isinstance(entry.value, Scalar) and not entry.value.value):
                continue
            if is_list and not isinstance(entry.value, Seq):
                if key != "tools":
                    yield _not_a_list(entry, owner)
                    settings.put(entry.key, Node(entry.site))
                continue
            members = _decorated(cls, decorator)
            candidates = Items(members, not cls.foreign, cls.span)
            resolved = Seq((), entry.site)
            for name in entry.value.items if isinstance(entry.value, Seq) else [entry.value]:
                yield Reference(
                    owner=owner,
                    name=value_of(name, str),
                    kind=f"`@{decorator}` method",
                    candidates=candidates,
                    consequence=_WHEN.format("KeyError"),
                )
                member = members.get(text_of(name) or "")
                value = (
                    _result(program, instance, str(text_of(name))) if isinstance(member, Function) else member
                )
                resolved.add(value or Node(name.span), name.span)
                if key == "context":
                    yield from _built_too_early(value, name.span, owner)
            settings.put(
                entry.key, resolved if is_list else next(iter(resolved.items), Node(entry.site)), entry.site
            )


def _not_a_list(entry: Entry, owner: str) -> Constraint:
    return Constraint(
        owner=owner,
        holds=False,
        at=entry.site,
        demand=f"needs a list for `{entry.key.value}`",
        consequence=_WHEN.format("KeyError"),
        remedy="put the name in brackets",
    )


def _built_too_early(task: Node | None, at: Span, owner: str) -> Iterator[Fact]:
    """Entries are resolved from the top, so a task that is built now may still have a name for its agent."""
    config = task.kwargs.get("config") if isinstance(task, Call) and "agent" not in task.kwargs else None
    if isinstance(config, Map) and text_of(config.get("agent")):
        yield Dependency(
            owner=owner,
            producer="the entry of its context task",
            at=at,
            produced_first=False,
            producer_span=config.span,
            consequence=_WHEN.format("AttributeError"),
            remedy="move the context task above this one in the file",
        )


def _result(program: Program, instance: Node, method: str) -> Node:
    made = program.invoke(program.attribute(instance, method))
    if isinstance(made, Call):
        made.variable = method
    return made


def _tasks(program: Program, cls: Class, instance: Node) -> Seq:
    tasks = Seq((), cls.span, complete=not cls.foreign)
    for name, method in _decorated(cls, "task").items():
        tasks.add(_result(program, instance, name), method.span)
    return tasks


def _agents(program: Program, cls: Class, instance: Node) -> Seq:
    found: dict[Node, Span] = {}
    for name, method in _decorated(cls, "agent").items():
        found[_result(program, instance, name)] = method.span
    for task in _tasks(program, cls, instance).items:
        if isinstance(task, Call) and isinstance(agent := task.kwargs.get("agent"), Call):
            found.setdefault(agent, agent.span)
    agents = Seq(found, cls.span, complete=not cls.foreign)
    agents.sites = list(found.values())
    return agents
