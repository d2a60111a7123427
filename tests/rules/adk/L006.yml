no sub-agents:
  main.py: |
    from google.adk.agents import SequentialAgent
    root_agent = SequentialAgent(name="top", sub_agents=«[]»)
  level: warn

no START:
  main.py: |
    from google.adk import Agent, Workflow
    a, b = Agent(name="a"), Agent(name="b")
    root_agent = «Workflow»(name="w", edges=[(a, b)])
  level: error
