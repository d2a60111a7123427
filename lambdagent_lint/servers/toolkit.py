"""The analyses as LangChain tools and as a LangGraph node."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

try:
    from langchain_core.tools import BaseTool, BaseToolkit, StructuredTool, ToolException
except ModuleNotFoundError as error:
    raise ImportError('the toolkit needs an extra: pip install "lambdagent-lint[langchain]"') from error
from pydantic import Field

from ..errors import UsageError
from .tools import FULL, TOOLS, ConfigContent, ConfigPath, Framework, Tool

__all__ = ["LambdagentToolkit"]

_READ_ONLY = {"provider": "lambdagent", "grade_w": 1, "effects_ceiling": 0}  # a narrow read, and no effects


class LambdagentToolkit(BaseToolkit):
    """Paths start at `root` and have to be inside it. Its configuration applies to a text with no path."""

    root: Path = Field(default_factory=Path.cwd)

    def get_tools(self) -> list[BaseTool]:
        """The four analyses, as the MCP server offers them."""
        return [self._wrapped(tool) for tool in TOOLS]

    def as_delegate(self, name: str = FULL.name, description: str = FULL.description) -> BaseTool:
        """One tool that gives all four results."""
        return self._wrapped(FULL._replace(name=name, description=description))

    def as_node(
        self,
        *,
        path_key: str = "config_path",
        content_key: str = "config_content",
        result_key: str = "lambdagent_result",
    ) -> Callable[[Any], dict[str, Any]]:
        """A node that writes all four results to `result_key`, or `{"error": cause}` for bad input."""

        def analyze_agent_config(state: Any) -> dict[str, Any]:
            values = state if isinstance(state, Mapping) else vars(state)
            path = values.get(path_key)
            try:
                if not path and not values.get(content_key):
                    raise UsageError(f"the state has no value under `{path_key}` or `{content_key}`")
                return {result_key: self._run(FULL, path and os.fspath(path), values.get(content_key))}
            except UsageError as error:
                return {result_key: {"error": str(error)}}

        return analyze_agent_config

    def _wrapped(self, tool: Tool) -> BaseTool:
        def call(
            config_path: ConfigPath = None,
            config_content: ConfigContent = None,
            framework: Framework = "auto",
        ) -> dict[str, Any]:
            try:
                return self._run(tool, config_path, config_content, framework)
            except UsageError as error:
                raise ToolException(str(error)) from None

        return StructuredTool.from_function(
            call,
            name=tool.name,
            description=tool.description,
            metadata=dict(_READ_ONLY),
            handle_tool_error=True,
        )

    def _run(
        self, tool: Tool, path: str | None, content: str | None, framework: str = "auto"
    ) -> dict[str, Any]:
        root = self.root.resolve()
        if path and (
            "\0" in path or not Path(os.path.realpath(root / os.path.expanduser(path))).is_relative_to(root)
        ):
            raise UsageError("`config_path` has to be inside the toolkit's root folder")
        return tool.run(str(root), path, content, framework).model_dump(mode="json")
