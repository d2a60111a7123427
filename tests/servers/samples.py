"""Pipelines with known results."""

MODEL = "model: {name: gpt-4o, maxTokens: 100}\n"
CHEAP = "agentId: cheap\ntype: simple\nsystemPrompt: Help.\n" + MODEL
FAULTY = f"""\
agentId: notes
type: chain
{MODEL}steps:
  - {{name: count, prompt: Count., outputType: Int}}
  - name: write
    type: parallel
    inputType: Str
    agents:
      - {{name: left, prompt: Write., writes: [notes]}}
      - {{name: right, prompt: Write., writes: [notes]}}
"""  # error T-COMPOSE on line 8, warn PAR, and three model calls
UNPRICED = "agentId: unpriced\ntype: simple\nsystemPrompt: Help.\nmodel: {name: my-model}\n"
UNBOUNDED = f"agentId: endless\ntype: loop\n{MODEL}body: {{prompt: Again.}}\n"
BROKEN = "agentId: broken\ntype: simple\nsystemPrompt: [Help.\n"
CREW = """\
from crewai import Agent, Crew, Task
scout = Agent(role="r", goal="g", backstory="b", llm="gpt-4o", allow_delegation=True)
Crew(agents=[scout], tasks=[Task(description="d", expected_output="e", agent=scout)]).kickoff()
"""  # warn L020


def delegating_to(path):
    return f"type: react\nsystemPrompt: Help.\n{MODEL}mcp: {{localTools: [terminate]}}\n" + (
        f"subAgents: {{helper: {{description: Helps., config: '{path}'}}}}\n"
    )
