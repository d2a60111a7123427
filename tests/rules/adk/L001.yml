a file needs an instruction:
  app/root_agent.yaml: |
    «name»: a
  level: error

an empty one will do:
  app/root_agent.yaml: |
    name: a
    instruction: ""

Python does not:
  main.py: |
    from google.adk import Agent
    root_agent = Agent(name="a")
