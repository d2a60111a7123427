a field that is not supplied:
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
    run(teams.SelectorGroupChat([a, b], client, max_turns=2, selector_prompt="Who of «{agents}»?"))
  level: error

no fields:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    run(teams.SelectorGroupChat([a, b], client, max_turns=2, selector_prompt="Say {{a}} or {{b}}."))
