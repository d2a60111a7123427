no turns:
  main.py: |
    from agents import Agent, Runner
    Runner.run_sync(Agent(name="a"), "Hi", max_turns=«0»)
  level: error
