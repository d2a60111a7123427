one finding for all who inherit it:
  agent.yml: |
    type: chain
    model: {name: gpt-4o, temperature: «1.8»}
    steps: [{prompt: A.}, {prompt: B.}]
at the limit:
  agent.yml: |
    type: simple
    systemPrompt: Go.
    model: {name: gpt-4o, temperature: 1.5}
