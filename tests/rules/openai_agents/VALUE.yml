no name:
  main.py: |
    from agents import Agent
    agent = «Agent»(instructions="Help.")
  level: error
  message: "needs a `name`"

instructions in the second place are the handoff description:
  main.py: |
    from agents import Agent
    agent = Agent("a", "Helps.")

a tuple of tools:
  main.py: |
    from agents import Agent, function_tool
    @function_tool
    def look(query: str) -> str:
        return "nothing"
    agent = Agent(name="a", tools=«(look,)»)
  level: error
  message: "needs a list"

one handoff with no list:
  main.py: |
    from agents import Agent
    agent = Agent(name="a", handoffs=«Agent(name="b")»)
  level: error
  message: "needs a list"

a list that a helper of the SDK returns:
  main.py: |
    from agents import Agent
    from agents.mcp import MCPUtil
    async def build(servers, context, base):
        return Agent(name="b", tools=await MCPUtil.get_all_function_tools(servers, True, context, base))
    agent = Agent(name="a")

a release that does not check types:
  main.py: |
    from agents import Agent
    agent = Agent(name="a", tools=())
  requirements.txt: |
    openai-agents==0.1.0

a stray comma after the instructions:
  main.py: |
    from agents import Agent
    text = "Help.",
    agent = Agent(name="a", instructions=«text»)
  level: error
  message: "not a tuple"

an unknown tool use behaviour:
  main.py: |
    from agents import Agent
    agent = Agent(name="a", tool_use_behavior=«"stop_on_first"»)
  level: error
  message: "stop_on_first_tool"

a list as tool use behaviour:
  main.py: |
    from agents import Agent
    agent = Agent(name="a", tool_use_behavior=«["look"]»)
  level: error

an instance as output type:
  main.py: |
    from agents import Agent
    from pydantic import BaseModel
    class Plan(BaseModel):
        title: str
    agent = Agent(name="a", output_type=«Plan(title="t")»)
  level: error
  message: "pass the class"

as_tool with no arguments:
  main.py: |
    from agents import Agent
    agent = Agent(name="a", tools=[«Agent(name="b").as_tool()»])
  level: error
  message: "tool_description"

a handoff input that nothing takes:
  main.py: |
    from agents import Agent, handoff
    from pydantic import BaseModel
    class Plan(BaseModel):
        title: str
    agent = Agent(name="a", handoffs=[handoff(Agent(name="b"), input_type=«Plan»)])
  level: error
  message: "on_handoff"

a dict parameter of a strict tool:
  main.py: |
    from typing import Optional
    from agents import Agent, function_tool
    @function_tool
    def save(«row: Optional[dict[str, int]]») -> str:
        return "saved"
    agent = Agent(name="a", tools=[save])
  level: error
  message: "strict_mode=False"

keyword arguments of a strict tool:
  main.py: |
    from agents import Agent, function_tool
    def save(**«row») -> str:
        return "saved"
    agent = Agent(name="a", tools=[function_tool(save)])
  level: error

the same in a tool that is not strict, and an untyped parameter:
  main.py: |
    from agents import Agent, function_tool
    @function_tool(strict_mode=False)
    def save(row: dict, note) -> str:
        return "saved"
    agent = Agent(name="a", tools=[save])

a context that is not first:
  main.py: |
    from agents import Agent, RunContextWrapper, function_tool
    @function_tool
    def save(text: str, «context: RunContextWrapper[dict]») -> str:
        return "saved"
    agent = Agent(name="a", tools=[save])
  level: error
  message: "first parameter"

a context that holds a dict:
  main.py: |
    from agents import Agent, RunContextWrapper, function_tool
    @function_tool
    def save(context: RunContextWrapper[dict], text: str) -> str:
        return "saved"
    agent = Agent(name="a", tools=[save])

a local shell with no executor:
  main.py: |
    from agents import Agent, ShellTool
    agent = Agent(name="a", tools=[«ShellTool»(needs_approval=True)])
  level: error
  message: "executor"

a tool that is called as a function:
  main.py: |
    from agents import Agent, function_tool
    @function_tool
    def look(query: str) -> str:
        return "nothing"
    print(«look("tides")»)
    agent = Agent(name="a", tools=[look])
  level: error
  message: "cannot be called"

a plain function as a tool:
  main.py: |
    from agents import Agent
    def look(query: str) -> str:
        return "nothing"
    agent = Agent(name="a", tools=[«look»])
  level: error
  message: "@function_tool"

