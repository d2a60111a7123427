default bound:
  agent.yml: |
    type: «react»
    model: gpt-4o-mini
    systemPrompt: Go.
    mcp: {localTools: [search, terminate]}
    runtime: {maxSteps: 500}
  level: warn
  message: of 10
written bound:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {localTools: [search, terminate]}
    react: {maxSteps: 10}
bound from the environment:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {localTools: [search, terminate]}
    react:
      maxSteps: ${STEPS}
