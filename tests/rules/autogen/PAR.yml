two runs of one team:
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
    team = teams.RoundRobinGroupChat([a, b], max_turns=2)
    async def main():
        await asyncio.gather(team.run(task="One"), «team.run(task="Two")»)
    asyncio.run(main())
  level: error

runs of two teams:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    one, two = (teams.RoundRobinGroupChat([x], max_turns=2) for x in (a, b))
    async def main():
        await asyncio.gather(one.run(task="One"), two.run(task="Two"))
    asyncio.run(main())
