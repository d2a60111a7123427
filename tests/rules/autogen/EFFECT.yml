no container:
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
    UserProxyAgent("u", human_input_mode="NEVER", code_execution_config={"use_docker": «False»})
  level: warn

a person approves:
  classic.py: *classic
  main.py: |
    from classic import *
    UserProxyAgent("u", code_execution_config={"use_docker": False})

a local executor:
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
    from autogen_agentchat.agents import CodeExecutorAgent
    from autogen_ext.code_executors.local import LocalCommandLineCodeExecutor
    CodeExecutorAgent("x", «LocalCommandLineCodeExecutor()»)
  level: warn

a local executor with approval:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    from autogen_agentchat.agents import CodeExecutorAgent
    from autogen_ext.code_executors.local import LocalCommandLineCodeExecutor
    CodeExecutorAgent("x", LocalCommandLineCodeExecutor(), approval_func=lambda request: input())
