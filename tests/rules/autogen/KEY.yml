an exit check on the group:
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
    GroupChat([bot("a"), bot("b")], «is_termination_msg»=print)
  level: error
  message: "GroupChatManager"

an AgentChat keyword on a classic agent:
  classic.py: *classic
  main.py: |
    from classic import *
    AssistantAgent("a", «model_client»=None)
  level: error

beside config_list:
  classic.py: *classic
  main.py: |
    from classic import *
    AssistantAgent("a", llm_config={**config, «"request_timeout"»: 60})
  level: error
  message: "timeout"

inside an entry:
  classic.py: *classic
  main.py: |
    from classic import *
    a = AssistantAgent("a", llm_config={"config_list": [{"model": "gpt-4o", «"api_base"»: "x"}]})
    proxy().initiate_chat(a, message="Hi", max_turns=1)
  level: error
  message: "base_url"

the old way to call LLMConfig:
  classic.py: *classic
  main.py: |
    from classic import *
    from autogen import LLMConfig
    AssistantAgent("a", llm_config=LLMConfig(api_type="openai", «model»="gpt-4o"))
  level: error

the old way to call LLMConfig in its release:
  classic.py: *classic
  main.py: |
    from classic import *
    from autogen import LLMConfig
    AssistantAgent("a", llm_config=LLMConfig(api_type="openai", model="gpt-4o"))
  requirements.txt: |
    ag2==0.9.7

a misspelt limit:
  classic.py: *classic
  main.py: |
    from classic import *
    proxy(max_consecutive_auto_reply=1).initiate_chat(bot("a"), message="Hi", «max_turn»=1)
  level: warn
  message: "max_turns"

a misspelt limit in a queue:
  classic.py: *classic
  main.py: |
    from classic import *
    proxy(max_consecutive_auto_reply=1).initiate_chats([{"recipient": bot("a"), "message": "Hi", «"turns"»: 1}])
  level: warn

a keyword for the message function:
  classic.py: *classic
  main.py: |
    from classic import *
    proxy().initiate_chat(bot("a"), message=lambda s, r, given: given["topic"], topic="Fog", max_turns=1)

a classic keyword on an AgentChat agent:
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
    AssistantAgent("x", client, «llm_config»={})
  level: error
  message: "model_client"

a misspelt client keyword:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    run(AssistantAgent("x", OpenAIChatCompletionClient(model="gpt-4o", «temprature»=0)))
  level: warn
  message: "temperature"

a key that a component ignores:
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
      "model_client": {"provider": "OpenAIChatCompletionClient", "config": {"model": "gpt-4o-mini"}}, «"max_tokens"»: 5}}], "max_turns": 2}}
  level: warn
