"""A configuration as plain data, with the place where each part of it is written."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ..analysis.credentials import mask
from ..errors import ConfigError
from ..model import Span
from ..sources.files import File
from ..sources.nodes import Map, Node, Seq, plain
from ..sources.text import Source, SourceError
from ..sources.workspace import Workspace
from ..suggest import listing, near_match

KeyPath = Sequence[str | int]
_TOML_TABLE = re.compile(r"^[ \t]*\[*[ \t]*tool\.lambdagent(?![\w-])", re.MULTILINE)


@dataclass(frozen=True)
class Document:
    name: str  # how a message names it
    data: Any
    folder: str  # what its paths are relative to
    locate: Callable[[KeyPath], Span] | None = None

    def error(self, at: KeyPath, message: str) -> ConfigError:
        span = self.locate(at) if self.locate else None
        place = f"{self.name}:{span.line}:{span.column}" if span else self.name
        return ConfigError(mask(f"{place}: {message}"))


def advice(word: object, known: Iterable[str], otherwise: str = "") -> str:
    """The near match, else `otherwise`, else all that is known."""
    names = list(known)
    near = near_match(str(word), names)
    return f"did you mean `{near}`?" if near else otherwise or f"use {listing(names, 'or', 12)}"


def config_error(workspace: Workspace, error: SourceError) -> ConfigError:
    path, line, column, *_ = error.span
    return ConfigError(mask(f"{workspace.relative(path)}:{line}:{column}: {error.reason}"))


def has_table(pyproject: File) -> bool:
    return pyproject.mentions(_TOML_TABLE)


def read_document(workspace: Workspace, file: File) -> Document:
    try:
        if file.source is None:
            raise file.error or SourceError("refusal", "it cannot be read", Span(file.path))
        data, locate = _read_toml(file.source) if file.name.endswith(".toml") else _read_tree(file)
    except SourceError as error:
        raise config_error(workspace, error) from None
    return Document(workspace.relative(file.path), data, file.folder, locate)


def _read_tree(file: File) -> tuple[Any, Callable[[KeyPath], Span]]:
    if file.is_code:
        raise SourceError("refusal", "a configuration is YAML, JSON or TOML", Span(file.path))
    if failure := file.failure():
        raise failure
    documents = [root for root in file.roots if plain(root) is not None]
    if len(documents) > 1:
        raise SourceError("syntax", "a configuration is one YAML document", documents[1].span)
    root = documents[0] if documents else Map(Span(file.path))
    _refuse_lost_values(root)

    def locate(at: KeyPath) -> Span:
        node, span = root, root.span
        for step in at:
            if isinstance(node, Map) and step in node:
                span, node = node.entries[step].key.span, node.entries[step].value
            elif isinstance(node, Seq) and isinstance(step, int):
                node = node.items[step]
                span = node.span
        return span

    return plain(root), locate


def _refuse_lost_values(node: Node) -> None:
    if isinstance(node, Map):
        for first, again in node.repeated:
            raise SourceError(
                "syntax", f"`{again.value}` is already set on line {first.span.line}", again.span
            )
        for entry in node.entries.values():
            _refuse_lost_values(entry.value)
    elif isinstance(node, Seq):
        for item in node.items:
            _refuse_lost_values(item)
    elif type(node) is Node:
        raise SourceError("syntax", "this value cannot be read; quote it if it starts with `!`", node.span)


def _read_toml(source: Source) -> tuple[Any, Callable[[KeyPath], Span]]:
    import tomllib

    try:
        tools = tomllib.loads(source.text).get("tool")
    except (ValueError, RecursionError) as error:
        place = re.search(r"line (\d+), column (\d+)", str(error))
        span = Span(source.path, int(place[1]), int(place[2])) if place else Span(source.path)
        raise SourceError("syntax", str(error), span) from None
    if not isinstance(tools, dict) or "lambdagent" not in tools:
        raise SourceError("syntax", "there is no [tool.lambdagent] table", Span(source.path))

    def locate(at: KeyPath) -> Span:
        """tomllib keeps no positions, so each key is looked for after the one before it."""
        offset = table.start() if (table := _TOML_TABLE.search(source.text)) else 0
        for step in at:
            key = re.compile(rf"(?<![\w-]){re.escape(str(step))}(?=[\"']?[ \t]*[=.\]])")
            if isinstance(step, str) and (found := key.search(source.text, offset)):
                offset = found.start()
        return source.span(offset, offset)

    return tools["lambdagent"], locate
