a loop that nothing ends:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import LoopAgent
    def look(query: str) -> str:
        return "nothing"
    root_agent = «LoopAgent»(name="again", sub_agents=[Agent(name="a", tools=[look])])
  level: error
  message: "`max_llm_calls` (500)"

a fixed number of passes:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import LoopAgent
    root_agent = LoopAgent(name="again", sub_agents=[Agent(name="a")], max_iterations=3)

an escalation ends every loop around it:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import LoopAgent
    from google.adk.tools import exit_loop
    inner = LoopAgent(name="inner", sub_agents=[Agent(name="a", tools=[exit_loop])])
    root_agent = LoopAgent(name="outer", sub_agents=[inner])

but does not leave an agent tool:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import LoopAgent
    from google.adk.tools import AgentTool, exit_loop
    judge = Agent(name="judge", tools=[exit_loop])
    root_agent = «LoopAgent»(name="again", sub_agents=[Agent(name="a", tools=[AgentTool(judge)])])
  level: error

a tool that escalates through a helper:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import LoopAgent
    from google.adk.tools import FunctionTool
    def stop(context):
        context.actions.escalate = True
    def approve(tool_context):
        stop(tool_context)
    root_agent = LoopAgent(name="again", sub_agents=[Agent(name="a", tools=[FunctionTool(approve)])])

a custom agent that escalates:
  main.py: |
    from google.adk import Agent, Event
    from google.adk.agents import BaseAgent, LoopAgent
    from google.adk.events import EventActions
    class Check(BaseAgent):
        async def _run_async_impl(self, ctx):
            yield Event(author=self.name, actions=EventActions(escalate=len(ctx.session.events) > 2))
    root_agent = LoopAgent(name="again", sub_agents=[Agent(name="a"), Check(name="check")])

a custom agent whose sub-agent does:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import BaseAgent, LoopAgent
    from google.adk.tools import exit_loop
    class Each(BaseAgent):
        async def _run_async_impl(self, ctx):
            for agent in self.sub_agents:
                async for event in agent.run_async(ctx):
                    yield event
    root_agent = LoopAgent(name="again", sub_agents=[Each(name="each", sub_agents=[Agent(name="a", tools=[exit_loop])])])

a custom agent that does not:
  main.py: |
    from google.adk import Agent, Event
    from google.adk.agents import BaseAgent, LoopAgent
    from google.adk.events import EventActions
    class Check(BaseAgent):
        async def _run_async_impl(self, ctx):
            yield Event(author=self.name, actions=EventActions(state_delta={"done": True}))
    root_agent = «LoopAgent»(name="again", sub_agents=[Agent(name="a"), Check(name="check")])
  level: error

a callback that escalates and changes nothing:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import LoopAgent
    def stop(callback_context):
        callback_context.actions.escalate = True
    root_agent = «LoopAgent»(name="again", sub_agents=[Agent(name="a", after_agent_callback=stop)])
  level: error

one that changes the state too:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import LoopAgent
    def stop(callback_context):
        callback_context.actions.escalate = True
        callback_context.state["done"] = True
    root_agent = LoopAgent(name="again", sub_agents=[Agent(name="a", after_agent_callback=stop)])

a tool that cannot be read:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import LoopAgent
    from elsewhere import approve
    root_agent = LoopAgent(name="again", sub_agents=[Agent(name="a", tools=[approve])])

a loop in a file:
  app/root_agent.yaml: |
    «name»: again
    agent_class: LoopAgent
    sub_agents: [{config_path: a.yaml}]
  app/a.yaml: |
    name: a
    instruction: Help.
  level: error

a forced tool call:
  main.py: |
    from google.adk import Agent
    from google.genai import types
    def look(query: str) -> str:
        return "nothing"
    mode = types.FunctionCallingConfig(mode=«"ANY"»)
    config = types.GenerateContentConfig(tool_config=types.ToolConfig(function_calling_config=mode))
    root_agent = Agent(name="a", tools=[look], generate_content_config=config)
  level: error
  message: "ANY"

with a tool that ends the turn:
  main.py: |
    from google.adk import Agent
    from google.genai import types
    def finish(tool_context):
        tool_context.actions.skip_summarization = True
    mode = types.FunctionCallingConfig(mode="ANY")
    config = types.GenerateContentConfig(tool_config=types.ToolConfig(function_calling_config=mode))
    root_agent = Agent(name="a", tools=[finish], generate_content_config=config)

a cycle with no route:
  main.py: |
    from google.adk import Agent, Workflow
    a, b = Agent(name="a"), Agent(name="b")
    root_agent = Workflow(name="w", edges=[("START", a, b, «a»)])
  level: error
  message: "refuses the graph"

a cycle whose every route stays in it:
  main.py: |
    from google.adk import Agent, Event, Workflow
    a = Agent(name="a")
    def again(node_input):
        return Event(route=«"again"»)
    root_agent = Workflow(name="w", edges=[("START", a, again, {"again": a})])
  level: error

a route that is not always emitted:
  main.py: |
    from google.adk import Agent, Context, Workflow
    a = Agent(name="a")
    def again(ctx: Context, node_input: str):
        if "again" in node_input:
            ctx.route = "again"
    root_agent = Workflow(name="w", edges=[("START", a, again, {"again": a})])
