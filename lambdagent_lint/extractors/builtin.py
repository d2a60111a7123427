"""The built-in extractors, as a plugin."""

from ..hooks import hookimpl
from .api import Extractor

_HERE = "lambdagent_lint.extractors"


@hookimpl
def lambdagent_extractors() -> list[Extractor]:
    return [
        Extractor("fleetforge", f"{_HERE}.fleetforge:FleetForgeLowering", markers=("entrypoint",)),
        Extractor(
            "dify",
            f"{_HERE}.dify:DifyLowering",
            stands_alone=True,
            markers=(
                "workflow:",
                "model_config:",
                "kind: app",
                '"kind": "app"',
                '"workflow"',
                '"model_config"',
            ),
        ),
        Extractor(
            "native",
            f"{_HERE}.native:NativeLowering",
            stands_alone=True,
            markers=(
                "agentId",
                "multiagent",
                "systemPrompt",
                "simple",
                "react",
                "chain",
                "router",
                "parallel",
                "graph",
            ),
            file_names=("agent-config.yml", "agent-config.yaml"),
        ),
        Extractor(
            "crewai",
            f"{_HERE}.crewai:CrewAILowering",
            modules=("crewai", "crewai_tools"),
            distributions=("crewai",),
            markers=("backstory", "expected_output", "crewai.flow/"),
            file_names=("crew.json", "crew.jsonc", "agent.json", "agent.jsonc", "agent.yaml", "agent.yml"),
            live=f"{_HERE}.live.crewai:CrewAIExtractor",
        ),
        Extractor(
            "langgraph",
            f"{_HERE}.langgraph:LangGraphLowering",
            modules=("langgraph",),
            distributions=("langgraph",),
            file_names=("langgraph.json",),
            live=f"{_HERE}.live.langgraph:LangGraphExtractor",
        ),
        Extractor(
            "langchain",
            f"{_HERE}.langchain:LangChainLowering",
            modules=("langchain", "langchain_*"),
            distributions=("langchain",),
            markers=("\n_type:", " _type:", '"_type"', '"lc"', "llm_chain", "load_from_llm_and_tools"),
            live=f"{_HERE}.live.langchain:LangChainExtractor",
        ),
        Extractor(
            "autogen",
            f"{_HERE}.autogen:AutoGenLowering",
            modules=("autogen", "autogen_agentchat", "autogen_ext", "autogen_core"),
            distributions=("autogen", "ag2", "pyautogen", "autogen-agentchat"),
            markers=("autogen_agentchat.",),
            live=f"{_HERE}.live.autogen:AutoGenExtractor",
        ),
        Extractor(
            "openai-agents",
            f"{_HERE}.openai_agents:OpenAIAgentsLowering",
            modules=("agents",),
            distributions=("openai-agents",),
            constructors=("Agent(", "Agent["),
        ),
        Extractor(
            "adk",
            f"{_HERE}.adk:AdkLowering",
            modules=("google.adk",),
            distributions=("google-adk",),
            constructors=("Agent(", "Workflow("),
            markers=("agent_class", "sub_agents", "adk/agents/config_schemas"),
            file_names=("root_agent.yaml",),
        ),
        Extractor(
            "generic",
            f"{_HERE}.generic:GenericLowering",
            stands_alone=True,
            markers=("model", "llm"),
            fallback=True,
        ),
    ]
