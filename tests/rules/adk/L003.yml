a loop of no passes:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import LoopAgent
    root_agent = LoopAgent(name="again", sub_agents=[Agent(name="a")], max_iterations=«0»)
  level: error

which used to mean no limit:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import LoopAgent
    from google.adk.tools import exit_loop
    root_agent = LoopAgent(name="again", sub_agents=[Agent(name="a", tools=[exit_loop])], max_iterations=0)
  requirements.txt: |
    google-adk==1.22.0

fewer calls than steps:
  main.py: |
    import asyncio
    from google.adk import Agent
    from google.adk.agents import RunConfig, SequentialAgent
    from google.adk.runners import InMemoryRunner
    a, b = Agent(name="a"), Agent(name="b")
    runner = InMemoryRunner(SequentialAgent(name="top", sub_agents=[a, b]))
    asyncio.run(runner.run_debug("Hi", run_config=RunConfig(max_llm_calls=«1»)))
  level: error
  message: "needs 2"
