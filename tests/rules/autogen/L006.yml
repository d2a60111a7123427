a team of nobody:
  agentchat.py: &agentchat |
    import asyncio
    from autogen_agentchat import conditions as stop, teams
    from autogen_agentchat.agents import AssistantAgent
    from autogen_ext.models.openai import OpenAIChatCompletionClient
    client = OpenAIChatCompletionClient(model="gpt-4o-mini")
    a, b, c = (AssistantAgent(name, client, system_message="Work.") for name in ("a", "b", "c"))
    def run(team):
        asyncio.run(team.run(task="Begin."))
  main.py: |
    from agentchat import *
    teams.RoundRobinGroupChat(«[]», max_turns=2)
  level: error

a graph with no start:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    builder = teams.DiGraphBuilder().add_node(a).add_node(b).add_node(c)
    builder.add_edge(a, b).add_edge(b, a, "AGAIN").add_edge(b, c, "DONE")
    run(«teams.GraphFlow»([a, b, c], builder.build(), max_turns=6))
  level: error
