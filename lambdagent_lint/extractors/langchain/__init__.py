"""LangChain: agents, executors, chains and saved files. Other frameworks ask here about its values."""

from typing import TYPE_CHECKING

from ...model import NOWHERE, Access, Items, Model, Span, Term, Tool, Value
from ...sources.nodes import Node
from ..code import Function
from . import lackpy
from .agents import agent_under, made_agent
from .flow import unknown_flow
from .lowering import LangChainLowering, reader_of
from .models import bound_list, is_model, read_model
from .names import place_of
from .tools import read_tools, tool_facts

if TYPE_CHECKING:
    from ..project import Project

__all__ = [
    "LangChainLowering",
    "bound_tools",
    "is_model",
    "model_of",
    "node_keys",
    "runnable_of",
    "tool_facts",
    "tools_of",
]


def model_of(project: "Project", node: Node | None) -> Model:
    """The model that a value is or names. Its name is unknown where that cannot be told."""
    return read_model(reader_of(project), node, node.span if node else NOWHERE)


def tools_of(project: "Project", node: Node | None, site: Span | None = None) -> Items[Tool]:
    """The tools of a list, a toolkit or a `ToolNode`."""
    return read_tools(reader_of(project), node, site)


def bound_tools(project: "Project", node: Node) -> Items[Tool] | None:
    """The tools of `model.bind_tools(...)`; None if none are bound."""
    bound = bound_list(node)
    return tools_of(project, *bound) if bound else None


def runnable_of(project: "Project", node: Node, limit: Value[int] | None = None) -> Term | None:
    """A Runnable as the node of a graph, whose written recursion `limit` wins over an agent's own."""
    reader = reader_of(project)
    if limit and (run := made_agent(node)):
        return agent_under(reader, run.made, limit)
    piece = None if isinstance(node, Function) else reader.piece(node)
    if piece:
        piece.feed(unknown_flow(node.span), place_of(node))
    return piece.term if piece else lackpy.node_of(node)


def node_keys(project: "Project", node: Node) -> tuple[Items[Access], Items[Access]] | None:
    """The state keys that a Runnable reads and writes as the node of a graph, where they are known."""
    if run := made_agent(node):
        plain = not {"state_schema", "middleware", "response_format"} & set(run.made.kwargs.entries)
        span = place_of(run.made)
        return Items([Access("messages", span, optional=True)], plain), Items(
            [Access("messages", span)], plain
        )
    step = lackpy.node_of(node)
    return (step.reads, step.writes) if step else None
