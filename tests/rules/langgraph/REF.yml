an edge to a misspelt node:
  kit.py: &kit |
    import operator
    from typing import Annotated, TypedDict
    from langchain_openai import ChatOpenAI
    from langgraph.graph import END, START, StateGraph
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
    g = StateGraph(State).add_node(write)
    g.add_edge(START, «"wrte"»)
    graph = g.compile()
  level: error
  message: "did you mean `write`"

END as a string:
  kit.py: *kit
  app.py: |
    from kit import *
    g = StateGraph(State).add_node(write).set_entry_point("write")
    g.add_edge("write", «"END"»)
    graph = g.compile()
  message: "the constant `END`"

a pause before a missing node:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write).compile(interrupt_before=[«"review"»])

a router on a missing node:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write).add_conditional_edges(«"draft"», lambda s: END).compile()

an edge may come before its node:
  kit.py: *kit
  app.py: |
    from kit import *
    g = StateGraph(State).add_edge(START, "write").add_node(write)
    graph = g.compile()

nodes from a loop, a class and an enum:
  kit.py: *kit
  app.py: |
    from kit import *
    from enum import StrEnum
    class Step(StrEnum):
        LAST = "last"
    class Flow:
        def __init__(self):
            self.g = StateGraph(State)
            for name in ("a", "b"):
                self.g.add_node(f"do_{name}", self.work)
            self.g.add_node(Step.LAST, self.work)
            self.g.add_edge(START, "do_a").add_edge("do_a", "do_b").add_edge("do_b", Step.LAST)
            self.g.add_edge("last", «"do_c"»)
            self.app = self.g.compile()
        def work(self, state):
            return {}

names that are not known:
  kit.py: *kit
  app.py: |
    from kit import *
    def build(names):
        g = StateGraph(State)
        for name in names:
            g.add_node(name, write)
        return g.add_edge(START, "first").compile()

a builder that unread code adds to:
  kit.py: *kit
  app.py: |
    from kit import *
    from plugins import extend
    g = StateGraph(State)
    extend(g)
    graph = g.add_edge(START, "first").compile()

a node and its edge under one flag:
  kit.py: *kit
  app.py: |
    from kit import *
    import os
    g = line(write)
    if os.environ.get("REVIEW"):
        g.add_node("review", write).add_edge("write", "review")
    graph = g.compile()

a manifest that names a missing file and a missing variable:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write).compile()
  langgraph.json: |
    {"dependencies": ["."], "graphs": {"a": «"./agent.py:graph"», "b": «"./app.py:grph"», "c": {"path": "./app.py:graph"}, "d": "pkg.mod:graph"}}
