"""Tells native definitions from the many other files that have a `type`."""

import re

from ...model.printing.layout import TERMS
from ...sources.files import File
from ...sources.nodes import Map, Node, text_of

_ANY_AGENT = ("systemPrompt", "model")
_OWN_KEYS = {
    "simple": (),
    "react": ("react",),
    "chain": ("chain", "steps"),
    "router": ("router", "routes"),
    "parallel": ("parallel", "agents"),
}
_FILE_NAMES = ("agent-config.yml", "agent-config.yaml")
_TELLING = {*_ANY_AGENT, "framework", "subAgents", *(key for keys in _OWN_KEYS.values() for key in keys)}


def is_definition(file: File, root: Node) -> bool:
    if not isinstance(root, Map):
        return False
    keys, kind = set(root.entries), text_of(root.get("type"))
    if file.name in _FILE_NAMES and "systemPrompt" in keys:
        return True
    return _is_native(keys, kind)


def looks_like_definition(file: File) -> bool:
    """Whether a file that does not parse is named as a definition, or has the top-level keys of one."""
    if re.search(r"^[ \t]*\{[{%]|\{\{-? *\.", file.text, re.MULTILINE):
        return False  # a template is not meant to parse
    if file.name in _FILE_NAMES:
        return True
    entries = re.findall(r"""^([ \t]*)[{,]?["']?(\w+)["']?[ \t]*:[ \t]*["']?(\w*)""", file.text, re.MULTILINE)
    margin = entries[0][0] if entries and file.text.lstrip().startswith(("{", "/")) else ""
    top = {key: value for indent, key, value in entries if indent == margin}
    if "\n" not in file.text.strip() and file.text.lstrip().startswith("{"):
        flat = re.sub(r"[{\[].*", "", file.text.lstrip()[1:])
        top = dict(re.findall(r'"(\w+)"\s*:\s*"?(\w*)', flat))
    return bool(top) and _is_native(set(top), top.get("type"))


def _is_native(keys: set[str], kind: str | None) -> bool:
    if "agentId" in keys:
        # Records of other products have an `agentId` too, among keys of their own.
        return kind in TERMS or bool(keys & _TELLING) or keys <= {"agentId", "type", "name", "description"}
    if kind in _OWN_KEYS:
        return not keys.isdisjoint(_ANY_AGENT + _OWN_KEYS[kind])
    return (kind == "team" and {"agents", "multiagent"} <= keys) or (
        kind == "graph" and {"model", "nodes", "edges"} <= keys
    )


def type_by_keys(root: Map) -> str:
    """The type that a definition has to have, going by its other keys."""
    return next((kind for kind, keys in _OWN_KEYS.items() if any(key in root for key in keys)), "simple")
