the writer comes afterwards:
  kit.py: &kit |
    import operator
    from typing import Annotated, TypedDict
    from langchain_openai import ChatOpenAI
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import START, StateGraph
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
    def named(first, *rest):
        return StateGraph(State).add_sequence([first, *rest]).set_entry_point(first[0])
  app.py: |
    from kit import *
    def review(state):
        print(state[«"text"»])
    line(review, write).compile().invoke({"topic": "t"})
  level: error

an old release gives None instead:
  kit.py: *kit
  app.py: |
    from kit import *
    def review(state):
        print(state[«"text"»])
    line(review, write).compile().invoke({"topic": "t"})
  requirements.txt: |
    langgraph==0.2.14
  level: warn

an unseen caller may give the key:
  kit.py: *kit
  app.py: |
    from kit import *
    def review(state):
        print(state["text"])
    graph = line(review, write).compile()

a checkpoint may hold the key:
  kit.py: *kit
  app.py: |
    from kit import *
    def review(state):
        print(state["text"])
    graph = line(review, write).compile(checkpointer=InMemorySaver())
    graph.invoke({"topic": "t"}, {"configurable": {"thread_id": "1"}})

a router looks for the key first:
  kit.py: *kit
  app.py: |
    from kit import *
    def review(state):
        print(state["text"])
    g = StateGraph(State).add_node(review).add_node(write).add_edge("review", "write")
    g.add_conditional_edges(START, lambda s: "review" if s.get("text") else "write")
    g.compile().invoke({"topic": "t"})

a default in a TypedDict is no value:
  kit.py: *kit
  app.py: |
    from kit import *
    class Counted(State):
        tries: int = 0
    def attempt(state):
        return {"tries": state[«"tries"»] + 1}
    StateGraph(Counted).add_node(attempt).set_entry_point("attempt").compile().invoke({"topic": "t"})
  level: error

a default in a model is one:
  kit.py: *kit
  app.py: |
    from kit import *
    class Counted(BaseModel):
        tries: int = 0
    def attempt(state):
        return {"tries": state.tries + 1}
    StateGraph(Counted).add_node(attempt).set_entry_point("attempt").compile().invoke({})

a lackpy node reads its intent:
  kit.py: *kit
  app.py: |
    from kit import *
    from langchain_lackpy import LackpyToolkit
    kit = LackpyToolkit.from_config(workspace=".", profile=["read_file"])
    named(("act", kit.as_node(intent_key=«"text"», result_key="topic")), write).compile().ainvoke({"topic": "t"})
  level: error

a node gives the key a value before it reads it:
  kit.py: *kit
  app.py: |
    from kit import *
    def retry(state):
        state.setdefault("rounds", 0)
        return {"rounds": state["rounds"] + 1}
    line(retry).compile().invoke({"topic": "t"})

an update reads the key that it writes:
  kit.py: *kit
  app.py: |
    from kit import *
    def retry(state):
        state.update(rounds=state[«"rounds"»] + 1)
        return state
    line(retry).compile().invoke({"topic": "t"})
  level: error
