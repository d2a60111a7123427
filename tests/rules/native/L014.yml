temperature 0:
  agent.yml: |
    type: simple
    systemPrompt: Go.
    model: {name: gpt-4o, temperature: «0»}
no temperature:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
