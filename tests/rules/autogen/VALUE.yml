temperature above one:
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
    AssistantAgent("a", llm_config={**config, "temperature": «1.2»})
  level: error
  message: "from 0 to 1"

temperature above one in an old release:
  classic.py: *classic
  main.py: |
    from classic import *
    AssistantAgent("a", llm_config={**config, "temperature": 1.2})
  requirements.txt: |
    pyautogen==0.2.35

temperature above one where the release is open:
  classic.py: *classic
  main.py: |
    from classic import *
    AssistantAgent("a", llm_config={**config, "temperature": «1.2»})
  requirements.txt: |
    ag2>=0.8
  level: warn

whitespace in a name:
  classic.py: *classic
  main.py: |
    from classic import *
    AssistantAgent(«"Tax Expert"», llm_config=config)
  level: error
  message: "Tax_Expert"

whitespace with no model:
  classic.py: *classic
  main.py: |
    from classic import *
    UserProxyAgent("The User", code_execution_config=False)

input mode:
  classic.py: *classic
  main.py: |
    from classic import *
    UserProxyAgent("u", human_input_mode=«"never"», code_execution_config=False)
  level: error
  message: "NEVER"

code execution switched on with True:
  classic.py: *classic
  main.py: |
    from classic import *
    UserProxyAgent("u", code_execution_config=«True»)
  level: error

executor beside its settings:
  classic.py: *classic
  main.py: |
    from classic import *
    UserProxyAgent("u", code_execution_config={"executor": "commandline-local", "timeout": «5»})
  level: error

a tool offered to an agent with no model:
  classic.py: *classic
  main.py: |
    from classic import *
    def f(x: str) -> str: ...
    «proxy().register_for_llm(description="d")»(f)
  level: error

a tool with an untyped parameter:
  classic.py: *classic
  main.py: |
    from classic import *
    @bot("a").register_for_llm(description="d")
    def f(«city», days=1): ...
  level: error

selection method:
  classic.py: *classic
  main.py: |
    from classic import *
    talk(GroupChat([bot("a"), bot("b")], speaker_selection_method=«"roundrobin"»))
  level: error
  message: "round_robin"

selection method in capitals:
  classic.py: *classic
  main.py: |
    from classic import *
    talk(GroupChat([bot("a"), bot("b")], speaker_selection_method="ROUND_ROBIN"))

a selection function that returns a name:
  classic.py: *classic
  main.py: |
    from classic import *
    talk(GroupChat([bot("a"), bot("b")], speaker_selection_method=lambda last, chat: «"b"»))
  level: error

summary method:
  classic.py: *classic
  main.py: |
    from classic import *
    proxy().initiate_chat(bot("a"), message="Hi", max_turns=1, summary_method=«"llm"»)
  level: error

a group of one:
  classic.py: *classic
  main.py: |
    from classic import *
    talk(GroupChat(«[bot("a")]»))
  level: error

a group that grows:
  classic.py: *classic
  main.py: |
    from classic import *
    chat = GroupChat([bot("a")], speaker_selection_method="round_robin")
    chat.agents.append(bot("b"))

no round limit:
  classic.py: *classic
  main.py: |
    from classic import *
    talk(GroupChat([bot("a"), bot("b")], max_round=«None»))
  level: error

transitions with no type:
  classic.py: *classic
  main.py: |
    from classic import *
    a, b = bot("a"), bot("b")
    GroupChat([a, b], allowed_or_disallowed_speaker_transitions=«{a: [b]}»)
  level: error

an exit check that strips None:
  classic.py: *classic
  main.py: |
    from classic import *
    clerk, user = bot("clerk"), proxy(is_termination_msg=lambda m: «m.get("content", "").rstrip()».endswith("TERMINATE"))
    @user.register_for_execution()
    @clerk.register_for_llm(description="Look up")
    def look_up(query: str) -> str:
        return "found"
    user.initiate_chat(clerk, message="Begin.", max_turns=2)
  level: error
  message: "None"

