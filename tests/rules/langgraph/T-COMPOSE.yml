a key that no schema has:
  kit.py: &kit |
    import operator
    from typing import Annotated, TypedDict
    from langchain_openai import ChatOpenAI
    from langgraph.graph import END, START, MessagesState, StateGraph
    from langgraph.types import Send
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
        print(state[«"topik"»])
    graph = line(review).compile()
  level: error
  message: "did you mean `topic`"

a key outside the node's annotation:
  kit.py: *kit
  app.py: |
    from kit import *
    class Narrow(TypedDict):
        topic: str
    def review(state: Narrow):
        print(state[«"text"»])
    graph = line(write, review).compile()
  level: error

a key that is not sent:
  kit.py: *kit
  app.py: |
    from kit import *
    def work(job):
        print(job["item"], job[«"topic"»])
    g = StateGraph(State).add_node(work)
    graph = g.add_conditional_edges(START, lambda s: [Send("work", {"item": n}) for n in s["notes"]]).compile()
  message: "what is sent"

a router that we cannot read may send private keys:
  kit.py: *kit
  app.py: |
    from kit import *
    from routing import dispatch
    def work(job):
        print(job["item"])
    graph = StateGraph(State).add_node(work).add_conditional_edges(START, dispatch, ["work"]).compile()

a string for a list that is added to:
  kit.py: *kit
  app.py: |
    from kit import *
    def note(state):
        return {«"notes"»: llm.invoke("x").content}
    graph = line(note).compile()
  level: error

one message is fine:
  kit.py: *kit
  app.py: |
    from kit import *
    def talk(state):
        return {"messages": llm.invoke(state["messages"])}
    graph = StateGraph(MessagesState).add_node(talk).set_entry_point("talk").compile()

a wrong type in a TypedDict:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = named(("a", lambda s: {«"text"»: ["x"], "rounds": None})).compile()
  level: warn

a wrong type in a model:
  kit.py: *kit
  app.py: |
    from kit import *
    class Doc(BaseModel):
        text: str = ""
        pages: int = 0
    g = StateGraph(Doc).add_sequence([("a", lambda s: {«"text"»: 3, "pages": "3"}), ("b", lambda s: {})])
    graph = g.set_entry_point("a").compile()
  level: error

a model's field that the input lacks:
  kit.py: *kit
  app.py: |
    from kit import *
    class Doc(BaseModel):
        text: str
        pages: int
    StateGraph(Doc).add_node("a", lambda s: {}).set_entry_point("a").compile().invoke(«{"text": "x"}»)
  message: "ValidationError"

a node returns a string:
  kit.py: *kit
  app.py: |
    from kit import *
    def answer(state):
        return «llm.invoke("x").content»
    graph = line(answer).compile()
  message: "InvalidUpdateError"

a key that only one path needs:
  kit.py: *kit
  app.py: |
    from kit import *
    def convert(state):
        print(state["text"])
    g = StateGraph(State).add_node(convert)
    g.add_conditional_edges(START, lambda s: "convert" if s["topic"] == "pdf" else END)
    g.compile().invoke({"topic": "web"})

a return that the router before the node keeps runs from:
  kit.py: *kit
  app.py: |
    from kit import *
    def edit(state):
        if state["text"]:
            return {"rounds": 1}
        return END
    line(write).add_node(edit).add_conditional_edges("write", lambda s: "edit" if s["text"] else END).compile()

a router that is added as a node is one fault:
  kit.py: *kit
  app.py: |
    from kit import *
    def route(state):
        if state["text"]:
            return «"write"»
        return END
    line(write, route).compile()
  level: error

one message for a list that is added to:
  kit.py: *kit
  app.py: |
    from kit import *
    def note(state):
        return {«"notes"»: llm.invoke("Note.")}
    line(note).compile()
  level: error

an input of the wrong type for a Pydantic state:
  kit.py: *kit
  app.py: |
    from kit import *
    from pydantic import BaseModel
    class Order(BaseModel):
        number: str
        count: int
    StateGraph(Order).add_node("a", lambda s: {}).set_entry_point("a").compile().invoke({"number": «7», "count": "2"})
  level: error

a router reads a key that nothing writes:
  kit.py: *kit
  app.py: |
    from kit import *
    line(write).add_conditional_edges("write", lambda s: "write" if s[«"status"»] else END).compile()
  message: "the router after node `write`"

one run of several lacks what the first node reads:
  kit.py: *kit
  app.py: |
    from kit import *
    def retry(state):
        return {"rounds": state["rounds"] + 1}
    graph = line(retry).compile()
    graph.invoke({"rounds": 0})
    graph.invoke(«{"topic": "t"}»)
  level: error
  message: "KeyError"

a run lacks what no node writes, and the graph has callers that we do not see:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = named(("a", lambda s: {"rounds": 1}), write).compile()
    def serve(request):
        return graph.invoke(request)
    graph.invoke(«{"rounds": 0}»)
  level: error

a run leaves out what is written first, has a reducer or is read on one path:
  kit.py: *kit
  app.py: |
    from kit import *
    def review(state):
        print(state["text"], state["notes"])
        if state["topic"] == "again":
            print(state["rounds"])
    graph = line(write, review).compile()
    graph.invoke({"topic": "again", "text": "", "notes": [], "rounds": 1})
    graph.invoke({"topic": "t"})

a later run finds the key in its checkpoint:
  kit.py: *kit
  app.py: |
    from kit import *
    from langgraph.checkpoint.memory import InMemorySaver
    graph = line(write).compile(checkpointer=InMemorySaver())
    graph.invoke({"topic": "t"}, {"configurable": {"thread_id": "1"}})
    graph.invoke({"rounds": 1}, {"configurable": {"thread_id": "1"}})

a node gives the key a value before it reads it:
  kit.py: *kit
  app.py: |
    from kit import *
    def a(state):
        state.setdefault("rounds", 0)
        return {"rounds": state["rounds"] + 1}
    def b(state):
        if "rounds" not in state:
            state["rounds"] = 0
        return {"rounds": state["rounds"] + 1}
    def c(state):
        if "rounds" not in state:
            return {"rounds": 0}
        return {"rounds": state["rounds"] + 1}
    def d(state):
        state.update(rounds=0)
        return {"rounds": state["rounds"] + 1}
    for node in (a, b, c, d):
        graph = line(node).compile()
        graph.invoke({"rounds": 0})
        graph.invoke({"topic": "t"})

a node runs a graph without the key that it reads:
  kit.py: *kit
  app.py: |
    from kit import *
    inner = line(write).compile()
    def good(state):
        return {"text": inner.invoke({"topic": state["topic"]})["text"]}
    def whole(state):
        return {"text": inner.invoke({**state, "rounds": 0})["text"]}
    def bad(state):
        return {"text": inner.invoke(«{"text": state["text"]}»)["text"]}
    line(good, whole, bad).compile().invoke({"topic": "t"})
  level: error

a router reads what its node assigns to the state and returns:
  kit.py: *kit
  app.py: |
    from kit import *
    def a(state):
        state["go"] = END
        return state
    line(a).add_conditional_edges("a", lambda s: s["go"]).compile().invoke({"topic": "t"})

the only run lacks what the first node reads, and a later router cannot be read:
  kit.py: *kit
  app.py: |
    from kit import *
    from elsewhere import choose
    line(write).add_conditional_edges("write", choose).compile().invoke(«{"rounds": 0}»)
  level: error

a router that is also added as a node, which nothing leads to:
  kit.py: *kit
  app.py: |
    from kit import *
    def choose(state):
        return END
    line(write).add_node(choose).add_conditional_edges("write", choose).compile()
