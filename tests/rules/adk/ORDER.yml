an agent's own output:
  main.py: |
    import asyncio
    from google.adk import Agent
    from google.adk.runners import InMemoryRunner
    root_agent = Agent(name="a", instruction="Improve «{draft}».", output_key="draft")
    asyncio.run(InMemoryRunner(root_agent).run_debug("Hi"))
  level: error

a sibling's output:
  main.py: |
    import asyncio
    from google.adk import Agent
    from google.adk.agents import ParallelAgent
    from google.adk.runners import InMemoryRunner
    readers = [Agent(name="a", output_key="notes"), Agent(name="b", instruction="Use «{notes}».")]
    root_agent = ParallelAgent(name="both", sub_agents=readers)
    asyncio.run(InMemoryRunner(root_agent).run_debug("Hi"))
  level: error

the output of an agent that only transfers:
  main.py: |
    import asyncio
    from google.adk import Agent
    from google.adk.runners import InMemoryRunner
    clerk = Agent(name="b", instruction="Work on «{request}».")
    root_agent = Agent(name="a", output_key="request", sub_agents=[clerk])
    asyncio.run(InMemoryRunner(root_agent).run_debug("Hi"))
  level: error

an agent tool's output:
  main.py: |
    import asyncio
    from google.adk import Agent
    from google.adk.agents import SequentialAgent
    from google.adk.runners import InMemoryRunner
    from google.adk.tools import AgentTool
    first = Agent(name="a", tools=[AgentTool(Agent(name="c", output_key="facts"))])
    root_agent = SequentialAgent(name="top", sub_agents=[first, Agent(name="b", instruction="Use {facts}.")])
    asyncio.run(InMemoryRunner(root_agent).run_debug("Hi"))
