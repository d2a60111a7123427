"""lackpy's LangChain toolkit: the tools of a profile, with the grades that lackpy gives them."""

import os
from dataclasses import dataclass, field
from typing import Any

from ...model import Access, Items, Reference, Span, Step, Tool, Value, default, unknown, written
from ...sources.nodes import Map, Node, Seq, text_of
from ...sources.versions import read_toml
from ...sources.workspace import ancestors
from ..code import Call, arguments_of
from ..fields import Fields, value_of
from .names import called, class_of, place_of
from .reader import Reader, step_for

_BUILT_IN = {"read_file": (1, 1), "find_files": (1, 1), "write_file": (3, 3), "edit_file": (3, 3)}
_LITERATE = {"search_content": (1, 1), "run_tests": (2, 3), "apply_diff": (3, 3), "run_command": (3, 3)}
_UNGRADED = 3


@dataclass
class _Workspace:
    """A `.lackpy` folder; with no `folder`, none was found."""

    folder: str = ""
    config: dict[str, Any] = field(default_factory=dict)

    def table(self, *keys: str) -> dict[str, Any]:
        data: Any = self.config
        for key in keys:
            data = data.get(key) if isinstance(data, dict) else None
        return data if isinstance(data, dict) else {}

    @property
    def grades(self) -> dict[str, tuple[int, int]]:
        lists = (self.config.get(key) for key in ("tools", "virtual_tools"))
        declared = [tool for one in lists if isinstance(one, list) for tool in one if isinstance(tool, dict)]
        own = {str(t.get("name")): (_grade(t, "grade_w"), _grade(t, "effects_ceiling")) for t in declared}
        return _BUILT_IN | _LITERATE | own


def _grade(tool: dict[str, Any], key: str) -> int:
    return grade if isinstance(grade := tool.get(key), int) else _UNGRADED


def is_toolkit(node: Node | None) -> bool:
    return class_of(node) == "LackpyToolkit"


def tools_of(reader: Reader, kit: Call, site: Span) -> Items[Tool]:
    given = arguments_of(kit, ("workspace" if "." in called(kit) else "service", "profile"))
    workspace = _workspace(reader, kit, given)
    entries = _entries(reader, workspace, given.node("kit" if "kit" in given else "profile"), kit)
    grades, tools = workspace.grades, Items[Tool](complete=entries.complete, span=site)
    # Code can register more tools on a service that it makes itself.
    closed = (
        bool(workspace.config) and "." in called(kit) and not {"mcp", "mcp_servers"} & set(workspace.config)
    )
    for alias, name in entries:
        tool = Tool(alias, site, grade_w=unknown(site), effects_ceiling=unknown(site))
        if found := grades.get(str(name.value)):
            tool.grade_w, tool.effects_ceiling = (default(grade, "lackpy") for grade in found)
        tools.append(tool)
        reader.facts.append(
            Reference(
                owner="the lackpy profile",
                name=name,
                kind="tool",
                candidates=Items(grades, closed),
                consequence="lackpy raises KeyError",
            )
        )
    return tools


def delegate_of(reader: Reader, call: Call) -> Tool:
    """One tool that writes a program with a model, and may use the whole profile in it."""
    assert isinstance(call.receiver, Call)
    span = place_of(call)
    name = arguments_of(call, ("name",)).value("name", str, default("lackpy_delegate"))
    tools = tools_of(reader, call.receiver, span)
    tool = Tool(name.value or "<delegate>", span, runs=step_for(call, "tool", implicit=True, opaque=True))
    tool.grade_w = _highest([t.grade_w for t in tools], tools.complete, span)
    tool.effects_ceiling = _highest([t.effects_ceiling for t in tools], tools.complete, span)
    return tool


def _highest(grades: list[Value[int]], complete: bool, span: Span) -> Value[int]:
    """Where some are not known, the highest known one is still a grade that it reaches."""
    known = [grade.value for grade in grades if grade.value is not None]
    if not known and (grades or not complete):
        return unknown(span)
    return default(max(known, default=0), "the highest in its lackpy profile")


