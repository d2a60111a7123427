two hundred steps:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {localTools: [search, terminate]}
    react: {maxSteps: «200»}
a hundred steps:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {localTools: [search, terminate]}
    react: {maxSteps: 100}
