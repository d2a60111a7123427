a structured answer that has no route:
  kit.py: &kit |
    import operator
    from typing import Annotated, Literal, TypedDict
    from langchain_openai import ChatOpenAI
    from langgraph.graph import END, START, StateGraph
    from pydantic import BaseModel
    llm = ChatOpenAI(model="gpt-4o-mini")
    class State(TypedDict):
        topic: str
        text: str
        rounds: int
        notes: Annotated[list[str], operator.add]
    def write(state):
        return {"text": llm.invoke(state["topic"]).content}
    def line(first, *rest):
        return StateGraph(State).add_sequence([first, *rest]).set_entry_point(first.__name__)
  app.py: |
    from kit import *
    class Intent(BaseModel):
        label: Literal["sales", "other"]
    def route(state):
        return llm.with_structured_output(Intent).invoke(state["text"]).label
    graph = line(write).add_conditional_edges("write", route, «{"sales": END}»).compile()
  level: warn
  message: "`other`"

the label is dealt with first:
  kit.py: *kit
  app.py: |
    from kit import *
    class Ticket(State):
        label: Literal["sales", "other"]
    def route(state):
        return END if state["label"] == "other" else state["label"]
    g = StateGraph(Ticket).add_node("sales", write)
    graph = g.add_conditional_edges(START, route, ["sales", END]).compile()

tests that leave a case out:
  kit.py: *kit
  app.py: |
    from kit import *
    class Ticket(State):
        label: Literal["a", "b", "c"]
    def «route»(state):
        if state["label"] == "a":
            return "write"
        elif state["label"] == "b":
            return END
    graph = StateGraph(Ticket).add_node(write).add_conditional_edges(START, route).compile()
  message: "`c`"

tests that may cover every case:
  kit.py: *kit
  app.py: |
    from kit import *
    def route(state):
        if state["rounds"] > 3:
            return END
        elif state["rounds"] <= 3:
            return "write"
    graph = line(write).add_conditional_edges("write", route).compile()

tests on free text:
  kit.py: *kit
  app.py: |
    from kit import *
    def «route»(state):
        answer = llm.invoke(state["text"]).content.lower()
        if "yes" in answer:
            return END
        if "no" in answer:
            return "write"
    graph = line(write).add_conditional_edges("write", route).compile()
