"""LangGraph: `StateGraph`, `create_react_agent`, the functional API and `langgraph.json`."""

from .lowering import LangGraphLowering

__all__ = ["LangGraphLowering"]
