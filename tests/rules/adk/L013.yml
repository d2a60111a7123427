a label with no edge:
  main.py: |
    from google.adk import Agent, Event, Workflow
    def sort(node_input: str):
        return Event(route="bug" if "bug" in node_input else «"other"»)
    root_agent = Workflow(name="w", edges=[("START", sort, {"bug": Agent(name="a")})])
  level: warn
  message: "`other`"

a default route:
  main.py: |
    from google.adk import Agent, Event, Workflow
    from google.adk.workflow import DEFAULT_ROUTE
    a, b = Agent(name="a"), Agent(name="b")
    def sort(node_input: str):
        return Event(route="bug" if "bug" in node_input else "other")
    root_agent = Workflow(name="w", edges=[("START", sort, {"bug": a, DEFAULT_ROUTE: b})])

a label that the schema allows:
  main.py: |
    from typing import Literal
    from google.adk import Agent, Event, Workflow
    from pydantic import BaseModel
    class Kind(BaseModel):
        label: Literal["bug", "idea"]
    def sort(node_input: Kind):
        return Event(route=«node_input.label»)
    root_agent = Workflow(name="w", edges=[("START", Agent(name="a", output_schema=Kind), sort, {"bug": Agent(name="b")})])
  level: warn
  message: "`idea`"
