no entry:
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
  app.py: |
    from kit import *
    graph = «StateGraph»(State).add_node(write).compile()

a builder that something else finishes:
  kit.py: *kit
  app.py: |
    from kit import *
    def base():
        return StateGraph(State).add_node(write)
