only terminate:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {«localTools»: [terminate]}
a server's tool:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {localTools: [terminate], onlineTool: {docs: [search]}}
a sub-agent:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {localTools: [terminate]}
    subAgents: {helper: {inline: {prompt: Help.}}}
