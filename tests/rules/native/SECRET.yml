header:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    app: {mcp: {custom: {nodes: {docs: {headers: {Authorization: «Bearer 9fK2mQ7xL4vB8nR1tY6w»}}}}}}
header from the environment:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    app: {mcp: {custom: {nodes: {docs: {headers: {Authorization: 'Bearer ${TOKEN}'}}}}}}