an exit check that searches None:
  classic.py: *classic
  main.py: |
    from classic import *
    clerk, user = bot("clerk"), proxy(is_termination_msg=lambda m: «"TERMINATE" in m["content"]»)
    @user.register_for_execution()
    @clerk.register_for_llm(description="Look up")
    def look_up(query: str) -> str:
        return "found"
    user.initiate_chat(clerk, message="Begin.", max_turns=2)
  level: error

an exit check that allows for None:
  classic.py: *classic
  main.py: |
    from classic import *
    clerk, user = bot("clerk"), proxy(is_termination_msg=lambda m: m.get("content") and "TERMINATE" in m["content"].upper())
    @user.register_for_execution()
    @clerk.register_for_llm(description="Look up")
    def look_up(query: str) -> str:
        return "found"
    user.initiate_chat(clerk, message="Begin.", max_turns=2)

an exit check that catches the error:
  classic.py: *classic
  main.py: |
    from classic import *
    def done(m):
        try:
            return "TERMINATE" in m["content"]
        except TypeError:
            return False
    clerk, user = bot("clerk"), proxy(is_termination_msg=done)
    @user.register_for_execution()
    @clerk.register_for_llm(description="Look up")
    def look_up(query: str) -> str:
        return "found"
    user.initiate_chat(clerk, message="Begin.", max_turns=2)

an exit check that returns early on a tool call:
  classic.py: *classic
  main.py: |
    from classic import *
    def done(m):
        if m.get("tool_calls"):
            return False
        return m["content"].endswith("TERMINATE")
    clerk, user = bot("clerk"), proxy(is_termination_msg=done)
    @user.register_for_execution()
    @clerk.register_for_llm(description="Look up")
    def look_up(query: str) -> str:
        return "found"
    user.initiate_chat(clerk, message="Begin.", max_turns=2)

an exit check that never sees a tool call:
  classic.py: *classic
  main.py: |
    from classic import *
    user = proxy(is_termination_msg=lambda m: m["content"].endswith("TERMINATE"))
    user.initiate_chat(bot("a"), message="Hi", max_turns=2)

a name that is no identifier:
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
    AssistantAgent(«"the-critic"», client)
  level: error
  message: "the_critic"

a model outside the table:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    AssistantAgent("x", OpenAIChatCompletionClient(model=«"llama3"»))
  level: error
  message: "model_info"

a model from the environment:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    import os
    os.environ["M"] = "gpt-4o"
    AssistantAgent("x", OpenAIChatCompletionClient(model=os.getenv("M", "llama3")))

a selector with one member:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    teams.SelectorGroupChat(«[a]», client, max_turns=2)
  level: error

conditions in a list:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    run(teams.RoundRobinGroupChat([a, b], termination_condition=«[stop.MaxMessageTermination(3)]»))
  level: error

a message limit of None:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    run(teams.Swarm([a, b], termination_condition=stop.MaxMessageTermination(«None»)))
  level: error

an untyped tool:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    def f(«city»="Oslo"): ...
    run(AssistantAgent("x", client, tools=[f]))
  level: error

tools and a workbench:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    from autogen_core.tools import StaticWorkbench
    def f(city: str): ...
    AssistantAgent("x", client, tools=[f], workbench=«StaticWorkbench([])»)
  level: error

mixed edges:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    builder = teams.DiGraphBuilder().add_node(a).add_node(b).add_node(c)
    «builder.add_edge(a, b)»
    builder.add_edge(a, c, "DONE")
    run(teams.GraphFlow([a, b, c], builder.build(), max_turns=6))
  level: error

a graph with no leaf:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    builder = teams.DiGraphBuilder().add_node(a).add_node(b).add_node(c)
    builder.add_edge(a, b).add_edge(b, c).add_edge(c, a, "AGAIN").set_entry_point(a)
    run(teams.GraphFlow([a, b, c], «builder.build()», max_turns=6))
  level: error

