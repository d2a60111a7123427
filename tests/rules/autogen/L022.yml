a cyclic graph:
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
    builder = teams.DiGraphBuilder().add_node(a).add_node(b).add_node(c)
    builder.add_edge(a, b).add_edge(b, a, "AGAIN").add_edge(b, c, "DONE").set_entry_point(a)
    teams.GraphFlow([a, b, c], builder.build(), termination_condition=«stop.TextMentionTermination»("END"))
  level: warn

an and keeps no bound:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    teams.RoundRobinGroupChat([a, b], termination_condition=«stop.TextMentionTermination»("DONE") & stop.MaxMessageTermination(5))
  level: warn

an or keeps the bound:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    done = stop.TextMentionTermination("DONE")
    done |= stop.MaxMessageTermination(5)
    teams.RoundRobinGroupChat([a, b], termination_condition=done)

a member's turn always comes:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    teams.RoundRobinGroupChat([a, b], termination_condition=stop.SourceMatchTermination(["b"]))

a person takes part:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    from autogen_agentchat.agents import UserProxyAgent
    teams.RoundRobinGroupChat([a, UserProxyAgent("me")], termination_condition=stop.TextMentionTermination("DONE"))

every member's reply ends the run:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    ends = stop.SourceMatchTermination(["a"]) | stop.TextMessageTermination("b")
    run(teams.SelectorGroupChat([a, b], client, termination_condition=ends))

one member's reply does not end the run:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    run(teams.SelectorGroupChat([a, b, c], client, termination_condition=«stop.SourceMatchTermination»(["a", "b"])))
  level: warn

a filter replies under the name of its agent:
  agentchat.py: *agentchat
  main.py: |
    from agentchat import *
    from autogen_agentchat.agents import MessageFilterAgent, MessageFilterConfig
    quiet = MessageFilterAgent("quiet", b, MessageFilterConfig(per_source=[]))
    run(teams.RoundRobinGroupChat([a, quiet], termination_condition=stop.SourceMatchTermination(["b"])))
