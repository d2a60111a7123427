"""An agent's tools: local ones, those of MCP servers, and sub-agents."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from ...model import (
    UNSET,
    Agent,
    Constraint,
    Fact,
    Items,
    Reference,
    Span,
    Step,
    Term,
    Tool,
    Value,
    walk,
    written,
)
from ...sources.files import JSON_SUFFIXES, YAML_SUFFIXES, File
from ...sources.nodes import Map, Node
from ..project import Project
from .reader import Reader
from .scope import Scope

_SUFFIXES = YAML_SUFFIXES + JSON_SUFFIXES


class SubAgentFiles:
    """Follows `config` paths. A file is a definition of its own: it inherits nothing."""

    def __init__(self, project: Project, facts: list[Fact], lower: Callable[[File, Node], Term]) -> None:
        self.project = project
        self.facts = facts
        self.lower = lower
        self.calls: list[tuple[Agent, Term, Span]] = []

    def open(self, parent: Agent, path: Value[str], beside: File) -> Term | None:
        if path.value is None or path.span is None:
            return None
        file = self.project.file(os.path.join(beside.folder, path.value))
        if file is None:
            near, remedy = self._near(path.value, beside), "create it, or give its path from this file"
            self.facts.append(
                Reference(owner=parent.title, name=path, kind="file", candidates=near, remedy=remedy)
            )
            return None
        if not file.path.endswith(_SUFFIXES):
            return None
        self.facts += self.project.definition(file)
        if isinstance(file.root, Map):
            self.calls.append((parent, term := self.lower(file, file.root), path.span))
            return term
        if not file.failure():
            demand = f"needs an agent in `{path.value}`, which holds no mapping"
            self.facts.append(Constraint(owner=parent.title, holds=False, at=path.span, demand=demand))
        return None

    def _near(self, path: str, beside: File) -> Items[str]:
        workspace, folder = self.project.workspace, os.path.dirname(path)
        names = workspace.listing(workspace.absolute(os.path.join(beside.folder, folder)))
        paths = (os.path.join(folder, name) for name in sorted(names) if name.endswith(_SUFFIXES))
        # One text that is linted by itself says nothing of the files around it.
        alone = (
            not workspace.disk
            and len(workspace.listing(workspace.base)) == 1
            and beside.folder == workspace.base
        )
        return Items((other for other in paths if other != beside.name), not alone)

    def circles(self) -> Iterator[Fact]:
        """One fact for each circle of files, at the call that closes it."""
        reported: set[Term] = set()
        for parent, called, at in reversed(self.calls):
            if parent not in reported and parent in (reach := set(walk(called))):
                reported |= {
                    caller for caller, _, _ in self.calls if caller in reach and parent in walk(caller)
                }
                yield Constraint(
                    owner=parent.title,
                    holds=False,
                    at=at,
                    demand=f"has the sub-agent `{called.name}`, which leads back to it",
                    fatal=False,
                    consequence="nothing limits how deep the calls go",
                    remedy="remove one sub-agent of the circle",
                )


def gather_tools(
    agent: Agent, values: dict[str, Any], scope: Scope, reader: Reader, files: SubAgentFiles
) -> Items[Tool]:
    """Give an agent all of its tools, and return the local ones."""
    details = {tool.name: tool for tool in values.get("details", ())}
    local = Items(
        (details.get(tool.name, tool) for tool in agent.tools), agent.tools.complete, agent.tools.span
    )
    agent.tools = tools = Items(local, local.complete, local.span)
    online, sub_agents = values.get("online", Items()), values.get("sub_agents", Items())
    tools.complete &= online.complete and sub_agents.complete
    for server, offered in online:
        reader.facts.append(
            Reference(owner=agent.title, name=server, kind="MCP server", candidates=scope.servers)
        )
        tools += [replace(details.get(tool.name, tool), remote=server) for tool in offered]
        tools.complete &= offered.complete
    for name, entry in sub_agents:
        tools.append(_sub_agent(agent, name, entry, scope, reader, files))
    listed = Items((tool.name for tool in tools), tools.complete, tools.span)
    for tool in details.values():
        name = written(tool.name, tool.span)
        reader.facts.append(
            Reference(owner=agent.title, name=name, kind="tool", candidates=listed, fatal=False)
        )
    return local


def _sub_agent(
    parent: Agent, name: Value[Any], entry: dict[str, Any], scope: Scope, reader: Reader, files: SubAgentFiles
) -> Tool:
    span, runs = entry["span"], entry.get("inline")
    if runs and runs.anonymous:
        runs.name = name.value
    if not runs and "config" not in entry:
        remedy = "define the agent under `inline`, or name its file under `config`"
        reader.demand(f"sub-agent `{name.value}`", span, "needs `inline` or `config`", remedy)
    runs = runs or files.open(parent, entry.get("config", UNSET), scope.document.file)
    called = entry.get("tool", UNSET)
    return Tool(
        called.value or f"call_{str(name.value).replace('-agent', '')}",
        called.span or span,
        runs or Step(name=str(name.value), framework="native", span=span, noun="sub-agent", opaque=True),
    )