a decorator of the project that makes the tool:
  main.py: |
    from agents import Agent, function_tool
    def logged_tool(function):
        return function_tool(function)
    @logged_tool
    def look(query: str) -> str:
        return "nothing"
    agent = Agent(name="a", tools=[look])

an agent as a tool:
  main.py: |
    from agents import Agent
    helper = Agent(name="b")
    agent = Agent(name="a", tools=[«helper»])
  level: error
  message: "as_tool"

a handoff as a tool:
  main.py: |
    from agents import Agent, handoff
    agent = Agent(name="a", tools=[«handoff(Agent(name="b"))»])
  level: error
  message: "move it to `handoffs`"

a method and a class that are not called:
  main.py: |
    from agents import Agent, WebSearchTool
    helper = Agent(name="b")
    agent = Agent(name="a", tools=[«helper.as_tool», «WebSearchTool»])
  level: error

a dict deep in the output type:
  main.py: |
    from agents import Agent
    from pydantic import BaseModel
    class Line(BaseModel):
        prices: dict[str, float] | None
    class Receipt(BaseModel):
        lines: list[Line]
    agent = Agent(name="a", output_type=«Receipt»)
  level: error
  message: "Line.prices"

an output type that allows extra fields:
  main.py: |
    from agents import Agent
    from pydantic import BaseModel, ConfigDict
    class Plan(BaseModel):
        model_config = ConfigDict(extra="allow")
    agent = Agent(name="a", output_type=«Plan»)
  level: error
  message: "extra fields"

a plain class as output type:
  main.py: |
    from agents import Agent
    class Plan:
        title: str
    agent = Agent(name="a", output_type=«Plan»)
  level: error
  message: "plain class"

output types that work:
  main.py: |
    from dataclasses import dataclass
    from agents import Agent, AgentOutputSchema
    @dataclass
    class Plan:
        steps: list[str]
        title: str = ""
    loose = Agent(name="b", output_type=AgentOutputSchema(dict[str, int], strict_json_schema=False))
    agent = Agent(name="a", output_type=Plan, handoffs=[loose, Agent(name="c", output_type=list[str])])

an unknown provider prefix:
  main.py: |
    from agents import Agent, Runner
    Runner.run_sync(Agent(name="a", model=«"anthropic/claude-sonnet-4-5"»), "Hi")
  level: error
  message: "litellm/anthropic/claude-sonnet-4-5"

the run's model takes its place:
  main.py: |
    from agents import Agent, RunConfig, Runner
    agent = Agent(name="a", model="anthropic/claude-sonnet-4-5")
    Runner.run_sync(agent, "Hi", run_config=RunConfig(model="gpt-5.5"))

instructions that take one parameter:
  main.py: |
    from agents import Agent
    agent = Agent(name="a", instructions=«lambda context: "Help."»)
  level: error
  message: "two parameters"

a guardrail with no decorator:
  main.py: |
    from agents import Agent, GuardrailFunctionOutput
    def polite(context, agent, text):
        return GuardrailFunctionOutput(None, False)
    agent = Agent(name="a", input_guardrails=[«polite»])
  level: error
  message: "@input_guardrail"

a hosted tool on a Chat Completions model:
  main.py: |
    from agents import Agent, OpenAIChatCompletionsModel, WebSearchTool
    from openai import AsyncOpenAI
    model = OpenAIChatCompletionsModel("gpt-5.5", AsyncOpenAI())
    agent = Agent(name="a", model=model, tools=[«WebSearchTool()»])
  level: error
  message: "Chat Completions"

a string as the turn limit:
  main.py: |
    from agents import Agent, Runner
    Runner.run_sync(Agent(name="a"), "Hi", max_turns=«"5"»)
  level: error

a tool among the handoffs:
  main.py: |
    from agents import Agent, function_tool
    @function_tool
    def look(query: str) -> str:
        return "nothing"
    agent = Agent(name="a", handoffs=[«look»])
  level: error
  message: "move it to `tools`"

a name and a list among the handoffs:
  main.py: |
    from agents import Agent
    agent = Agent(name="a", handoffs=[«"billing"», «[Agent(name="b")]»])
  level: warn
  message: "drops it"

a required tool call with no tool:
  main.py: |
    from agents import Agent, ModelSettings
    agent = Agent(name="a", model_settings=ModelSettings(tool_choice=«"required"»))
  level: warn

a module of the project that is named agents:
  main.py: |
    from agents import Agent
    from crewai import Crew
    agent = Agent(role="scout", tools=())
    crew = Crew(agents=[], tasks=[], process="sequential")
  agents.py: |
    from crewai import Agent
