size 0:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    memory: {enabled: true, size: «0»}
default size:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    memory: {enabled: true}