def node_of(node: Node) -> Step | None:
    """`as_node()`, which reads one key of a graph's state and writes another."""
    if not isinstance(node, Call) or node.method != "as_node" or not is_toolkit(node.receiver):
        return None
    given = arguments_of(node, ("intent_key", "result_key"))

    def access(key: str, fallback: str, **meaning: Any) -> Items[Access]:
        name = given.value(key, str, default(fallback)).value
        return Items([Access(name, given.site(key), **meaning)] if name else [], name is not None)

    reads, writes = access("intent_key", "intent", required=True), access("result_key", "lackpy_result")
    return step_for(node, "node", opaque=True, reads=reads, writes=writes)


def _workspace(reader: Reader, kit: Call, given: Fields) -> _Workspace:
    """The `.lackpy` folder that the toolkit names, seen from the nearest folder that has one."""
    service = given.node("service") if "service" in given else None
    place = (
        service.argument(0, "workspace") if isinstance(service, Call) else service or given.node("workspace")
    )
    path = "." if place is None else text_of(place) or getattr(place, "path", None)
    if isinstance(place, Call) and place.name in ("pathlib.Path.cwd", "os.getcwd"):
        path = "."
    files = reader.project.workspace
    for start in ancestors(os.path.dirname(kit.span.path)) if path else ():
        if files.is_folder(folder := os.path.normpath(os.path.join(start, str(path), ".lackpy"))):
            return _Workspace(folder, read_toml(files.file(os.path.join(folder, "config.toml"))))
        if start == reader.project.root:
            break
    return _Workspace()


def _entries(
    reader: Reader, workspace: _Workspace, profile: Node | None, kit: Call
) -> Items[tuple[str, Value[str]]]:
    """A profile's tools, each as its alias and its name."""
    pairs: list[tuple[str | None, Node | None]]
    if isinstance(profile, Seq):
        pairs = [(text_of(item), item) for item in profile.items]
    elif isinstance(profile, Map):
        values = ((str(alias), entry.value) for alias, entry in profile.entries.items())
        pairs = [(alias, value.get("tool") if isinstance(value, Map) else value) for alias, value in values]
    else:
        name = text_of(profile) if profile else str(workspace.table("profile").get("default", "debug"))
        at = profile.span if profile else place_of(kit)
        return _named(reader, workspace, name, at) if name else Items(complete=False)
    read = [(alias, value_of(tool, str)) for alias, tool in pairs if alias and text_of(tool)]
    return Items(read, profile.complete and len(read) == len(pairs))


def _named(reader: Reader, workspace: _Workspace, name: str, at: Span) -> Items[tuple[str, Value[str]]]:
    if name == "none" or not workspace.folder:
        return Items(complete=name == "none")
    files, kits = reader.project.workspace, os.path.join(workspace.folder, "kits")
    if name in workspace.table("profiles"):
        table = workspace.table("profiles", name)
        listed, extra = table.get("tools"), table.get("extra_tools")
        if not isinstance(listed, list):
            return Items(complete=False)
        names = [*listed, *(extra if isinstance(extra, list) else ())]
    elif file := files.file(f"{kits}/{name}.profile") or files.file(f"{kits}/{name}.kit"):
        body = file.text.split("---", 2)[-1] if file.text.startswith("---") else file.text
        names = [word for line in body.splitlines() if (word := line.partition("#")[0].strip())]
    else:
        offered = [*workspace.table("profiles"), *(os.path.splitext(kit)[0] for kit in files.listing(kits))]
        broken = files.is_file(f"{workspace.folder}/config.toml") and not workspace.config
        reader.facts.append(
            Reference(
                owner="the lackpy toolkit",
                name=written(name, at),
                kind="profile",
                candidates=Items(offered, not broken),
                consequence="lackpy raises FileNotFoundError",
            )
        )
        return Items(complete=False)
    return Items((str(tool), written(str(tool), at)) for tool in names)
