one name twice:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    steps:
      - {name: a, prompt: Go.}
      - {name: «a», prompt: Go.}
steps with no names:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    steps: [{prompt: Go.}, {prompt: Go.}]
