no stop:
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
    «teams.RoundRobinGroupChat»([a, b], max_turns=None)
  level: error

a token that the caller holds:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    async def serve(token):
        await teams.RoundRobinGroupChat([a, b]).run(task="Hi", cancellation_token=token)

a token that nobody can cancel:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    from autogen_core import CancellationToken
    «teams.Swarm»([a, b]).run(task="Hi", cancellation_token=CancellationToken())
  level: error

a time limit:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    teams.RoundRobinGroupChat([a, b], termination_condition=stop.TimeoutTermination(5))

a condition that cannot be read:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    def build(condition):
        return teams.Swarm([a, b], termination_condition=condition)

Magentic-One has its own stops:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    teams.MagenticOneGroupChat([a, b], client)

a team in a gallery:
  gallery.json: |
    {"id": "mine", "components": {"agents": [], "teams": [
    {"provider": «"autogen_agentchat.teams.Swarm"», "config": {"participants": [
    {"provider": "autogen_agentchat.agents.AssistantAgent", "config": {
      "name": "a", "description": "", "reflect_on_tool_use": false, "tool_call_summary_format": "{result}",
      "model_client": {"provider": "OpenAIChatCompletionClient", "config": {"model": "gpt-4o-mini"}}}}]}}
    ]}}
  level: error
