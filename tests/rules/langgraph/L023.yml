a label that is not in the map:
  kit.py: &kit |
    import operator
    from typing import Annotated, Literal, TypedDict
    from langchain_openai import ChatOpenAI
    from langgraph.graph import END, START, StateGraph
    from langgraph.prebuilt import ToolNode, tools_condition
    from langgraph.types import Command, Send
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
    def route(state):
        return «"again"» if state["text"] else "done"
    graph = line(write).add_conditional_edges("write", route, {"retry": "write", "done": END}).compile()
  level: error
  message: "KeyError"

END is not implied:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write).add_conditional_edges("write", lambda s: "write" if s["text"] else «END», ["write"]).compile()
  message: "it is not implied"

a Literal annotation is the map:
  kit.py: *kit
  app.py: |
    from kit import *
    def route(state) -> Literal["write", «"publish"»]:
        return "write"
    graph = line(write).add_conditional_edges("write", route).compile()

a map takes the place of the annotation:
  kit.py: *kit
  app.py: |
    from kit import *
    def route(state) -> Literal["again", "done"]:
        return "again" if state["text"] else "done"
    graph = line(write).add_conditional_edges("write", route, {"again": "write", "done": END}).compile()

with no map a label is a node:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write).add_conditional_edges("write", lambda s: "write" if s["text"] else «"end"»).compile()
  message: "the constant `END`"
  level: warn

a tuple is no map:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write).add_conditional_edges("write", lambda s: "write" if s["text"] else END, ("x",)).compile()

a test's answer is no node:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write).add_conditional_edges("write", lambda s: «s["rounds"] > 3»).compile()
  message: "`True`"

bool labels and an empty list:
  kit.py: *kit
  app.py: |
    from kit import *
    g = line(write).add_conditional_edges("write", lambda s: bool(s["text"]), {True: END, False: "write"})
    graph = g.add_conditional_edges(START, lambda s: []).compile()

goto and Send:
  kit.py: *kit
  app.py: |
    from kit import *
    def plan(state):
        return Command(goto=[«"wrte"», Send(«"worker"», {})])
    graph = line(plan).add_node(write).compile()

a Command annotation is checked:
  kit.py: *kit
  app.py: |
    from kit import *
    def plan(state) -> Command[Literal[«"review"», "__end__"]]:
        return Command(goto=END)
    graph = line(plan).compile()

a Send needs no entry in the map:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write).add_node("w", write).add_conditional_edges("write", lambda s: Send("w", s), [END]).compile()

a goto for the parent:
  kit.py: *kit
  app.py: |
    from kit import *
    def escalate(state):
        return Command(goto="human" if state["text"] else «"boss"», graph=Command.PARENT)
    g = StateGraph(State).add_node("team", line(escalate).compile()).add_node("human", write)
    graph = g.set_entry_point("team").compile()

tools_condition and a renamed node:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write).add_node("lookup", ToolNode([])).add_conditional_edges("write", «tools_condition»).compile()

a router with one test and no else:
  kit.py: *kit
  app.py: |
    from kit import *
    def «route»(state):
        if "ok" in state["text"]:
            return END
    graph = line(write).add_conditional_edges("write", route).compile()
  message: "None"

a router that returns a Command:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = line(write).add_conditional_edges("write", lambda s: «Command(goto=END)»).compile()
  message: "only a node or a tool"

a label that the router's node has just written:
  kit.py: *kit
  app.py: |
    from kit import *
    def pick(state):
        return {"topic": "a" if state["text"] else "b"}
    graph = line(pick).add_conditional_edges("pick", lambda s: «s["topic"]», {"a": END}).compile()

a label that another key guards:
  kit.py: *kit
  app.py: |
    from kit import *
    def pick(state):
        return {"topic": "a", "text": ""} if state["text"] else {"topic": "", "text": "stop"}
    def route(state):
        return END if state["text"] == "stop" else state["topic"]
    graph = line(pick).add_conditional_edges("pick", route, {"a": "pick", END: END}).compile()

one router after several nodes, each with the routes that it needs:
  kit.py: *kit
  app.py: |
    from kit import *
    def plan(state):
        return {"text": "planned"}
    def act(state):
        return {"text": "acted"}
    def route(state):
        if state["text"] == "planned":
            return "go"
        return "done"
    graph = line(plan).add_node(act).add_conditional_edges("plan", route, {"go": "act", "done": END})
    graph.add_conditional_edges("act", route, {"done": END}).compile()

a shared router surely returns a label that only another node routes:
  kit.py: *kit
  app.py: |
    from kit import *
    def plan(state):
        return {"text": "planned"}
    def act(state):
        return {"text": "planned"}
    def route(state):
        if state["text"] == "planned":
            return «"go"»
        return "done"
    graph = line(plan).add_node(act).add_conditional_edges("plan", route, {"go": "act", "done": END})
    graph.add_conditional_edges("act", route, {"done": END}).compile()
  level: error

a router that returns several commands is one fault:
  kit.py: *kit
  app.py: |
    from kit import *
    def route(state):
        if state["text"]:
            return «Command(goto="write")»
        return Command(goto=END)
    line(write).add_conditional_edges("write", route).compile()
  message: "a router cannot return one"

the string END in an annotation is one fault:
  kit.py: *kit
  app.py: |
    from kit import *
    def route(state) -> Literal["write", «"END"»]:
        return "write" if state["text"] else END
    line(write).add_conditional_edges("write", route).compile()
