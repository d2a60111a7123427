"""Agent config files."""

import os
import re
from collections.abc import Iterable

from lambdagent_lint.extractors import Fields, File, Map, Node, Project, Scalar, Seq, text_of, value_of
from lambdagent_lint.extractors.code import Call, Class, External, name_in
from lambdagent_lint.model import Fact, Items, Reference, Span

from . import catalog
from .catalog import DISTRIBUTION, PACKAGE
from .checks import broken
from .specs import Spec, Specs

ROOT_FILE = "root_agent.yaml"
_AT_LOAD = "ADK raises when it loads the file"
_NAMES = re.compile(r"^[ \t]*(?:(?:async )?def |class )?(\w+)(?= *[(:=])", re.M)
_MOST_DEPTH = 40


def is_config(file: File) -> bool:
    if file.name == ROOT_FILE or file.mentions("adk/agents/config_schemas"):
        return True
    if (
        not file.name.endswith((".yaml", ".yml"))
        or file.failure()
        or "name" not in (given := Fields(file.root))
    ):
        return False
    kind = text_of(given.node("agent_class")) or ""
    refers = any("config_path" in Fields(node) for node, _ in given.items("sub_agents"))
    return refers or kind.startswith(PACKAGE) or (kind in catalog.FILE_KEYS and kind != "Workflow")


