a returned key that the state lacks:
  kit.py: &kit |
    import operator
    from typing import Annotated, TypedDict
    from langchain_openai import ChatOpenAI
    from langgraph.graph import END, StateGraph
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
    graph = named(("a", lambda s: {«"txt"»: "x"}), ("b", lambda s: Command(update={«"round"»: 1}))).compile()
  level: warn
  message: "did you mean `text`"

a later node's annotation declares it:
  kit.py: *kit
  app.py: |
    from kit import *
    class Private(TypedDict):
        secret: str
    def use(state: Private):
        print(state["secret"])
    graph = named(("a", lambda s: {"secret": "x"}), use).compile()

a router takes it from its node:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = named(("a", lambda s: {"go": END})).add_conditional_edges("a", lambda s: s["go"]).compile()

a base class that we cannot read:
  kit.py: *kit
  app.py: |
    from kit import *
    from copilotkit import CopilotKitState
    class Ui(CopilotKitState):
        text: str
    graph = StateGraph(Ui).add_node("a", lambda s: {"copilotkit": {}}).set_entry_point("a").compile()

limits in the wrong place:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write).compile()
    graph.invoke({"topic": "t"}, {"configurable": {«"recursion_limit"»: 5}})
    graph.invoke({"topic": "t"}, «recursion_limit»=5)
    graph.invoke({"topic": "t", «"recursion_limit"»: 5})
    graph.invoke({"topic": "t"}, {«"recursionLimit"»: 5})
    graph.«recursion_limit» = 5
  level: warn
  message: "top level"

a limit for compile:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write).compile(«recursion_limit»=5)
  level: error

an unknown option of a node:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write).add_node("b", count, «retries»=2).add_edge("write", "b").compile()
  level: warn

options that the ready-made agent does not have:
  kit.py: *kit
  app.py: |
    from kit import *
    agent = create_react_agent(llm, [], «max_iterations»=3, «state_modifier»="Be brief.")
  level: error

an old release has state_modifier:
  kit.py: *kit
  app.py: |
    from kit import *
    agent = create_react_agent(llm, [], state_modifier="Be brief.")
  requirements.txt: |
    langgraph==0.2.60

a manifest's key:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write).compile()
  langgraph.json: |
    {"dependencies": ["."], "graphs": {"a": "./app.py:graph"}, «"enviroment"»: ".env"}
  level: warn

a misspelt key in a lookup:
  kit.py: *kit
  app.py: |
    from kit import *
    def review(state):
        if state.get(«"txet"»):
            print(state["txet"])
    g = line(write, review).add_conditional_edges("review", lambda s: "write" if s.get(«"ronds"») else END)
    graph = g.compile()
  level: warn
  message: "never finds a value"

a lookup that may be meant for another graph's state:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = named(("a", lambda s: {"text": s.get("locale", "en")})).compile()

a lookup of what the function has put there itself:
  kit.py: *kit
  app.py: |
    from kit import *
    def review(state):
        state.setdefault("texts", [])
        print(state.get("texts"))
    graph = line(review).compile()

a lookup of what is sent, or of what a router's node returns:
  kit.py: *kit
  app.py: |
    from kit import *
    from langgraph.types import Send
    g = named(("a", lambda s: {"topics": ["x"]})).add_node("b", lambda s: {"notes": [s.get("note")]})
    graph = g.add_conditional_edges("a", lambda s: [Send("b", {"note": t}) for t in s.get("topics")]).compile()

a lookup in a state with keys that we cannot read:
  kit.py: *kit
  app.py: |
    from kit import *
    from copilotkit import CopilotKitState
    class Ui(CopilotKitState):
        text: str
    graph = StateGraph(Ui).add_node("a", lambda s: {"text": s.get("texts")}).set_entry_point("a").compile()

a misspelt key that is read under a try:
  kit.py: *kit
  app.py: |
    from kit import *
    def review(state):
        try:
            print(state[«"txet"»])
        except Exception:
            print("It failed.")
    graph = line(write, review).compile()
  level: warn
  message: "did you mean `text`"

a key that is assigned to the state, which is returned:
  kit.py: *kit
  app.py: |
    from kit import *
    def a(state):
        state[«"txet"»] = "x"
        return state
    def b(state):
        state.update({«"ronds"»: 1})
        return {**state, "text": "y"}
    graph = line(a, b).compile()
  level: warn
  message: "is dropped"

a key that is assigned for the function's own use:
  kit.py: *kit
  app.py: |
    from kit import *
    def a(state):
        state["draft"] = "x"
        return {"text": state["draft"]}
    def b(state):
        state["draft"] = "x"
        state["text"] = state.pop("draft")
        return state
    def c(state):
        state["draft"] = "x"
        del state["draft"]
        return state
    graph = line(a, b, c).compile()

a router takes it from the state that its node returns:
  kit.py: *kit
  app.py: |
    from kit import *
    def a(state):
        state["go"] = END
        return state
    graph = line(a).add_conditional_edges("a", lambda s: s["go"]).compile()
