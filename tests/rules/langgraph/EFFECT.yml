a shell in a ToolNode:
  kit.py: &kit |
    import operator
    from typing import Annotated, TypedDict
    from langchain_openai import ChatOpenAI
    from langgraph.graph import StateGraph
    from langgraph.prebuilt import ToolNode
    llm = ChatOpenAI(model="gpt-4o-mini")
    class State(TypedDict):
        topic: str
        text: str
        rounds: int
        notes: Annotated[list[str], operator.add]
    def named(first, *rest):
        return StateGraph(State).add_sequence([first, *rest]).set_entry_point(first[0])
  app.py: |
    from kit import *
    from langchain_community.tools import ShellTool
    graph = named(("tools", ToolNode([«ShellTool()»]))).compile()

a pause comes first:
  kit.py: *kit
  app.py: |
    from kit import *
    from langchain_community.tools import ShellTool
    graph = named(("tools", ToolNode([ShellTool()]))).compile(interrupt_before=["tools"])
