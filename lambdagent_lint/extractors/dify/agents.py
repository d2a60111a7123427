"""What agent and retrieval nodes have in common with the apps of the same kind."""

from ...model import UNSET, Agent, Bound, Exit, Items, Step, Term, Tool, written
from ..fields import Fields
from . import known
from .reading import entries, is_on, model_of, text


def enabled_tools(fields: Fields, key: str) -> Items[Tool]:
    listed = fields.items(key)
    return Items((_tool(t) for t in entries(fields, key) if is_on(t)), listed.complete, listed.span)


def _tool(entry: Fields) -> Tool:
    kinds = (text(entry, "provider_type"), text(entry, "type"))
    server = text(entry, "provider_name") or text(entry, "provider_id")
    span = entry.site("tool_name")
    tool = Tool(text(entry, "tool_name"), span, remote=written(server, span) if "mcp" in kinds else UNSET)
    if "workflow" in kinds:  # another app runs
        tool.runs = Step(name=tool.name, framework=known.FRAMEWORK, span=span, noun="workflow", opaque=True)
    return tool


def loop_with(agent: Agent, tools: Items[Tool], *bounds: Bound) -> None:
    """Make a tool loop of an agent. Dify ends it when the model answers without a tool call."""
    agent.loops, agent.tools, agent.bounds = True, tools, list(bounds)
    agent.exits = Items([Exit("framework")])


def retrieval_calls(search: Fields, router: Fields | None, name: str) -> list[Term]:
    """The model calls of one search: `router` picks a dataset, and another model may write a filter."""
    configs = {"dataset choice": router} if router else {}
    if text(search, "metadata_filtering_mode") == "automatic":
        configs["metadata filter"] = search.section("metadata_model_config")
    return [
        Agent(name=name, framework=known.FRAMEWORK, span=c.span, noun=f"the {job} of", model=model_of(c))
        for job, c in configs.items()
    ]
