names that become one tool name:
  main.py: |
    from agents import Agent
    agent = Agent(name="a", handoffs=[Agent(name="Bill Agent"), «Agent(name="bill-agent")»])
  level: warn
  message: "transfer_to_bill_agent"

names of one length in another script:
  main.py: |
    from agents import Agent
    agent = Agent(name="a", handoffs=[Agent(name="会計"), «Agent(name="営業")»])
  level: warn

a run that refuses collisions:
  main.py: |
    from agents import Agent, RunConfig, Runner, function_tool
    @function_tool
    def look(query: str) -> str:
        return "nothing"
    agent = Agent(name="a", tools=[look, «Agent(name="b").as_tool("look", "Looks.")»])
    Runner.run_sync(agent, "Hi", run_config=RunConfig(tool_name_collision_policy="error"))
  level: error

one agent as a handoff and as a tool:
  main.py: |
    from agents import Agent
    helper = Agent(name="b")
    agent = Agent(name="a", tools=[helper.as_tool(None, None)], handoffs=[helper])
