a node that nothing leads to:
  kit.py: &kit |
    import operator
    from typing import Annotated, TypedDict
    from langchain_openai import ChatOpenAI
    from langgraph.graph import START, StateGraph
    from langgraph.prebuilt import create_react_agent
    from langgraph.types import Command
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
    def named(first, *rest):
        return StateGraph(State).add_sequence([first, *rest]).set_entry_point(first[0])
  app.py: |
    from kit import *
    graph = line(write).add_node(«count»).compile()

a join over a router's alternatives:
  kit.py: *kit
  app.py: |
    from kit import *
    g = StateGraph(State).add_node("a", write).add_node("b", write).add_node(count)
    g.add_conditional_edges(START, lambda s: "a" if s["topic"] else "b")
    graph = g.«add_edge(["a", "b"], "count")».compile()

a tool hands over to a node of the parent:
  kit.py: *kit
  app.py: |
    from kit import *
    from langchain_core.tools import tool
    @tool
    def transfer() -> Command:
        """Hand over."""
        return Command(goto="count", graph=Command.PARENT)
    g = StateGraph(State).add_node("front", create_react_agent(llm, [transfer])).add_node(count).add_node(«write»)
    graph = g.set_entry_point("front").compile()

a node that we cannot read may have a goto:
  kit.py: *kit
  app.py: |
    from kit import *
    from team import supervisor
    graph = named(("boss", supervisor)).add_node(count).compile()

nodes that are added after compiling:
  kit.py: *kit
  app.py: |
    from kit import *
    g = line(write)
    graph = g.compile()
    g.add_node(count)
