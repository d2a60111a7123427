a handoff to nobody:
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
    desk = AssistantAgent("desk", client, handoffs=[«"user"»])
    run(teams.Swarm([desk, b], max_turns=3))
  level: error
  message: "HandoffTermination"

a handoff that a condition catches:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    desk = AssistantAgent("desk", client, handoffs=["user"])
    run(teams.Swarm([desk, b], termination_condition=stop.HandoffTermination("user")))

a handoff that ends a run of one turn:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    desk = AssistantAgent("desk", client, handoffs=["user"])
    run(teams.Swarm([desk, b], max_turns=1))

a selector function:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    run(teams.SelectorGroupChat([a, b], client, max_turns=2, selector_func=lambda thread: «"c"»))
  level: error

a handoff out of a pattern:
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
    from autogen.agentchat import initiate_group_chat
    from autogen.agentchat.group import AgentNameTarget, AgentTarget
    from autogen.agentchat.group.patterns import AutoPattern, DefaultPattern
    a, b = bot("a"), bot("b")
    a.handoffs.set_after_work(AgentTarget(«b»))
    initiate_group_chat(DefaultPattern(a, [a]), "Hi")
  level: error

a handoff that is replaced:
  classic.py: *classic
  main.py: |
    from classic import *
    from autogen.agentchat import initiate_group_chat
    from autogen.agentchat.group import AgentNameTarget, AgentTarget
    from autogen.agentchat.group.patterns import AutoPattern, DefaultPattern
    a, b = bot("a"), bot("b")
    a.handoffs.set_after_work(AgentNameTarget("c"))
    a.handoffs.set_after_work(AgentTarget(b))
    initiate_group_chat(DefaultPattern(a, [a, b]), "Hi")

a candidate function:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    run(teams.SelectorGroupChat([a, b], client, max_turns=2, candidate_func=lambda thread: [«"c"»]))
  level: error
