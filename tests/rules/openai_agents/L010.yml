the turns of an agent tool:
  main.py: |
    from agents import Agent, function_tool
    @function_tool
    def look(query: str) -> str:
        return "nothing"
    agent = Agent(name="a", tools=[Agent(name="b", tools=[look]).as_tool("b", "B.", max_turns=«80»)])
  level: warn
