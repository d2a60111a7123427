a name with a space:
  main.py: |
    from google.adk import Agent
    root_agent = Agent(name=«"Help desk"»)
  level: error
  message: "identifier"

the name user:
  main.py: |
    from google.adk import Agent
    root_agent = Agent(name=«"user"»)
  level: error

None as the instruction:
  main.py: |
    from google.adk import Agent
    root_agent = Agent(name="a", instruction=«None»)
  level: error

a stray comma after the instruction:
  main.py: |
    from google.adk import Agent
    text = "Help.",
    root_agent = Agent(name="a", instruction=«text»)
  level: error
  message: "not a tuple"

a second parent:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import SequentialAgent
    a, b = Agent(name="a"), Agent(name="b")
    first = SequentialAgent(name="first", sub_agents=[a])
    root_agent = SequentialAgent(name="second", sub_agents=[«a», b])
  level: error
  message: "clone"

one parent or another:
  main.py: |
    import os
    from google.adk import Agent
    from google.adk.agents import ParallelAgent, SequentialAgent
    a, b = Agent(name="a"), Agent(name="b")
    if os.environ.get("FAST"):
        root_agent = ParallelAgent(name="both", sub_agents=[a, b])
    else:
        root_agent = SequentialAgent(name="both", sub_agents=[a, b])

parents in two applications:
  main.py: |
    from google.adk import Agent
    from shared import helper
    root_agent = Agent(name="a", sub_agents=[helper])
  other.py: |
    from google.adk import Agent
    from shared import helper
    root_agent = Agent(name="b", sub_agents=[helper])
  shared.py: |
    from google.adk import Agent
    helper = Agent(name="helper")

a clone, and one agent in two tools:
  main.py: |
    from google.adk import Agent
    from google.adk.tools import AgentTool
    a, b = Agent(name="a"), Agent(name="b")
    first = Agent(name="first", sub_agents=[a], tools=[AgentTool(b)])
    root_agent = Agent(name="top", sub_agents=[first, a.clone(update={"name": "c"})], tools=[AgentTool(agent=b)])

twice in a loop:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import LoopAgent
    a = Agent(name="a")
    root_agent = LoopAgent(name="again", sub_agents=[a, «a»], max_iterations=2)
  level: error
  message: "twice"

an agent among the tools:
  main.py: |
    from google.adk import Agent
    root_agent = Agent(name="a", tools=[«Agent(name="b")»])
  level: error
  message: "AgentTool"

a string among the tools:
  main.py: |
    from google.adk import Agent
    root_agent = Agent(name="a", tools=[«"google_search"»])
  level: error

a tool among the sub-agents:
  main.py: |
    from google.adk import Agent
    from google.adk.tools import AgentTool
    root_agent = Agent(name="a", sub_agents=[«AgentTool(Agent(name="b"))»])
  level: error
  message: "move it to `tools`"

a workflow among the sub-agents:
  main.py: |
    from google.adk import Agent, Workflow
    flow = Workflow(name="w", edges=[("START", Agent(name="b"))])
    root_agent = Agent(name="a", sub_agents=[«flow»])
  level: error

the instruction in the generation settings:
  main.py: |
    from google.adk import Agent
    root_agent = Agent(name="a", generate_content_config={«"system_instruction"»: "Help."})
  level: error
  message: "as `instruction`"

a misspelt model:
  main.py: |
    from google.adk import Agent
    root_agent = Agent(name="a", model=«"gemni-3.5-flash"»)
  level: error
  message: "matches no model class"

a model's resource name:
  main.py: |
    from google.adk import Agent
    root_agent = Agent(name="a", model=«"models/gemini-3.5-flash"»)
  level: error

Google Search on another model, inherited:
  main.py: |
    from google.adk import Agent
    from google.adk.models.lite_llm import LiteLlm
    from google.adk.tools import google_search
    searcher = Agent(name="b", tools=[«google_search»])
    root_agent = Agent(name="a", model=LiteLlm(model="openai/gpt-4o-mini"), sub_agents=[searcher])
  level: error
  message: "google_search"

None as the call limit:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import RunConfig
    config = RunConfig(max_llm_calls=«None»)
    root_agent = Agent(name="a")
  level: error

an output schema beside tools:
  main.py: |
    from google.adk import Agent
    from pydantic import BaseModel
    def look(query: str) -> str:
        return "nothing"
    class Plan(BaseModel):
        title: str
    root_agent = Agent(name="a", tools=[look], output_schema=Plan)

which an old release refuses:
  main.py: |
    from google.adk import Agent
    from pydantic import BaseModel
    def look(query: str) -> str:
        return "nothing"
    class Plan(BaseModel):
        title: str
    root_agent = Agent(name="a", tools=[look], output_schema=«Plan»)
  requirements.txt: |
    google-adk==1.5.0
  level: error
  message: "google-adk==1.5.0"

an empty route map:
  main.py: |
    from google.adk import Agent, Workflow
    a = Agent(name="a")
    root_agent = Workflow(name="w", edges=[("START", a, «{}»)])
  level: error

END is not a node:
  main.py: |
    from google.adk import Agent, Workflow
    root_agent = Workflow(name="w", edges=[("START", Agent(name="a"), «"END"»)])
  level: error
  message: "only \"START\""

an edge twice:
  main.py: |
    from google.adk import Agent, Workflow
    from google.adk.workflow import Edge, START
    a, b = Agent(name="a"), Agent(name="b")
    root_agent = Workflow(name="w", edges=[(START, a, b), Edge(from_node=a, to_node=«b»)])
  level: error
  message: "twice"

a chat agent after another node:
  main.py: |
    from google.adk import Agent, Workflow
    root_agent = Workflow(name="w", edges=[("START", Agent(name="a"), «Agent(name="b", mode="chat")»)])
  level: error
  message: "follow START"

two last nodes with an output:
  main.py: |
    from google.adk import Agent, Workflow
    a, b = Agent(name="a"), Agent(name="b")
    root_agent = Workflow(name="w", edges=[("START", (a, «b»))])
  level: error
  message: "JoinNode"

joined:
  main.py: |
    from google.adk import Agent, Workflow
    from google.adk.workflow import JoinNode
    a, b = Agent(name="a"), Agent(name="b")
    root_agent = Workflow(name="w", edges=[("START", (a, b), JoinNode(name="both"))])

bare names in a file:
  app/root_agent.yaml: |
    name: a
    instruction: Help.
    tools: [«exit_loop»]
  level: error
  message: "- name: exit_loop"

a file that includes itself:
  app/root_agent.yaml: |
    name: a
    instruction: Help.
    sub_agents: [{config_path: b.yaml}]
  app/b.yaml: |
    name: b
    instruction: Help.
    sub_agents: [{config_path: «root_agent.yaml»}]
  level: error
  message: "includes it in turn"

a file outside the folder:
  app/root_agent.yaml: |
    name: a
    instruction: Help.
    sub_agents: [{config_path: «../b.yaml»}]
  b.yaml: |
    name: b
    instruction: Help.
  level: error
  message: "outside"
