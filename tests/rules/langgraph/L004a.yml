a cycle of plain edges:
  kit.py: &kit |
    import operator
    from typing import Annotated, TypedDict
    from langchain_openai import ChatOpenAI
    from langgraph.graph import END, StateGraph
    from langgraph.types import Command, interrupt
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
    graph = line(write, count).«add_edge("count", "write")».compile()

a goto does not replace an edge:
  kit.py: *kit
  app.py: |
    from kit import *
    def judge(state):
        return Command(goto=END)
    graph = line(write, judge).«add_edge("judge", "write")».compile()
  message: "always taken"

a person is asked in each round:
  kit.py: *kit
  app.py: |
    from kit import *
    def ask(state):
        return {"topic": interrupt("More?")}
    graph = line(write, ask).add_edge("ask", "write").compile()

a pause in each round:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write, count).add_edge("count", "write").compile(interrupt_before=["count"])