class Documents:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.specs = Specs(project, self._loaded_by)
        self.files: dict[File, Spec | None] = {}
        self._open: list[File] = []

    def load(self, file: File) -> Spec | None:
        if file not in self.files and len(self._open) < _MOST_DEPTH:
            self._open.append(file)
            readable = not file.failure() and isinstance(file.root, Map)
            self.files[file] = self.inline(Fields(file.root)) if readable else None
            self._open.pop()
        return self.files.get(file)

    def _loaded_by(self, call: Call) -> Spec | None:
        """The agent of `from_config(path)`, which takes the path from the working directory."""
        given = call.argument(0, "config_path")
        path = text_of(given) or getattr(given, "path", "")
        folders = (os.path.dirname(call.span.path), self._project.root)
        found = (
            self._project.file(os.path.normpath(os.path.join(folder, path))) for folder in folders if path
        )
        return self.load(file) if (file := next(filter(None, found), None)) else None

    def inline(self, given: Fields) -> Spec:
        path = text_of(given.node("agent_class")) or "LlmAgent"
        is_own = "." in path and not path.startswith(PACKAGE)
        kind = "BaseAgent" if is_own else path.rpartition(".")[2]
        name_span = given.key_span("name")
        settings = Map(given.map.span)
        settings.update(given.map)
        release = self._project.release(name_span.path, DISTRIBUTION)
        spec = Spec(
            kind if kind in catalog.FILE_CLASSES else "BaseAgent", Fields(settings, span=name_span), release
        )
        given.owner = spec.title
        if is_own:
            self.code(spec, given.node("agent_class"))
        elif "agent_class" in given and "." not in path:
            spec.facts.append(reference(spec, given.node("agent_class"), "agent class", catalog.FILE_CLASSES))
        if known := catalog.FILE_KEYS.get(spec.kind):
            fatal = spec.kind != "Workflow"
            spec.facts.append(
                given.keys(known, catalog.HINTS, fatal=fatal, consequence=_AT_LOAD if fatal else "")
            )
            spec.facts += given.kinds(
                dict.fromkeys(("sub_agents", "tools", "edges"), list), consequence=_AT_LOAD
            )
        for key, entry in given.map.entries.items():
            if known and key not in known:
                del settings.entries[key]
            elif converted := self._setting(spec, str(key), entry.value):
                settings.entries.pop(key)
                settings.put(Scalar(converted[0], entry.key.span), converted[1], entry.site)
        self.specs.adopt(spec)
        return spec

    def _setting(self, spec: Spec, key: str, value: Node) -> tuple[str, Node] | None:
        """A setting that refers to code or to files, as Python would spell it."""
        if key in ("model_code", "input_schema", "output_schema", "func_code"):
            return key.removesuffix("_code"), self.code(spec, Fields(value).map.get("name") or value)
        if not isinstance(value, Seq):
            return None
        if key == "edges":
            return key, _Edges(self, spec).read(value)
        if key not in ("sub_agents", "tools") and not key.endswith("_callbacks"):
            return None
        items = Seq((), value.span, value.complete)
        for item, site in value.located():
            if isinstance(item, Scalar):
                form = "config_path" if key == "sub_agents" else "name"
                demand = f"needs mappings in `{key}`, not a bare `{item.value}`"
                _refuse(spec, site, demand, f"write `- {form}: {item.value}`")
                items.add(Node(site))
            elif key == "sub_agents":
                items.add(self.referred(spec, Fields(item, "a sub-agent")), site)
            else:
                given = Fields(item, "a tool")
                items.add(
                    self._tool(spec, given) if key == "tools" else self.code(spec, given.node("name")), site
                )
        return key.replace("_callbacks", "_callback"), items

    def referred(self, spec: Spec, given: Fields) -> Node:
        if "code" in given or "config_path" in given:
            spec.facts.append(given.keys(("config_path", "code"), fatal=True, consequence=_AT_LOAD))
        elif given.complete:
            demand = "needs `config_path` or `code` for each sub-agent"
            _refuse(spec, given.span, demand, "move it to a file of its own")
        return (
            self.code(spec, given.node("code"))
            if "code" in given
            else self.included(spec, given.node("config_path"))
        )

    def included(self, spec: Spec, node: Node | None) -> Node:
        if not node or not (relative := text_of(node)):
            return Node(spec.span)
        folder = os.path.dirname(node.span.path)
        path = os.path.normpath(os.path.join(folder, relative))
        file = self._project.file(path)
        outside = os.path.isabs(relative) or not path.startswith(os.path.join(folder, ""))
        if outside and not spec.release.may_precede("2.6"):
            _refuse(spec, node.span, "includes a file outside its own folder", "move it under this folder")
        elif file is None:
            inner = os.path.dirname(relative)
            names = self._project.workspace.listing(os.path.dirname(path))
            files = [os.path.join(inner, name) for name in names if name.endswith((".yaml", ".yml"))]
            spec.facts.append(reference(spec, node, "file", files))
        elif file in self._open:
            demand = f"includes `{relative}`, which includes it in turn"
            _refuse(spec, node.span, demand, "remove the cycle")
        return (file and file not in self._open and self.load(file)) or Node(node.span)

    def _tool(self, spec: Spec, given: Fields) -> Node:
        spec.facts.append(given.keys(("name", "args"), fatal=True, consequence=_AT_LOAD))
        node, arguments = given.node("name"), given.section("args")
        name = text_of(node) or ""
        if node and name and "." not in name:
            spec.facts.append(reference(spec, node, "built-in tool", catalog.FILE_TOOLS))
            node = (
                External(f"{PACKAGE}.tools.{name}", node.span)
                if name in catalog.FILE_TOOLS
                else Node(node.span)
            )
        else:
            node = self.code(spec, node)
        kind = name_in(node, PACKAGE) if isinstance(node, External) else ""
        if not kind[:1].isupper():
            # With arguments, a function is a factory, and a class makes its own instance.
            return Node(node.span) if "args" in given or isinstance(node, Class) else node
        settings = Map(given.span)
        settings.update(arguments.map)
        if entry := settings.entries.get("agent"):
            settings.put(entry.key, self.referred(spec, Fields(entry.value, "an agent")))
        if entry := settings.entries.get("func"):
            settings.put(entry.key, self.code(spec, entry.value))
        return Spec(kind, Fields(settings), spec.release)

    def code(self, spec: Spec, node: Node | None) -> Node:
        """What a dotted path names. It is missing only if its package is the project's."""
        if not node or "." not in (dotted := text_of(node) or ""):
            return Node(node.span if node else spec.span)
        folder = os.path.dirname(node.span.path)
        dotted = os.path.basename(folder) + dotted if dotted.startswith(".") else dotted
        if dotted.startswith(f"{PACKAGE}."):
            return External(dotted, node.span)
        module, _, name = dotted.rpartition(".")
        top, *inner = module.split(".")
        while os.path.basename(folder) not in (top, ""):
            folder = os.path.dirname(folder)
        stem = os.path.join(folder, *inner)
        is_ours = os.path.basename(folder) == top
        file = self._project.file(f"{stem}.py") or self._project.file(os.path.join(stem, "__init__.py"))
        python = self._project.python
        found = python.resolve(file if is_ours and file else module, name, os.path.dirname(node.span.path))
        is_plain = not file or not (
            file.failure() or file.mentions("import *") or file.mentions("__getattr__")
        )
        if (
            found is None
            and is_ours
            and is_plain
            and not (file and file.mentions(re.compile(rf"\b{re.escape(name)}\b")))
        ):
            prefix = (text_of(node) or "").removesuffix(name)
            names = [prefix + each for each in _NAMES.findall(file.text if file else "")]
            spec.facts.append(reference(spec, node, "Python object", names))
        return found or Node(node.span)


