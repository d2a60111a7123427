a model of the same shape:
  main.py: |
    from google.adk import Agent, Workflow
    from pydantic import BaseModel
    class Plan(BaseModel):
        title: str
    class Outline(Plan): ...
    root_agent = Workflow(name="w", edges=[("START", Agent(name="a", output_schema=Outline), «Agent(name="b", input_schema=Plan)»)])
  level: error
  message: "the same class"

text into a schema:
  main.py: |
    from google.adk import Agent, Workflow
    from pydantic import BaseModel
    class Plan(BaseModel):
        title: str
    def store(node_input: Plan): ...
    root_agent = Workflow(name="w", edges=[("START", Agent(name="a"), «store»)])
  level: error

a schema into text:
  main.py: |
    from google.adk import Agent, Workflow
    from pydantic import BaseModel
    class Plan(BaseModel):
        title: str
    def show(node_input: str): ...
    root_agent = Workflow(name="w", edges=[("START", Agent(name="a", output_schema=Plan), «show»)])
  level: error

a parameter that the state lacks:
  main.py: |
    import asyncio
    from google.adk import Agent, Workflow
    from google.adk.runners import InMemoryRunner
    def show(«text: str», style: str = "plain"): ...
    root_agent = Workflow(name="w", edges=[("START", Agent(name="a"), show)])
    asyncio.run(InMemoryRunner(root_agent).run_debug("Hi"))
  level: error
  message: "`text`"

a sequence does not check schemas:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import SequentialAgent
    from pydantic import BaseModel
    class Plan(BaseModel):
        title: str
    root_agent = SequentialAgent(name="top", sub_agents=[Agent(name="a"), Agent(name="b", input_schema=Plan)])
