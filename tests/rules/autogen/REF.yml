a tool that no member executes:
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
    clerk = bot("clerk")
    @«clerk.register_for_llm(description="Look up")»
    def look_up(query: str) -> str: ...
    talk(GroupChat([proxy(), clerk], speaker_selection_method="round_robin"))
  level: error

a tool that the partner does not execute:
  classic.py: *classic
  main.py: |
    from classic import *
    clerk = bot("clerk")
    @«clerk.register_for_llm(description="Look up")»
    def look_up(query: str) -> str: ...
    proxy().initiate_chat(clerk, message="Hi", max_turns=2)
  level: warn

a tool under another name:
  classic.py: *classic
  main.py: |
    from classic import *
    clerk, user = bot("clerk"), proxy()
    @user.register_for_execution()
    @clerk.register_for_llm(name="find", description="Look up")
    def look_up(query: str) -> str:
        return "found"
    user.initiate_chat(clerk, message="Begin.", max_turns=2)

a tool in a function map:
  classic.py: *classic
  main.py: |
    from classic import *
    clerk = bot("clerk")
    @clerk.register_for_llm(description="Look up")
    def look_up(query: str) -> str: ...
    proxy(function_map={"look_up": print}).initiate_chat(clerk, message="Hi", max_turns=1)

a tool that registers itself:
  classic.py: *classic
  main.py: |
    from classic import *
    clerk = bot("clerk")
    @clerk.register_for_llm(description="Look up")
    def look_up(query: str) -> str: ...
    user = proxy()
    look_up.register_for_execution(user)
    user.initiate_chat(clerk, message="Hi", max_turns=2)

a tool that run executes:
  classic.py: *classic
  main.py: |
    from classic import *
    clerk = bot("clerk")
    @clerk.register_for_llm(description="Look up")
    def look_up(query: str) -> str: ...
    clerk.run(message="Hi", max_turns=1).process()

a misspelt source:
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
    done = stop.TextMentionTermination("DONE", sources=[«"bb"»])
    run(teams.RoundRobinGroupChat([a, b], termination_condition=done, max_turns=2))
  level: warn

an edge to a node that was not added:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    builder = teams.DiGraphBuilder().add_node(a).add_node(b).add_node(c)
    builder.add_edge(a, «"d"»)
    run(teams.GraphFlow([a, b, c], builder.build(), max_turns=6))
  level: error

a node that is no participant:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    builder = teams.DiGraphBuilder().add_node(a).add_node(b).add_node(«c»)
    builder.add_edge(a, b).add_edge(b, c)
    run(teams.GraphFlow([a, b], builder.build(), max_turns=6))
  level: error

an unknown provider:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    import json
    from autogen_agentchat.base import Team
    run(Team.load_component(json.load(open("team.json"))))
  team.json: |
    {"provider": "autogen_agentchat.teams.RoundRobinGroupChat", "config": {"participants": [
    {"provider": «"autogen_agentchat.agents.AsistantAgent"», "config": {
      "name": "a", "description": "", "reflect_on_tool_use": false, "tool_call_summary_format": "{result}",
      "model_client": {"provider": "OpenAIChatCompletionClient", "config": {"model": "gpt-4o-mini"}}}}], "max_turns": 2}}
  level: error
  message: "AssistantAgent"
