"""The MCP server."""

import os
from collections.abc import Callable
from typing import get_type_hints

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel

from ..errors import UsageError
from ..version import __version__
from .tools import TOOLS, ConfigContent, ConfigPath, Framework, Tool

_INSTRUCTIONS = (
    "Static checks for LLM agent definitions in YAML, JSON or Python (CrewAI, LangChain, LangGraph, AutoGen, "
    "Dify, OpenAI Agents, ADK). Nothing is run or changed, and no model is called."
)


def create_server() -> MCPServer:
    server = MCPServer("lambdagent", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")
    harmless = ToolAnnotations(
        read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
    )
    for tool in TOOLS:
        server.add_tool(_handler(tool), tool.name, description=tool.description, annotations=harmless)
    return server


def _handler(tool: Tool) -> Callable[..., BaseModel]:
    def handle(
        config_path: ConfigPath = None, config_content: ConfigContent = None, framework: Framework = "auto"
    ) -> BaseModel:
        try:
            return tool.run(os.getcwd(), config_path, config_content, framework)
        except UsageError as error:
            raise ToolError(str(error)) from None

    handle.__name__ = tool.name
    handle.__annotations__["return"] = get_type_hints(tool.answer)["return"]  # the SDK's output schema
    return handle
