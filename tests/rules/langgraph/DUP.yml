a node twice, and two lambdas on one node:
  kit.py: &kit |
    import operator
    from typing import Annotated, TypedDict
    from langchain_openai import ChatOpenAI
    from langgraph.graph import END, START, StateGraph
    llm = ChatOpenAI(model="gpt-4o-mini")
    class State(TypedDict):
        topic: str
        text: str
        rounds: int
        notes: Annotated[list[str], operator.add]
    def write(state):
        return {"text": llm.invoke(state["topic"]).content}
    def count(state):
        return {"rounds": state.get("rounds", 0) + 1}
    def line(first, *rest):
        return StateGraph(State).add_sequence([first, *rest]).set_entry_point(first.__name__)
  app.py: |
    from kit import *
    g = line(write).add_node(«"write"», count).add_edge(START, "write")
    graph = g.add_conditional_edges("write", lambda s: END).add_conditional_edges("write", «lambda s: []»).compile()
  level: error

one name on both sides of an if:
  kit.py: *kit
  app.py: |
    from kit import *
    import os
    g = StateGraph(State)
    if os.environ.get("FAST"):
        g.add_node("work", count)
    else:
        g.add_node("work", write)
    graph = g.set_entry_point("work").compile()
