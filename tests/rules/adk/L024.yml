one agent twice in a sequence:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import SequentialAgent
    a, b = Agent(name="a"), Agent(name="b")
    root_agent = SequentialAgent(name="top", sub_agents=«[a, b, a]»)
  level: error
