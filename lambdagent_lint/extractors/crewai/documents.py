"""Crews in data files: the JSON project, and YAML whose Python half was not found."""

import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ...model import Fact, Items, Reference, Span
from ...sources.files import File
from ...sources.nodes import Map, Node, Scalar, Seq, text_of
from ..fields import Fields, items_of, value_of
from ..project import Project
from . import catalog
from .checks import only_misspelt, written_keys
from .specs import Spec

_LOADER = "CrewAI's loader refuses the project"
_EXTRA_KEYS = {"agent": {"settings", "type"}, "task": {"type", "condition"}, "crew": {"inputs"}}
_SIGNS = {"agent": ({"role", "goal", "backstory"}, 2), "task": ({"description", "expected_output"}, 2)}


def kind_of(node: Node | None) -> str | None:
    """Whether a mapping is plainly an agent or a task."""
    if isinstance(node, Map):
        return next(
            (kind for kind, (keys, least) in _SIGNS.items() if len(keys & node.entries.keys()) >= least), None
        )
    return None


def _copy(node: Map) -> Map:
    settings = Map(node.span)
    settings.update(node)
    return settings


def strict_spec(project: Project, kind: str, name: str, span: Span, node: Map) -> Spec:
    """An object of a JSON project or a flow declaration, where an unknown key is refused."""
    settings = _copy(node)
    sections = [
        node,
        *([inner] if kind == "agent" and isinstance(inner := node.get("settings"), Map) else []),
    ]
    for section in sections:
        settings.update(section)
    for entry in settings.entries.values():
        if isinstance(entry.value, Map) and "python" in entry.value:
            settings.put(entry.key, Node(entry.site), entry.site)
    spec = Spec(kind, name, span, settings, project.release(span.path, "crewai"))
    spec.conditional = "conditional" in (text_of(node.get("type")) or "").lower()
    if not isinstance(node.get("type"), Map):  # a class of the project has keys of its own
        known = catalog.KEYS[kind] | _EXTRA_KEYS[kind]
        hints = catalog.HINTS[kind]
        spec.facts += [
            Fields(s, spec.title).keys(known, hints, fatal=True, consequence=_LOADER) for s in sections
        ]
    return spec


def strict_crew(
    project: Project,
    name: str,
    span: Span,
    root: Map,
    agent_named: Callable[[str], Spec | None],
    names: Items[str],
) -> Spec:
    """A crew whose agents are given by name. `names` are those that `agent_named` finds."""
    crew = strict_spec(project, "crew", text_of(root.get("name")) or name, span, root)
    agents: dict[str, Spec | None] = {}

    def load(node: Node) -> Node:
        crew.facts.append(
            Reference(
                owner=crew.title,
                name=value_of(node, str),
                kind="agent definition",
                candidates=names,
                consequence=_LOADER,
            )
        )
        if (label := text_of(node)) is not None and label not in agents:
            agents[label] = agent_named(label)
        return agents.get(label or "") or Node(node.span)

    _replace(crew, "agents", load)
    _replace(crew, "manager_agent", load)
    listed = [(node, site) for node, site in crew.fields.items("tasks") if isinstance(node, Map)]
    tasks = {
        node: strict_spec(project, "task", text_of(node.get("name")) or "", _head(node), node)
        for node, _ in listed
    }
    _replace(crew, "tasks", lambda node: tasks[node] if isinstance(node, Map) else Node(node.span))
    known = Items(agents, span=crew.fields.site("agents"))
    named = {task.name: task for task in tasks.values() if not task.anonymous}
    for task in tasks.values():
        _link(task, "agent", known, agents, consequence=_LOADER)
        _link(task, "context", Items(named, span=crew.fields.site("tasks")), named, consequence=_LOADER)
    return crew


def _head(node: Map) -> Span:
    first = next(iter(node.entries.values()), None)
    return first.key.span if first else node.span


def _replace(spec: Spec, key: str, convert: Callable[[Node], Node]) -> None:
    if entry := spec.fields.map.entries.get(key):
        value: Node = entry.value
        if isinstance(value, Seq):
            sites = value.sites
            value = Seq(map(convert, value.items), value.span)
            value.sites = sites
        elif text_of(value):
            value = convert(value)
        spec.fields.map.put(entry.key, value, entry.site)


def _link(task: Spec, key: str, names: Items[str], specs: Mapping[str, Spec | None], **effect: Any) -> None:
    def find(node: Node) -> Node:
        kind = "agent" if key == "agent" else "task"
        task.facts.append(
            Reference(owner=task.title, name=value_of(node, str), kind=kind, candidates=names, **effect)
        )
        return specs.get(text_of(node) or "") or Node(node.span)

    _replace(task, key, find)


