silently, one round:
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
    talk(GroupChat([bot("a"), bot("b")], max_round=«1»))
  level: error

no turns:
  classic.py: *classic
  main.py: |
    from classic import *
    proxy().initiate_chat(bot("a"), message="Hi", max_turns=«0»)
  level: error

silently, a recipient with no replies:
  classic.py: *classic
  main.py: |
    from classic import *
    proxy().initiate_chat(bot("a", max_consecutive_auto_reply=«0»), message="Hi")
  level: error

a sender with no replies:
  classic.py: *classic
  main.py: |
    from classic import *
    proxy(max_consecutive_auto_reply=0).initiate_chat(bot("a"), message="Hi")

a team with no turns:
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
    run(teams.RoundRobinGroupChat([a, b], max_turns=«0»))
  level: error

silently, one message, which is the task:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    run(teams.Swarm([a, b], termination_condition=stop.MaxMessageTermination(«1»)))
  level: error

no tool iterations:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    AssistantAgent("x", client, max_tool_iterations=«0»)
  level: error
