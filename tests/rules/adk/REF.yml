a missing file:
  app/root_agent.yaml: |
    name: a
    instruction: Help.
    sub_agents: [{config_path: «parts/biling.yaml»}]
  app/parts/billing.yaml: |
    name: billing
    instruction: Help.
  level: error
  message: "did you mean `parts/billing.yaml`"

an unknown class:
  app/root_agent.yaml: |
    name: a
    agent_class: «SequenceAgent»
  level: error
  message: "did you mean `SequentialAgent`"

an unknown built-in tool:
  app/root_agent.yaml: |
    name: a
    instruction: Help.
    tools: [{name: «exit_lop»}]
  level: error
  message: "did you mean `exit_loop`"

a function that the module lacks:
  app/root_agent.yaml: |
    name: a
    instruction: Help.
    tools: [{name: app.tools.look}, {name: «app.tools.lookup»}]
  app/tools.py: |
    def look(query: str) -> str:
        return "nothing"
  level: error
  message: "did you mean `app.tools.look`"

an agent tool and an agent from code:
  app/root_agent.yaml: |
    name: a
    instruction: Help.
    tools: [{name: AgentTool, args: {agent: {config_path: b.yaml}}}]
    sub_agents: [{code: app.parts.helper}]
  app/b.yaml: |
    name: b
    instruction: Help.
  app/parts.py: |
    from google.adk import Agent
    helper = Agent(name="helper")

an unknown node:
  app/root_agent.yaml: |
    agent_class: Workflow
    name: w
    edges:
      - [START, draft.yaml]
      - [«drafts», {name: b, instruction: Help.}]
  app/draft.yaml: |
    name: draft
    instruction: Help.
  level: error
  message: "did you mean `draft`"