def json_project(project: Project, file: File) -> Iterator[Spec | Fact]:
    """`crew.jsonc` with its `agents/` folder."""
    root, folder = file.root, os.path.join(file.folder, "agents")
    if not project.workspace.is_folder(folder) and not (
        isinstance(root, Map) and "tasks" in root and "agents" in root
    ):
        return
    if isinstance(root, Map) and (
        any(isinstance(a, Map) for a, _ in items_of(root.get("agents")))
        or not {"agents", "tasks"} & root.entries.keys()
    ):
        return  # another tool's file of the same name
    yield from project.definition(file)
    if not isinstance(root, Map):
        return
    listing = project.workspace.listing(folder)
    files = {name.rpartition(".")[0]: name for name in sorted(listing) if name.endswith((".json", ".jsonc"))}
    facts: list[Fact] = []

    def agent_named(name: str) -> Spec | None:
        if name not in files or not (found := project.file(os.path.join(folder, files[name]))):
            return None
        facts.extend(project.definition(found))
        return (
            strict_spec(project, "agent", name, _head(found.root), found.root)
            if isinstance(found.root, Map)
            else None
        )

    name = os.path.basename(file.folder)
    crew = strict_crew(project, name, _head(root), root, agent_named, Items(files, complete=bool(listing)))
    for spec in [*(s for s, _ in crew.parts("agents")), *(s for s, _ in crew.parts("tasks"))]:
        spec.facts += _custom_tools(project, spec, file.folder)
    yield crew
    yield from facts


def single_agent(project: Project, file: File, folder: str) -> Iterator[Spec | Fact]:
    """The definition of a project whose type is `agent`."""
    yield from project.definition(file)
    if isinstance(root := file.root, Map):
        agent = strict_spec(project, "agent", "", _head(root), root)
        agent.facts += _custom_tools(project, agent, folder)
        yield agent


def _custom_tools(project: Project, spec: Spec, folder: str) -> Iterator[Fact]:
    listing = project.workspace.listing(os.path.join(folder, "tools"))
    files = Items(f"custom:{name.removesuffix('.py')}" for name in listing if name.endswith(".py"))
    for node, _ in spec.fields.items("tools"):
        if (text_of(node) or "").startswith("custom:"):
            yield Reference(
                owner=spec.title,
                name=value_of(node, str),
                kind="file in tools/",
                candidates=files,
                consequence=_LOADER,
            )


def loose_specs(project: Project, file: File) -> dict[str, Spec]:
    """The agents and tasks of a file that no code was seen to load, by name."""
    root = file.root
    if not isinstance(root, Map):
        return {}
    if kind_of(root) == "agent" and "backstory" in root:
        return {"": _loose(project, "agent", Scalar("", _head(root)), root)}
    specs: dict[str, Spec] = {}
    for section in (root, root.get("agents"), root.get("tasks")):
        entries = _entries(section)
        kinds = [kind for _, node in entries if (kind := kind_of(node))]
        if not kinds or not any("backstory" in node or "expected_output" in node for _, node in entries):
            continue
        # A set of test questions has a description and an expected output too, and an input beside them.
        only_tasks = isinstance(section, Map) and len(section.entries) == kinds.count("task")
        only_tasks &= all(node.entries.keys() <= catalog.KEYS["task"] for _, node in entries)
        for key, node in entries:
            kind = kind_of(node) or kinds[0]
            if node.entries.keys() & _SIGNS[kind][0] and (
                kind == "agent" or "agent" in node or file.name.startswith("tasks.") or only_tasks
            ):
                specs[f"{kind} {key.value or len(specs)}"] = _loose(project, kind, key, node)
    return specs


def _entries(section: Node | None) -> list[tuple[Scalar, Map]]:
    if isinstance(section, Map):
        return [
            (entry.key, entry.value) for entry in section.entries.values() if isinstance(entry.value, Map)
        ]
    listed = (node for node, _ in items_of(section) if isinstance(node, Map))
    return [
        (Scalar(text_of(node.get("name") or node.get("role")) or "", _head(node)), node) for node in listed
    ]


def _loose(project: Project, kind: str, key: Scalar, node: Map) -> Spec:
    spec = Spec(kind, str(key.value), key.span, _copy(node), project.release(key.span.path, "crewai"))
    spec.partial = True
    # Code that we could not follow loads it, so what it lacks says nothing.
    spec.fields.map.complete = not project.code_mentions(os.path.basename(key.span.path))
    spec.facts.append(only_misspelt(written_keys(spec, Fields(node))))
    return spec


def loose_crew(project: Project, specs: list[Spec]) -> Spec | None:
    """The sequential crew that the agents and tasks of one folder most likely make."""
    agents = {spec.name: spec for spec in specs if spec.kind == "agent"}
    tasks = {spec.name: spec for spec in specs if spec.kind == "task"}
    if not agents or not tasks:
        return None
    first = next(iter(tasks.values()))
    alone = first.fields.complete and not project.code_files
    effect = {"fatal": False, "consequence": "that works only if the crew class has a method of that name"}
    for task in tasks.values():
        _link(task, "agent", Items(agents, alone, next(iter(agents.values())).span), agents, **effect)
        _link(task, "context", Items(tasks, alone, first.span), tasks, **effect)
    settings = Map(first.span)
    for key, members in (("agents", agents), ("tasks", tasks)):
        settings.put(Scalar(key, first.span), Seq(members.values(), first.span))
    folder = os.path.dirname(first.span.path)
    name = os.path.basename(os.path.dirname(folder) if os.path.basename(folder) == "config" else folder)
    crew = Spec("crew", name, first.span, settings, first.release)
    crew.partial = True
    return crew
