the newest default:
  kit.py: &kit |
    import operator
    from typing import Annotated, TypedDict
    from langchain_openai import ChatOpenAI
    from langgraph.graph import StateGraph
    from langgraph.prebuilt import create_react_agent
    llm = ChatOpenAI(model="gpt-4o-mini")
    class State(TypedDict):
        topic: str
        text: str
        rounds: int
        notes: Annotated[list[str], operator.add]
    def named(first, *rest):
        return StateGraph(State).add_sequence([first, *rest]).set_entry_point(first[0])
  app.py: |
    from kit import *
    agent = «create_react_agent»(llm, tools)
  message: "10,007"

the pinned release's default:
  kit.py: *kit
  app.py: |
    from kit import *
    agent = «create_react_agent»(llm, tools)
  requirements.txt: |
    langgraph==0.6.11
  message: "25 (LangGraph up to 1.0.5)"

batch brings LangChain's default:
  kit.py: *kit
  app.py: |
    from kit import *
    «create_react_agent»(llm, tools).with_config(recursion_limit=8).batch([{}])
  message: "of 25"

a subgraph has its parent's limit:
  kit.py: *kit
  app.py: |
    from kit import *
    graph = named(("agent", create_react_agent(llm, tools))).compile()
    graph.invoke({"topic": "t"}, {"recursion_limit": 8})
