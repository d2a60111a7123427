"""`langgraph.json`, which names the graphs that LangGraph's server runs."""

import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from ...model import Constraint, Fact, Items, Reference, written
from ...sources.files import File
from ...sources.nodes import Map, Node, Scalar, Seq, text_of
from ..fields import Fields

if TYPE_CHECKING:
    from ..project import Project

MANIFEST_KEYS = (
    *("$schema", "graphs", "dependencies", "source", "env", "python_version", "node_version", "api_version"),
    *("base_image", "image_distro", "pip_config_file", "pip_installer", "dockerfile_lines", "store", "auth"),
    *("encryption", "priority", "http", "webhooks", "checkpointer", "ui", "ui_config", "keep_pkg_tools"),
    "_INTERNAL_docker_tag",
)
_SCRIPTS = (".js", ".mjs", ".cjs", ".ts", ".mts", ".cts")
_REFUSED = "the LangGraph CLI refuses the file"


def is_manifest(file: File) -> bool:
    """Other files have the name too, such as data about the framework."""
    root = file.root
    is_other = isinstance(root, Map) and root.entries and root.entries.keys().isdisjoint(MANIFEST_KEYS)
    return file.name == "langgraph.json" and not is_other and not isinstance(root, Seq)


class Manifest:
    def __init__(self, project: "Project", file: File) -> None:
        self._project, self._file = project, file
        self._fields = Fields(file.root, "`langgraph.json`")
        self.served: list[Node] = []  # the values that it names
        self.facts = [*project.definition(file), *self._read()]

    def _read(self) -> Iterator[Fact]:
        fields = self._fields
        if not isinstance(self._file.root, Map):
            return
        yield fields.keys(MANIFEST_KEYS)
        yield from fields.kinds({"graphs": dict, "dependencies": list}, consequence=_REFUSED)
        graphs = fields.section("graphs")
        yield fields.demand(
            bool(graphs.map.entries) or not graphs.complete,
            "graphs",
            "needs at least one entry in `graphs`",
            consequence=_REFUSED,
            remedy='add one: `"agent": "./agent.py:graph"`',
        )
        targets = [
            e.value.get("path") if isinstance(e.value, Map) else e.value for e in graphs.map.entries.values()
        ]
        texts = [target for target in targets if isinstance(target, Scalar) and text_of(target)]
        has_python = any(not target.value.partition(":")[0].endswith(_SCRIPTS) for target in texts)
        if has_python and text_of(fields.section("source").node("kind")) != "uv":
            yield fields.demand(
                not fields.items("dependencies").proven_empty,
                "dependencies",
                "needs `dependencies`",
                consequence=_REFUSED,
                remedy='add `"dependencies": ["."]`',
            )
        for target in texts:
            yield from self._follow(target)

    def _follow(self, target: Scalar) -> Iterator[Fact]:
        module, _, attribute = target.value.rpartition(":")
        owner, workspace = self._fields.owner, self._project.workspace
        if not module or not attribute:
            if not target.value.endswith(_SCRIPTS):
                remedy = "write it as `./file.py:variable`"
                demand = f"needs a module and a variable, not `{target.value}`"
                yield Constraint(
                    owner=owner,
                    holds=False,
                    at=target.span,
                    demand=demand,
                    consequence=_REFUSED,
                    remedy=remedy,
                )
            return
        if "/" not in module and "\\" not in module:
            found = self._project.python.resolve(module, attribute, self._file.folder)
            self.served += [found] if found else []
            return
        path = os.path.normpath(os.path.join(self._file.folder, module.replace("\\", "/")))
        folder = os.path.dirname(path)
        if not (file := workspace.file(path)):
            # A text that is linted alone has no files beside it.
            visible = workspace.disk or len(workspace.listing(self._file.folder)) > 1
            beside = (name for name in workspace.listing(folder) if name.endswith((".py", *_SCRIPTS)))
            names = [module.removesuffix(os.path.basename(path)) + name for name in beside]
            candidates = Items(names, visible and not os.path.isabs(module) and not workspace.is_folder(path))
            yield Reference(
                owner=owner,
                name=written(module, target.span),
                kind="file",
                candidates=candidates,
                consequence="the server cannot load the graph",
                remedy="correct the path, which is relative to `langgraph.json`",
            )
        elif file.name.endswith(".py") and file.syntax:
            if found := self._project.python.resolve(file, attribute):
                self.served.append(found)
            elif not re.search(
                rf"globals\(\)|__getattr__|^[^#\n]*\b{re.escape(attribute)} *[=,]", file.text, re.M
            ):
                names = re.findall(r"^(\w+) *(?::[^=\n]+)?= *.*(?:compile|_agent)\(", file.text, re.M)
                yield Reference(
                    owner=owner,
                    name=written(attribute, target.span),
                    kind=f"variable in `{module}`",
                    candidates=Items(names),
                    consequence="the server cannot load the graph",
                    remedy="name the variable that holds the compiled graph",
                )
