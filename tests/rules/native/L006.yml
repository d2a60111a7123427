no steps:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    chain: {«steps»: []}
steps left out:
  agent.yml: |
    type: «chain»
    model: gpt-4o-mini
graph with no entry:
  agent.yml: |
    agentId: flow
    type: «graph»
    nodes: [{id: a}]
steps of the wrong type are VALUE's:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    steps: draft
one step:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    steps: [{prompt: Go.}]
