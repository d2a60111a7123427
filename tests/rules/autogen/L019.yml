a prompt that does not ask:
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
    user = proxy(is_termination_msg=lambda m: «"DONE"» in (m.get("content") or ""))
    user.initiate_chat(bot("a", system_message="Work."), message="Hi")
  level: warn

the check is on the agent that says the word:
  classic.py: *classic
  main.py: |
    from classic import *
    a = bot("a", system_message="End with DONE.", is_termination_msg=lambda m: m["content"].endswith(«"DONE"»))
    proxy().initiate_chat(a, message="Hi")
  level: warn

a default reply that holds the word:
  classic.py: *classic
  main.py: |
    from classic import *
    a = bot("a", system_message="Work.", is_termination_msg=lambda m: m["content"] == «"TERMINATE"»)
    proxy(default_auto_reply="TERMINATE").initiate_chat(a, message="Hi")
  level: info

a limit does not excuse a check of its own:
  classic.py: *classic
  main.py: |
    from classic import *
    user = proxy(max_consecutive_auto_reply=5, is_termination_msg=lambda m: m["content"] == «"DONE"»)
    user.initiate_chat(bot("a", system_message="Work."), message="Hi")
  level: warn

a counted chat:
  classic.py: *classic
  main.py: |
    from classic import *
    «proxy().initiate_chat(bot("a", system_message="Work."), message="Hi", max_turns=2)»
  level: info

no member is asked:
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
    run(teams.RoundRobinGroupChat([a, b], max_turns=3, termination_condition=stop.TextMentionTermination(«"DONE"»)))
  level: warn

a word that the partner has to guess:
  classic.py: *classic
  main.py: |
    from classic import *
    host = bot("host", system_message="Your secret is owl.", is_termination_msg=lambda m: «"owl"» in (m["content"] or ""))
    «host.initiate_chat(bot("player", system_message="Guess.", max_consecutive_auto_reply=9), message="Go")»
  level: info
