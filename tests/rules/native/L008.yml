ttl 0:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    memory: {enabled: true, ttl: «0»}
memory is off by default:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    memory: {ttl: 0}
