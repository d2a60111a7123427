two tools of parallel agents write one key:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import ParallelAgent
    def note(text: str, tool_context):
        tool_context.state["note"] = text
    def remark(text: str, tool_context):
        tool_context.state[«"note"»] = text
    root_agent = ParallelAgent(name="both", sub_agents=[Agent(name="a", tools=[note]), Agent(name="b", tools=[remark])])
  level: warn

a sibling's key, where a client may have set it:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import ParallelAgent
    readers = [Agent(name="a", output_key="notes"), Agent(name="b", instruction="Use «{notes?}».")]
    root_agent = ParallelAgent(name="both", sub_agents=readers)
  level: warn

a fan-out:
  main.py: |
    from google.adk import Agent, Workflow
    from google.adk.workflow import JoinNode
    a, b = Agent(name="a", output_key="text"), Agent(name="b", output_key=«"text"»)
    root_agent = Workflow(name="w", edges=[("START", (a, b), JoinNode(name="both"))])
  level: warn

one after the other:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import SequentialAgent
    a, b = Agent(name="a", output_key="text"), Agent(name="b", output_key="text")
    root_agent = SequentialAgent(name="top", sub_agents=[a, b])
