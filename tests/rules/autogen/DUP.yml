in a group:
  classic.py: &classic |
    from autogen import AssistantAgent, GroupChat, GroupChatManager, UserProxyAgent
    config = {"config_list": [{"model": "gpt-4o-mini"}]}
    def bot(name, **more):
        return AssistantAgent(name, llm_config=config, **more)
    def proxy(**more):
        return UserProxyAgent("user", human_input_mode="NEVER", code_execution_config=False, **more)
    def talk(group, **more):
        manager = GroupChatManager(group, llm_config=config, **more)
        group.agents[0].initiate_chat(manager, message="Begin.")
  main.py: |
    from classic import *
    GroupChat([bot("a"), «bot("a")»])
  level: error

in a group of an old release:
  classic.py: *classic
  main.py: |
    from classic import *
    GroupChat([bot("a"), «bot("a")»], [])
  requirements.txt: |
    pyautogen==0.2.35
  level: warn

in a team:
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
    teams.Swarm([a, b, «a»], max_turns=2)
  level: error

tools:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    def f(city: str): ...
    AssistantAgent("x", client, tools=[f, «f»])
  level: error

handoffs:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    AssistantAgent("x", client, handoffs=["a", «"a"»])
  level: error

in a component:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    import json
    from autogen_agentchat.base import Team
    run(Team.load_component(json.load(open("team.json"))))
  team.json: |
    {"provider": "autogen_agentchat.teams.RoundRobinGroupChat", "config": {"participants": [
    {"provider": "autogen_agentchat.agents.AssistantAgent", "config": {
      "name": "a", "description": "", "reflect_on_tool_use": false, "tool_call_summary_format": "{result}",
      "model_client": {"provider": "OpenAIChatCompletionClient", "config": {"model": "gpt-4o-mini"}}}},
    {"provider": "autogen_agentchat.agents.AssistantAgent", "config": {
      "name": «"a"», "description": "", "reflect_on_tool_use": false, "tool_call_summary_format": "{result}",
      "model_client": {"provider": "OpenAIChatCompletionClient", "config": {"model": "gpt-4o-mini"}}}}], "max_turns": 2}}
  level: error

handoff objects:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    from autogen_agentchat.base import Handoff
    AssistantAgent("d", client, handoffs=[Handoff(target="a"), Handoff(target=«"a"»)])
  level: error

handoff objects with their own names:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    from autogen_agentchat.base import Handoff
    AssistantAgent("d", client, handoffs=[Handoff(target="a", name="ask"), Handoff(target="a", name="tell")])
