output that nothing reads:
  agent.yml: |
    agentId: flow
    type: graph
    model: gpt-4o-mini
    edges: [{from: __start__, to: a}]
    store: {results: [answer]}
    nodes: [{id: «a», writes: [draft], body: {prompt: Go.}}]
output that leaves the run:
  agent.yml: |
    agentId: flow
    type: graph
    model: gpt-4o-mini
    edges: [{from: __start__, to: a}]
    store: {results: [draft]}
    nodes: [{id: a, writes: [draft], body: {prompt: Go.}}]
