the task holds the word:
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
    team = teams.RoundRobinGroupChat([a, b], termination_condition=stop.TextMentionTermination("DONE"))
    asyncio.run(team.run(task=«"Say DONE."»))
  level: warn

the task meets only one side of an and:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    run(teams.RoundRobinGroupChat([a, b], max_turns=3, termination_condition=stop.TextMentionTermination("Begin") & stop.MaxMessageTermination(3)))

the task is a text message:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    team = teams.RoundRobinGroupChat([a], termination_condition=stop.TextMessageTermination())
    asyncio.run(team.run(task=«"Hi"»))
  level: warn

the opening message passes the check:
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
    a = bot("a", is_termination_msg=lambda m: "DONE" in (m.get("content") or ""))
    proxy().initiate_chat(a, message=«"Say DONE."»)
  level: warn

the opening message only mentions the word:
  classic.py: *classic
  main.py: |
    from classic import *
    a = bot("a", is_termination_msg=lambda m: m["content"].rstrip().endswith("DONE"))
    proxy().initiate_chat(a, message="Say DONE at the end.", max_turns=1)

Python's or:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    run(teams.RoundRobinGroupChat([a, b], max_turns=3, termination_condition=«stop.TextMentionTermination("DONE") or stop.MaxMessageTermination(3)»))
  level: warn
  message: "`|`"

a token limit on a stream:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    x = AssistantAgent("x", client, model_client_stream=True)
    run(teams.RoundRobinGroupChat([x], max_turns=2, termination_condition=«stop.TokenUsageTermination»(9)))
  level: warn
  message: "include_usage"

a handoff outside a swarm:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    x = AssistantAgent("x", client, handoffs=[«"b"»])
    run(teams.RoundRobinGroupChat([x, a, b], max_turns=2))
  level: warn
  message: "Swarm"

a node with a forward and a back edge:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    builder = teams.DiGraphBuilder().add_node(a).add_node(b).add_node(c)
    builder.add_node(d := AssistantAgent("d", client)).add_edge(a, b).add_edge(b, c).add_edge(c, d, "DONE")
    «builder.add_edge(c, b, "AGAIN")»
    run(teams.GraphFlow([a, b, c, d], builder.build(), max_turns=6))
  level: warn
  message: "activation_group"

a back edge in its own group:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    builder = teams.DiGraphBuilder().add_node(a).add_node(b).add_node(c)
    builder.add_node(d := AssistantAgent("d", client)).add_edge(a, b).add_edge(b, c).add_edge(c, d, "DONE")
    builder.add_edge(c, b, "AGAIN", activation_group="again")
    run(teams.GraphFlow([a, b, c, d], builder.build(), max_turns=6))

a node with no edges:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    builder = teams.DiGraphBuilder().add_node(a).add_node(b).add_node(c)
    builder.add_edge(a, b)
    run(teams.GraphFlow([a, b, c], builder.build(), max_turns=6))