a cyclic graph with no stop:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    builder = teams.DiGraphBuilder().add_node(a).add_node(b).add_node(c)
    builder.add_edge(a, b).add_edge(b, a, "AGAIN").add_edge(b, c, "DONE").set_entry_point(a)
    run(«teams.GraphFlow»([a, b, c], builder.build()))
  level: error

a component that lacks required keys:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    import json
    from autogen_agentchat.base import Team
    run(Team.load_component(json.load(open("team.json"))))
  team.json: |
    {"provider": "autogen_agentchat.teams.RoundRobinGroupChat", "config": {"participants": [
    {"provider": «"autogen_agentchat.agents.AssistantAgent"», "config": {"name": "a",
      "model_client": {"provider": "OpenAIChatCompletionClient", "config": {"model": "gpt-4o-mini"}}}}], "max_turns": 2}}
  level: error
  message: "description"

a workbench that is no list:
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
      "model_client": {"provider": "OpenAIChatCompletionClient", "config": {"model": "gpt-4o-mini"}},
      "workbench": «{"provider": "autogen_core.tools.StaticWorkbench", "config": {"tools": []}}»}}], "max_turns": 2}}
  level: error

the ag2 rewrite and its preview:
  main.py: |
    from ag2 import Agent
    from autogen import ConversableAgent, beta
    Agent("Tax Expert", prompt="Help.")
    beta.Agent("Tax Expert", prompt="Help.")
    ConversableAgent("idle")
  requirements.txt: |
    ag2

a config as a context manager:
  classic.py: *classic
  main.py: |
    from classic import *
    from autogen import LLMConfig
    with «LLMConfig({"model": "gpt-4o-mini"})»:
        AssistantAgent("a")
  level: error

an exit check that only asks for the key:
  classic.py: *classic
  main.py: |
    from classic import *
    clerk, user = bot("clerk"), proxy(is_termination_msg=lambda m: "content" in m and «"TERMINATE" in m["content"]»)
    @user.register_for_execution()
    @clerk.register_for_llm(description="Look up")
    def look_up(query: str) -> str:
        return "found"
    user.initiate_chat(clerk, message="Begin.", max_turns=2)
  level: error

a model's name in place of a client:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    run(AssistantAgent("d", «"gpt-4o-mini"»))
  level: error
  message: "not a name"

a model's name for a selector:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    run(teams.SelectorGroupChat([a, b], «"gpt-4o-mini"», max_turns=2))
  level: error

a subclass that takes a model's name:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    class Named(AssistantAgent):
        def __init__(self, name, model_client, tools):
            super().__init__(name, OpenAIChatCompletionClient(model=model_client))
    run(Named("d", model_client="gpt-4o-mini", tools=["search"]))

a token limit with no number:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    «stop.TokenUsageTermination»()
  level: error
  message: "max_total_token"

a token limit by position:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    run(teams.RoundRobinGroupChat([a, b], termination_condition=stop.TokenUsageTermination(5), max_turns=2))

an agent as a tool:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    AssistantAgent("d", client, tools=[«a»])
  level: error
  message: "AgentTool"

a name as a tool:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    AssistantAgent("d", client, tools=[«"search"»])
  level: error

an agent as a handoff:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    AssistantAgent("d", client, handoffs=[«a»])
  level: error
  message: "name"

wrapped agents and names:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    from autogen_agentchat.base import Handoff
    from autogen_agentchat.tools import AgentTool
    AssistantAgent("d", client, tools=[AgentTool(a)], handoffs=[b.name, Handoff(target="c")])

a builder in place of its graph:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    builder = teams.DiGraphBuilder().add_node(a).add_node(b).add_edge(a, b)
    run(teams.GraphFlow([a, b], «builder»))
  level: error
  message: ".build()"

a selector function that returns an agent:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    run(teams.SelectorGroupChat([a, b], client, max_turns=2, selector_func=«lambda thread: a»))
  level: error
  message: ".name"

