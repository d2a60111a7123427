a key that nothing supplies:
  main.py: |
    import asyncio
    from google.adk import Agent
    from google.adk.agents import SequentialAgent
    from google.adk.runners import InMemoryRunner
    first = Agent(name="a", output_key="draft")
    root_agent = SequentialAgent(name="top", sub_agents=[first, Agent(name="b", instruction="Edit «{drafts}».")])
    asyncio.run(InMemoryRunner(root_agent).run_debug("Hi"))
  level: error
  message: "did you mean `{draft}`"

doubled braces are no escape:
  main.py: |
    import asyncio
    from google.adk import Agent
    from google.adk.runners import InMemoryRunner
    root_agent = Agent(name="a", instruction="Write {«{name}»} where the name goes.")
    asyncio.run(InMemoryRunner(root_agent).run_debug("Hi"))
  level: error

with no session in the source, a client may supply it:
  main.py: |
    from google.adk import Agent
    root_agent = Agent(name="a", instruction="Greet {name}.")

braces that are text:
  main.py: |
    import asyncio
    from google.adk import Agent
    from google.adk.runners import InMemoryRunner
    text = 'Use {k?}, ${k}, {"a": 1}, {k.f}, {k[0]}, {a-b}, {foo:k} and {}.'
    root_agent = Agent(name="a", instruction=text, static_instruction="{k}", description="{k}")
    asyncio.run(InMemoryRunner(root_agent).run_debug("Hi"))

the node input is not a key:
  main.py: |
    import asyncio
    from google.adk import Agent, Workflow
    from google.adk.runners import InMemoryRunner
    root_agent = Workflow(name="w", edges=[("START", Agent(name="a", instruction="Answer «{node_input}»."))])
    asyncio.run(InMemoryRunner(root_agent).run_debug("Hi"))
  level: error

a callback and an event supply keys:
  main.py: |
    import asyncio
    from google.adk import Agent, Event, Workflow
    from google.adk.runners import InMemoryRunner
    def greet(callback_context):
        callback_context.state.update({"name": "Sam"})
    def start(node_input):
        return Event(state={"topic": "tides"})
    a = Agent(name="a", instruction="Tell {name} about {topic}.", before_agent_callback=[greet])
    root_agent = Workflow(name="w", edges=[("START", start, a)])
    asyncio.run(InMemoryRunner(root_agent).run_debug("Hi"))

a tool supplies a key to an agent tool:
  main.py: |
    import asyncio
    from google.adk import Agent
    from google.adk.runners import InMemoryRunner
    from google.adk.tools import AgentTool
    def remember(city: str, tool_context):
        tool_context.state["city"] = city
    root_agent = Agent(name="a", tools=[remember, AgentTool(Agent(name="b", instruction="Describe {city}."))])
    asyncio.run(InMemoryRunner(root_agent).run_debug("Hi"))

an artifact that nothing saves:
  main.py: |
    import asyncio
    from google.adk import Agent
    from google.adk.runners import InMemoryRunner
    root_agent = Agent(name="a", instruction="Sum up «{artifact.report.txt}».")
    asyncio.run(InMemoryRunner(root_agent).run_debug("Hi"))
  level: error

an artifact that a callback saves:
  main.py: |
    import asyncio
    from google.adk import Agent
    from google.adk.runners import InMemoryRunner
    from google.genai import types
    async def fetch(callback_context):
        await callback_context.save_artifact("report.txt", types.Part(text="Calm."))
    root_agent = Agent(name="a", instruction="Sum up {artifact.report.txt}.", before_agent_callback=fetch)
    asyncio.run(InMemoryRunner(root_agent).run_debug("Hi"))

a state that cannot be read:
  main.py: |
    import asyncio
    import os
    from google.adk import Agent
    from google.adk.runners import InMemoryRunner
    runner = InMemoryRunner(Agent(name="a", instruction="Use {PATH}."), app_name="app")
    async def main():
        await runner.session_service.create_session(app_name="app", user_id="u", session_id="s", state=dict(os.environ))
        await runner.run_debug("Hi", user_id="u", session_id="s")
    asyncio.run(main())

in a file that code runs:
  main.py: |
    import asyncio
    from google.adk.runners import InMemoryRunner
    from google.adk.agents.config_agent_utils import from_config
    root_agent = from_config("app/root_agent.yaml")
    asyncio.run(InMemoryRunner(root_agent).run_debug("Hi"))
  app/root_agent.yaml: |
    name: a
    instruction: |
      Be brief.
      Greet «{user:name}».
  level: error
