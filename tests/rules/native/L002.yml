no model:
  agent.yml: |
    type: «simple»
    systemPrompt: Answer.
settings with no name:
  agent.yml: |
    type: «simple»
    systemPrompt: Answer.
    model: {temperature: 1}
nothing to inherit:
  agent.yml: |
    type: chain
    steps:
      - {name: «a», prompt: Go.}
      - {name: b, prompt: Go., model: gpt-4o}
inherited through two levels:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    steps:
      - type: parallel
        agents: [{prompt: A.}, {prompt: B., model: {temperature: 1}}]
name from the environment:
  agent.yml: |
    type: simple
    systemPrompt: Answer.
    model:
      name: ${MODEL}
a sub-agent file stands alone:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    subAgents: {helper: {config: helper.yml}}
  helper.yml: |
    type: «simple»
    systemPrompt: Help.
