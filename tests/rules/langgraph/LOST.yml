a change in place that is not returned:
  kit.py: &kit |
    import operator
    from typing import Annotated, TypedDict
    from langchain_openai import ChatOpenAI
    from langgraph.graph import END, StateGraph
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
    def step(state):
        «state["rounds"]» += 1
        return {"text": "x"}
    graph = line(step).compile()
  message: "`rounds`"

a change in a router:
  kit.py: *kit
  app.py: |
    from kit import *
    def route(state):
        «state["rounds"]» = 1
        return END
    graph = line(write).add_conditional_edges("write", route).compile()

a model's output that never leaves the graph:
  kit.py: *kit
  app.py: |
    from kit import *
    class Output(TypedDict):
        rounds: int
    def draft(state):
        return {"text": llm.invoke("Write.").content}
    g = StateGraph(State, output_schema=Output).add_sequence([«draft», count]).set_entry_point("draft")
    g.compile().invoke({})
  message: "nothing reads `text`"

a stream shows it:
  kit.py: *kit
  app.py: |
    from kit import *
    class Output(TypedDict):
        rounds: int
    g = StateGraph(State, output_schema=Output).add_node("draft", lambda s: {"text": llm.invoke("Write.").content})
    g.set_entry_point("draft").compile().stream({})

the state or the key is returned:
  kit.py: *kit
  app.py: |
    from kit import *
    def whole(state):
        state["rounds"] = 1
        return state
    def part(state):
        state["rounds"] += 1
        return {"rounds": state["rounds"]}
    graph = line(whole, part).compile()
