a node that nothing leads to:
  main.py: |
    from google.adk import Agent, Workflow
    a, b = Agent(name="a"), Agent(name="b")
    root_agent = Workflow(name="w", edges=[("START", a), («b», a)])
  level: error

a return value is not a route:
  main.py: |
    from google.adk import Agent, Workflow
    def sort(node_input: str):
        return "bug"
    root_agent = Workflow(name="w", edges=[("START", sort, {«"bug"»: Agent(name="a")})])
  level: warn
  message: "not a route"

nor is an agent's text:
  main.py: |
    from google.adk import Agent, Workflow
    a, b = Agent(name="a"), Agent(name="b")
    root_agent = Workflow(name="w", edges=[("START", a, {«"bug"»: b})])
  level: warn

a join after routes that exclude each other:
  main.py: |
    from google.adk import Agent, Event, Workflow
    from google.adk.workflow import JoinNode
    a, b = Agent(name="a"), Agent(name="b")
    def sort(node_input: str):
        return Event(route="a" if node_input else "b")
    root_agent = Workflow(name="w", edges=[("START", sort, {"a": a, "b": b}, «JoinNode(name="both")»)])
  level: warn
  message: "never fires"
