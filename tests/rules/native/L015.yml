'on':
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    memory: {enabled: «true»}
'off':
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    memory: {enabled: false}
