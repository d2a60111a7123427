misspelt:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    react: {«maxStep»: 3}
  message: '`maxSteps`'
wrong level:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    «temperature»: 0.2
  message: under `model`
another type's section:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    «react»: {maxSteps: 3}
  message: 'type: react'
prompt at the top:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    «prompt»: Go.
  message: systemPrompt
deep in a step:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    steps: [{prompt: Go., guard: {«retries»: 2}}]
open mappings and own keys:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    hooks: {a: 1}
    sandbox: {b: 2}
    a2a: {c: 3}
    isolation: {d: 4}
    x-team: search