def reference(spec: Spec, node: Node | None, kind: str, known: Iterable[str]) -> Fact:
    name = value_of(node, str)
    return Reference(owner=spec.title, name=name, kind=kind, candidates=Items(known), consequence=_AT_LOAD)


def _refuse(spec: Spec, at: Span, demand: str, remedy: str) -> None:
    spec.facts.append(broken(spec.title, at, demand, remedy, consequence=_AT_LOAD))


class _Edges:
    """A workflow's edges. A node is named by its file, its code path, or its name in an earlier edge."""

    def __init__(self, documents: Documents, spec: Spec) -> None:
        self._documents, self._spec = documents, spec
        self._known: dict[str, Node] = {}
        self._all_known = True

    def read(self, edges: Seq) -> Seq:
        return Seq(map(self._edge, edges.items), edges.span, edges.complete)

    def _edge(self, item: Node) -> Node:
        if not isinstance(item, Map) or "from_node" not in item:
            return self._element(item) if isinstance(item, Seq) else Node(item.span)
        settings = Map(item.span)
        for name, (key, value, site) in item.entries.items():
            settings.put(key, value if name == "route" else self._node(value), site)
        return Spec("Edge", Fields(settings), self._spec.release)

    def _element(self, item: Node) -> Node:
        if isinstance(item, Seq):
            chain = Seq((), item.span, item.complete, "tuple")
            for inner, site in item.located():
                chain.add(self._element(inner), site)
            return chain
        if not isinstance(item, Map) or _defines_a_node(item):
            return self._node(item)
        routes = Map(item.span, item.complete)
        for key, value, site in item.entries.values():
            routes.put(key, self._element(value), site)
        return routes

    def _node(self, item: Node) -> Node:
        documents, spec, given = self._documents, self._spec, Fields(item, "a node")
        text = text_of(item) or text_of(given.map.get("name") or given.map.get("config_path")) or ""
        if text == "START":
            return item
        if text in self._known:
            return self._known[text]
        node: Node = Node(item.span)
        if "config_path" in given or ("code" in given and "agent_class" not in given):
            node = documents.referred(spec, given)
        elif isinstance(item, Map):
            node = documents.inline(given)
        elif text.endswith((".yaml", ".yml")):
            node = documents.included(spec, item)
        elif "." in text:
            node = documents.code(spec, item)
        elif self._all_known:
            spec.facts.append(reference(spec, item, "node", list(self._known)))
        made = documents.specs.of(node)
        name = made.given_name if made else getattr(node, "name", None)
        self._all_known &= bool(name)
        self._known |= dict.fromkeys(filter(None, (text, name)), node)
        return node


def _defines_a_node(item: Map) -> bool:
    if any(key in item for key in ("agent_class", "config_path", "func_code")) or [*item.entries] == ["code"]:
        return True
    known = (*catalog.KEYS["LlmAgent"], *catalog.FILE_KEYS["LlmAgent"])
    return "name" in item and all(key in known for key in item.entries)
