printed from a framework:
  agent.yml: |
    agentId: a
    type: «react»
    framework: crewai
    exits: [framework]
terminate is the agent's own:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {localTools: [search, terminate]}