a candidate function that returns agents:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    run(teams.SelectorGroupChat([a, b], client, max_turns=2, candidate_func=«lambda thread: [a, b]»))
  level: error
  message: ".name"

functions that return names:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    run(teams.SelectorGroupChat([a, b], client, max_turns=2, selector_func=lambda thread: a.name))
    run(teams.SelectorGroupChat([a, b], client, max_turns=2, candidate_func=lambda thread: [x.name for x in (a, b)]))

a model_info that lacks a key:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    OpenAIChatCompletionClient(model="mine", model_info=«{"vision": False, "function_calling": True, "json_output": True}»)
  level: error
  message: "family"

a whole model_info:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    from autogen_core.models import ModelInfo
    able = {"vision": False, "function_calling": True, "json_output": True}
    OpenAIChatCompletionClient(model="mine", model_info=ModelInfo(**able, family="unknown"))
    OpenAIChatCompletionClient(model="mine", model_info=ModelInfo({**able, "family": "unknown"}))
    OpenAIChatCompletionClient(model="mine", model_info=able | {"family": "unknown"})
    OpenAIChatCompletionClient(model="mine", model_capabilities=able)
    later = dict(able)
    later["family"] = "unknown"
    OpenAIChatCompletionClient(model="mine", model_info=later)
    typed = ModelInfo(**able)
    typed["family"] = "unknown"
    run(AssistantAgent("d", OpenAIChatCompletionClient(model="mine", model_info=typed)))

a condition by position:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    teams.RoundRobinGroupChat([a, b], «stop.MaxMessageTermination(3)»)
  level: error
  message: "keyword"

tools by position:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    AssistantAgent("d", client, «[]»)
  level: error
  message: "keyword"

a condition by position in an old release:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    teams.RoundRobinGroupChat([a, b], stop.MaxMessageTermination(3))
  requirements.txt: |
    autogen-agentchat==0.4.0

a group as a recipient:
  classic.py: *classic
  main.py: |
    from classic import *
    proxy().initiate_chat(«GroupChat([bot("a"), bot("b")])», message="Hi")
  level: error
  message: "GroupChatManager"

an agent with no name:
  classic.py: *classic
  main.py: |
    from classic import *
    «AssistantAgent»(llm_config=config)
  level: error
  message: "name"

agents that get their names in other ways:
  classic.py: *classic
  main.py: |
    from classic import *
    class Writer(AssistantAgent):
        def __init__(self):
            super().__init__(name="writer", llm_config=config)
    Writer()
    import json
    AssistantAgent(**json.loads('{"name": "a"}'), llm_config=config)
    AssistantAgent(*json.loads('["a"]'), llm_config=config)
    GroupChatManager(GroupChat([bot("a"), bot("b")]), llm_config=config)

a model's name as a config:
  classic.py: *classic
  main.py: |
    from classic import *
    AssistantAgent("a", llm_config=«"gpt-4o-mini"»)
  level: error
  message: "not a string"

an unknown type of transitions:
  classic.py: *classic
  main.py: |
    from classic import *
    a, b = bot("a"), bot("b")
    GroupChat([a, b], allowed_or_disallowed_speaker_transitions={a: [b]}, speaker_transitions_type=«"allow"»)
  level: error

a type of transitions in capitals:
  classic.py: *classic
  main.py: |
    from classic import *
    a, b = bot("a"), bot("b")
    GroupChat([a, b], allowed_or_disallowed_speaker_transitions={a: [b], b: [a]}, speaker_transitions_type="Allowed")

an api_type of the old client:
  classic.py: *classic
  main.py: |
    from classic import *
    AssistantAgent("a", llm_config={"config_list": [{"model": "gpt-4o-mini", "api_type": «"open_ai"»}]})
  level: error

an api_type of the old client in its release:
  classic.py: *classic
  main.py: |
    from classic import *
    AssistantAgent("a", llm_config={"config_list": [{"model": "gpt-4o-mini", "api_type": "open_ai"}]})
  requirements.txt: |
    pyautogen==0.2.35
