a tool choice that is never released:
  main.py: |
    from agents import Agent, ModelSettings, function_tool
    @function_tool
    def look(query: str) -> str:
        return "nothing"
    settings = ModelSettings(tool_choice="required")
    agent = Agent(name="a", tools=[look], model_settings=settings, reset_tool_choice=«False»)
  level: error
  message: "(10)"

the forced tool is not the one that stops:
  main.py: |
    from agents import Agent, StopAtTools, function_tool
    @function_tool
    def look(query: str) -> str:
        return "nothing"
    agent = Agent(
        name="a",
        tools=[look, Agent(name="b").as_tool("finish", "Ends.")],
        model_settings={"tool_choice": "look"},
        tool_use_behavior=StopAtTools(stop_at_tool_names=["finish"]),
        reset_tool_choice=«False»,
    )
  level: error

behind a handoff, and forced by the run:
  main.py: |
    from agents import Agent, ModelSettings, RunConfig, Runner, function_tool
    @function_tool
    def look(query: str) -> str:
        return "nothing"
    clerk = Agent(name="b", tools=[look], reset_tool_choice=«False»)
    config = RunConfig(model_settings=ModelSettings(tool_choice="required"))
    Runner.run_sync(Agent(name="a", handoffs=[clerk]), "Hi", run_config=config)
  level: error

a handoff is a way out:
  main.py: |
    from agents import Agent, ModelSettings
    settings = ModelSettings(tool_choice="required")
    agent = Agent(name="a", handoffs=[Agent(name="b")], model_settings=settings, reset_tool_choice=False)

so is a stopping tool:
  main.py: |
    from agents import Agent, ModelSettings, function_tool
    @function_tool
    def look(query: str) -> str:
        return "nothing"
    agent = Agent(
        name="a",
        tools=[look],
        model_settings=ModelSettings(tool_choice="required"),
        tool_use_behavior="stop_on_first_tool",
        reset_tool_choice=False,
    )

the choice is released by default:
  main.py: |
    from agents import Agent, ModelSettings, function_tool
    @function_tool
    def look(query: str) -> str:
        return "nothing"
    agent = Agent(name="a", tools=[look], model_settings=ModelSettings(tool_choice="required"))
