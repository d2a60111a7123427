a call limit of zero is none:
  main.py: |
    import asyncio
    from google.adk import Agent
    from google.adk.agents import RunConfig
    from google.adk.runners import InMemoryRunner
    def look(query: str) -> str:
        return "nothing"
    runner = InMemoryRunner(Agent(name="a", tools=[look]))
    asyncio.run(runner.run_debug("Hi", run_config=RunConfig(max_llm_calls=«0»)))
  level: warn
