a misspelt keyword:
  main.py: |
    from google.adk import Agent
    root_agent = Agent(name="a", «instructions»="Help.")
  level: error
  message: "did you mean `instruction`"

a model setting on the agent:
  main.py: |
    from google.adk import Agent
    root_agent = Agent(name="a", «temperature»=0.2)
  level: error
  message: "generate_content_config"

a model on a sequence:
  main.py: |
    from google.adk.agents import SequentialAgent
    root_agent = SequentialAgent(name="a", «model»="gemini-3.5-flash")
  level: error
  message: "only an `LlmAgent`"

a workflow ignores what it does not know:
  main.py: |
    from google.adk import Agent, Workflow
    root_agent = Workflow(name="w", edges=[("START", Agent(name="a"))], «max_iterations»=3)
  level: warn
  message: "max_llm_calls"

the generation settings:
  main.py: |
    from google.adk import Agent
    from google.genai import types
    config = types.GenerateContentConfig(topP=0.9, «max_tokens»=60)
    root_agent = Agent(name="a", generate_content_config=config)
  level: error
  message: "max_output_tokens"

the run's configuration:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import RunConfig
    config = RunConfig(«max_iterations»=3)
    root_agent = Agent(name="a")
  level: error
  message: "max_llm_calls"

the update of a clone:
  main.py: |
    from google.adk import Agent
    root_agent = Agent(name="a").clone(update={«"instructions"»: "Help."})
  level: error

the fields of a subclass:
  main.py: |
    from google.adk import Agent
    class Clerk(Agent):
        desk: int = 0
    root_agent = Clerk(name="a", desk=2)

a file takes fewer keys than Python:
  app/root_agent.yaml: |
    name: a
    instruction: Help.
    «mode»: chat
  level: error

a workflow's file:
  app/root_agent.yaml: |
    agent_class: Workflow
    name: w
    «max_iterations»: 3
    edges: [[START, {name: a, instruction: Help.}]]
  level: warn

a file that the project's own code loads:
  main.py: |
    from google.adk import Agent
    import yaml
    config = yaml.safe_load(open("root_agent.yaml"))
    root_agent = Agent(name=config["name"], instruction=config["brief"])
  root_agent.yaml: |
    name: a
    brief: Help.
