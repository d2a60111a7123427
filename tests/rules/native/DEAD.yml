node with no edge:
  agent.yml: |
    agentId: flow
    type: graph
    nodes: [{id: a}, {id: «b»}]
    edges: [{from: __start__, to: a}]
edges that cannot be read:
  agent.yml: |
    agentId: flow
    type: graph
    nodes: [{id: a}, {id: b}]
    edges: [{from: __start__, to: a}]
    unknown: [edges]
