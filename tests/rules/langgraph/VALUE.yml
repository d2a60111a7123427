edges that LangGraph refuses:
  kit.py: &kit |
    import operator
    from typing import Annotated, TypedDict
    from langchain_openai import ChatOpenAI
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import END, StateGraph
    from langgraph.prebuilt import create_react_agent
    from langgraph.types import Command
    from pydantic import BaseModel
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
    g = line(write).add_node(count)
    g.«add_edge(END, "write")»
    g.add_edge("write", «["count"]»)
    g.add_edge(["write", «"late"»], END)
    graph = g.add_node("late", count).add_node(«"a:b"», count).compile()
  level: error

a reducer with one parameter:
  kit.py: *kit
  app.py: |
    from kit import *
    class Bad(TypedDict):
        notes: «Annotated[list, lambda new: new]»
    graph = StateGraph(Bad).add_node(count).set_entry_point("count").compile()

a plain enum as a name:
  kit.py: *kit
  app.py: |
    from kit import *
    from enum import Enum
    class Step(Enum):
        A = "a"
    graph = StateGraph(State).add_node(«Step.A», write).set_entry_point(Step.A).compile()
  message: "TypeError"

a str enum for the node and a string for the edge:
  kit.py: *kit
  app.py: |
    from kit import *
    from enum import Enum
    class Step(str, Enum):
        A = "a"
    graph = StateGraph(State).add_node(Step.A, write).set_entry_point(«"a"»).compile()
    sound = StateGraph(State).add_node(Step.A, write).set_entry_point(Step.A).compile()
  message: "never starts"

a model read as a dict, and a dict as an object:
  kit.py: *kit
  app.py: |
    from kit import *
    class Doc(BaseModel):
        text: str = ""
    first = StateGraph(Doc).add_node("a", lambda s: {"text": «s["text"]»}).set_entry_point("a").compile()
    second = named(("a", lambda s: {"text": «s.topic»})).compile()

a checkpointer and no thread:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write).compile(checkpointer=InMemorySaver())
    «graph.invoke»({"topic": "t"})
    graph.invoke({"topic": "t"}, {"thread_id": "1"})
    graph.with_config(configurable={"thread_id": "1"}).invoke({"topic": "t"})
  message: "thread_id"

a run inside a node has its parent's thread:
  kit.py: *kit
  app.py: |
    from kit import *
    inner = line(write).compile(checkpointer=InMemorySaver())
    def delegate(state):
        return inner.invoke({"topic": "t"})
    graph = line(delegate).compile()

resuming with no checkpointer:
  kit.py: *kit
  app.py: |
    from kit import *
    line(write).compile().invoke(«Command»(resume="yes"))

an async node under invoke:
  kit.py: *kit
  app.py: |
    from kit import *
    async def fetch(state):
        return {}
    graph = line(fetch).compile()
    «graph.invoke»({})
    graph.ainvoke({})
  message: "ainvoke"

running a builder:
  kit.py: *kit
  app.py: |
    from kit import *
    g = line(write)
    «g.invoke»({"topic": "t"})

a subgraph adds the earlier items again:
  kit.py: *kit
  app.py: |
    from kit import *
    def note(state):
        return {"notes": ["x"]}
    graph = line(note, («"sub"», line(write).compile())).compile()
  level: warn

a model that is bound to other tools:
  kit.py: *kit
  app.py: |
    from kit import *
    from langchain_core.tools import tool
    @tool
    def add(a: int) -> int:
        """Add."""
    @tool
    def sub(a: int) -> int:
        """Subtract."""
    agent = create_react_agent(«llm.bind_tools([add])», [add, sub])
    sound = create_react_agent(llm.bind_tools([add]), [add])

a manifest with no dependencies:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write).compile()
  langgraph.json: |
    «{"graphs": {"a": "./app.py:graph"}}»

a subgraph that is not compiled:
  kit.py: *kit
  app.py: |
    from kit import *
    StateGraph(State).add_node("inner", «line(write)»).set_entry_point("inner").compile()
  level: error

an edge between functions:
  kit.py: *kit
  app.py: |
    from kit import *
    line(write).add_node(count).«add_edge(write, count)».compile()
  level: error

a model that is bound to as many other tools:
  kit.py: *kit
  app.py: |
    from kit import *
    from langchain_core.tools import tool
    from langgraph.prebuilt import create_react_agent
    @tool
    def add(a: int) -> int:
        """Add."""
    @tool
    def halve(a: int) -> int:
        """Halve."""
    create_react_agent(«llm.bind_tools([add])», [halve])
    create_react_agent(llm.bind_tools([add]), [add])
  level: error
