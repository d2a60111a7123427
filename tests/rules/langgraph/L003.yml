a run needs one step more than it has nodes:
  kit.py: &kit |
    import operator
    from typing import Annotated, TypedDict
    from langchain_openai import ChatOpenAI
    from langgraph.graph import StateGraph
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
    graph = line(write, count).compile()
    graph.invoke({"topic": "t"}, {"recursion_limit": «2»})
    graph.invoke({"topic": "t"}, {"recursion_limit": 3})
    graph.invoke({"topic": "t"}, {"recursion_limit": None})
  message: "needs 3"
