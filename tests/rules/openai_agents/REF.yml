a stopping tool that does not exist:
  main.py: |
    from agents import Agent, StopAtTools, function_tool
    @function_tool
    def look(query: str) -> str:
        return "nothing"
    agent = Agent(name="a", tools=[look], tool_use_behavior=StopAtTools(stop_at_tool_names=[«"lookup"»]))
  level: warn
  message: "did you mean `look`"

the name that a tool is given counts:
  main.py: |
    from agents import Agent, function_tool
    @function_tool(name_override="find")
    def look(query: str) -> str:
        return "nothing"
    agent = Agent(name="a", tools=[look], tool_use_behavior={"stop_at_tool_names": ["find", «"look"»]})
  level: warn

a tool choice from another provider:
  main.py: |
    from agents import Agent, ModelSettings, function_tool
    @function_tool
    def look(query: str) -> str:
        return "nothing"
    agent = Agent(name="a", tools=[look], model_settings=ModelSettings(tool_choice=«"any"»))
  level: warn

a handoff as the tool choice:
  main.py: |
    from agents import Agent, ModelSettings
    settings = ModelSettings(tool_choice="transfer_to_help_desk")
    agent = Agent(name="a", handoffs=[Agent(name="Help desk")], model_settings=settings)
