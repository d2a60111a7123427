two agents with one name:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import SequentialAgent
    root_agent = SequentialAgent(name="top", sub_agents=[Agent(name="a"), Agent(name=«"a"»)])
  level: warn

two tools with one name:
  main.py: |
    from google.adk import Agent
    from google.adk.tools import AgentTool
    def look(query: str) -> str:
        return "nothing"
    root_agent = Agent(name="a", tools=[look, «AgentTool(Agent(name="look"))»])
  level: warn

two nodes with one name:
  main.py: |
    from google.adk import Agent, Workflow
    root_agent = Workflow(name="w", edges=[("START", Agent(name="a"), «Agent(name="a")»)])
  level: error

a key twice in a file:
  app/root_agent.yaml: |
    name: a
    instruction: Help.
    «instruction»: Be brief.
  level: warn
