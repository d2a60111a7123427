"""The analyses as tools for a model, shared by the MCP server and the LangChain toolkit."""

import os
from collections.abc import Callable
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from ..errors import UsageError
from .inputs import of_path, of_text, turn
from .results import Analysis

ConfigPath = Annotated[str | None, Field(description="A file or a project folder. A folder gives the most.")]
ConfigContent = Annotated[
    str | None,
    Field(
        description="The YAML, JSON or Python text of one file. With `config_path`, it is checked in place "
        "of that file, with the project around it."
    ),
]
Framework = Annotated[str, Field(description="Read only this framework, such as `crewai`.")]


class Tool(NamedTuple):
    name: str
    description: str
    answer: Callable[[Analysis], BaseModel]

    def run(self, folder: str, path: str | None, content: str | None, framework: str) -> BaseModel:
        """Relative paths start at `folder`. Models often send "" for an argument that they leave out."""
        with turn():
            if path:
                return self.answer(
                    of_path(os.path.expanduser(path), folder, framework or "auto", content or None)
                )
            if content:
                return self.answer(of_text(content, folder, framework or "auto"))
            raise UsageError("give `config_path` (a file or a project folder) or `config_content` (a text)")


TOOLS = (
    Tool(
        "lint_agent_config",
        "Find what will crash, loop, race or overspend in an LLM agent definition, without running it. Each "
        "finding has its place and a fix. Use it after every edit to an agent, crew, graph or workflow.",
        Analysis.lint,
    ),
    Tool(
        "estimate_agent_cost",
        "Bound the tokens, latency and dollars of one run of an LLM agent, stage by stage, without running "
        "it. A null figure is unbounded or unknown, never free: see `status` and `reasons`.",
        Analysis.cost,
    ),
    Tool(
        "check_agent_types",
        "Check that what each step of an LLM agent pipeline hands on is what the next step takes.",
        Analysis.types,
    ),
    Tool(
        "check_parallel_safety",
        "Find steps of an LLM agent pipeline that can run at the same time and clash over a key or a file.",
        Analysis.parallel,
    ),
)
FULL = Tool(
    "analyze_agent_config",
    "Check an LLM agent definition without running it: lint findings with fixes, the types between its "
    "steps, its worst-case cost, and conflicts between parallel steps.",
    Analysis.full,
)
