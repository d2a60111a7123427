no limit on a tool loop:
  main.py: |
    from agents import Agent, Runner, function_tool
    @function_tool
    def look(query: str) -> str:
        return "nothing"
    Runner.run_sync(Agent(name="a", tools=[look]), "Hi", max_turns=«None»)
  level: warn

no limit where nothing can repeat:
  main.py: |
    from agents import Agent, Runner
    Runner.run_sync(Agent(name="a", handoffs=[Agent(name="b")]), "Hi", max_turns=None)

None is the default for an agent tool:
  main.py: |
    from agents import Agent, function_tool
    @function_tool
    def look(query: str) -> str:
        return "nothing"
    agent = Agent(name="a", tools=[Agent(name="b", tools=[look]).as_tool("b", "B.", max_turns=None)])
