"""The built-in extractors, as a plugin."""

from ..hooks import hookimpl
from .api import Extractor

_HERE = "lambdagent_lint.extractors"


@hookimpl
def lambdagent_extractors() -> list[Extractor]:
    return [
        Extractor(
            "dify",
            f"{_HERE}.dify:DifyLowering",
            markers=("workflow:", "model_config:", '"workflow"', '"model_config"'),
        ),
        Extractor(
            "native",
            f"{_HERE}.native:NativeLowering",
            markers=("agentId", "systemPrompt", "simple", "react", "chain", "router", "parallel", "graph"),
            file_names=("agent-config.yml", "agent-config.yaml"),
        ),
        Extractor(
            "crewai",
            f"{_HERE}.crewai:CrewAILowering",
            modules=("crewai", "crewai_tools"),
            distributions=("crewai",),
            markers=("backstory", "expected_output", "crewai.flow/", "goal:"),
            file_names=("agents.yaml", "agents.yml", "tasks.yaml", "tasks.yml", "crew.json", "crew.jsonc"),
        ),
        Extractor(
            "langgraph",
            f"{_HERE}.langgraph:LangGraphLowering",
            modules=("langgraph",),
            distributions=("langgraph",),
            file_names=("langgraph.json",),
        ),
        Extractor(
            "langchain",
            f"{_HERE}.langchain:LangChainLowering",
            modules=("langchain", "langchain_*"),
            distributions=("langchain",),
            markers=("_type:", '"_type"', '"lc"'),
        ),
        Extractor(
            "autogen",
            f"{_HERE}.autogen:AutoGenLowering",
            modules=("autogen", "autogen_agentchat", "autogen_ext", "autogen_core"),
            distributions=("autogen", "ag2", "pyautogen", "autogen-agentchat"),
            markers=("autogen_agentchat.",),
        ),
        Extractor(
            "generic",
            f"{_HERE}.generic:GenericLowering",
            markers=("model", "llm"),
            fallback=True,
        ),
    ]
