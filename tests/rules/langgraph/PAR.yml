two writers in one superstep:
  kit.py: &kit |
    import operator
    from typing import Annotated, TypedDict
    from langchain_openai import ChatOpenAI
    from langgraph.graph import START, StateGraph
    from langgraph.types import Send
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
    def one(state):
        return {"text": "x"}
    def other(state):
        return {«"text"»: "x"}
    graph = line(one).add_node(other).add_edge(START, "other").compile()
  level: error

a reducer merges them:
  kit.py: *kit
  app.py: |
    from kit import *
    def note(state):
        return {"notes": ["x"]}
    graph = line(note).add_node("again", note).add_edge(START, "again").compile()

a string is no reducer:
  kit.py: *kit
  app.py: |
    from kit import *
    class Chat(TypedDict):
        messages: Annotated[list, "add_messages"]
    def talk(state):
        return {«"messages"»: ["x"]}
    g = StateGraph(Chat).add_node(talk)
    graph = g.add_conditional_edges(START, lambda s: [Send("talk", m) for m in s["messages"]]).compile()
  level: error

nodes that return their state:
  kit.py: *kit
  app.py: |
    from kit import *
    def left(state):
        print(state["topic"])
        return state
    def right(state):
        return «{**state}»
    graph = line(left).add_node(right).add_edge(START, "right").compile()
    graph.invoke({"topic": "t"})
  level: error
  message: "`topic`"

subgraphs hand back what they were given:
  kit.py: *kit
  app.py: |
    from kit import *
    g = StateGraph(State).add_node("a", line(write).compile()).add_node(«"b"», line(count).compile())
    g.add_edge(START, "a").add_edge(START, "b").compile().invoke({"topic": "t"})
  level: error
  message: "`topic`"

subgraphs that share only keys with reducers:
  kit.py: *kit
  app.py: |
    from kit import *
    def first(state):
        return {"text": "x"}
    g = StateGraph(State).add_node("a", line(first).compile()).add_node("b", line(count).compile())
    g.add_edge(START, "a").add_edge(START, "b").compile().invoke({"notes": []})

a dict state is one value:
  kit.py: *kit
  app.py: |
    from kit import *
    g = StateGraph(dict).add_node("a", lambda s: {"a": 1}).add_node("b", lambda s: «{"b": 1}»)
    graph = g.add_edge(START, "a").add_edge(START, "b").compile()
  level: error

a sibling gets the old value:
  kit.py: *kit
  app.py: |
    from kit import *
    def show(state):
        print(state[«"text"»])
    graph = line(write).add_node(show).add_edge(START, "show").compile()
  level: warn

alternatives of a router:
  kit.py: *kit
  app.py: |
    from kit import *
    g = StateGraph(State).add_node("a", write).add_node("b", write)
    graph = g.add_conditional_edges(START, lambda s: "a" if s["topic"] else "b").compile()

Sends on the two sides of an if:
  kit.py: *kit
  app.py: |
    from kit import *
    def spread(state):
        sends = []
        if state["topic"]:
            sends.append(Send("a", state))
        else:
            sends.append(Send("b", state))
        return sends
    graph = StateGraph(State).add_node("a", write).add_node("b", write).add_conditional_edges(START, spread).compile()

a list that tests fill may hold both:
  kit.py: *kit
  app.py: |
    from kit import *
    def pick(state):
        return [name for name in ("a", "b") if name in state["topic"]]
    def work(state):
        return {«"text"»: "x"}
    graph = StateGraph(State).add_node("a", work).add_node("b", work).add_conditional_edges(START, pick, ["a", "b"]).compile()
  level: warn

lackpy nodes with one result key:
  kit.py: *kit
  app.py: |
    from kit import *
    from langchain_lackpy import LackpyToolkit
    class Job(TypedDict):
        intent: str
        lackpy_result: dict
    kit = LackpyToolkit.from_config(workspace=".", profile=["read_file"])
    g = StateGraph(Job).add_node("a", kit.as_node()).add_node("b", «kit.as_node()»)
    graph = g.add_edge(START, "a").add_edge(START, "b").compile()
  level: error
  message: "lackpy_result"
