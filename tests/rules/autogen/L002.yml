an empty config:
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
    AssistantAgent("a", llm_config=«{}»)
  level: error

an empty list:
  classic.py: *classic
  main.py: |
    from classic import *
    AssistantAgent("a", llm_config={"config_list": «[]»})
  level: error

an entry with no model:
  classic.py: *classic
  main.py: |
    from classic import *
    AssistantAgent("a", llm_config={"config_list": [«{"temperature": 0}»]})
  level: error

a config from a file:
  classic.py: *classic
  main.py: |
    from classic import *
    import autogen
    def build():
        return AssistantAgent("a", llm_config=autogen.LLMConfig.from_json(path="models.json"))

silently, an assistant with no config:
  classic.py: *classic
  main.py: |
    from classic import *
    proxy().initiate_chat(«AssistantAgent»("a"), message="Hi", max_turns=2)
  level: error
  message: "blank"

an assistant that replies by code:
  classic.py: *classic
  main.py: |
    from classic import *
    a = AssistantAgent("a")
    a.register_reply([None, UserProxyAgent], lambda *args, **more: (True, "Hi"))

a config from a with statement:
  classic.py: *classic
  main.py: |
    from classic import *
    from autogen import LLMConfig
    with LLMConfig(api_type="openai", model="gpt-4o"):
        AssistantAgent("a")
  requirements.txt: |
    ag2==0.9.7

a manager with no model:
  classic.py: *classic
  main.py: |
    from classic import *
    a, b = bot("a"), bot("b")
    a.initiate_chat(«GroupChatManager»(GroupChat([a, b])), message="Hi")
  level: error

one candidate needs no model:
  classic.py: *classic
  main.py: |
    from classic import *
    a, b = bot("a"), bot("b")
    a.initiate_chat(GroupChatManager(GroupChat([a, b], allow_repeat_speaker=False)), message="Hi")

a model for selection only:
  classic.py: *classic
  main.py: |
    from classic import *
    a, b = bot("a"), bot("b")
    chat = GroupChat([a, b], max_round=2, select_speaker_auto_llm_config=config)
    a.initiate_chat(GroupChatManager(chat), message="Hi")

an auto pattern with no model:
  classic.py: *classic
  main.py: |
    from classic import *
    from autogen.agentchat import initiate_group_chat
    from autogen.agentchat.group import AgentNameTarget, AgentTarget
    from autogen.agentchat.group.patterns import AutoPattern, DefaultPattern
    a, b = bot("a"), bot("b")
    initiate_group_chat(«AutoPattern»(a, [a, b]), "Hi")
  level: error

no client:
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
    «AssistantAgent»("x")
  level: error

a client with no model:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    AssistantAgent("x", «OpenAIChatCompletionClient»())
  level: error

a selector with no client:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    «teams.SelectorGroupChat»([a, b], max_turns=2)
  level: error

silently, a config in the place of the system message:
  classic.py: *classic
  main.py: |
    from classic import *
    proxy().initiate_chat(«AssistantAgent»("a", {"model": "gpt-4o-mini"}), message="Hi", max_turns=1)
  level: error
  message: "second argument"
