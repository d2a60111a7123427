placeholder with no input:
  agent.yml: |
    agentId: flow
    type: graph
    store: {initial: [topic]}
    edges: [{from: __start__, to: a}, {from: a, to: b}]
    nodes: [{id: a, reads: [«{key: topc, placeholder: true}»]}, {id: b}]
placeholder with an input:
  agent.yml: |
    agentId: flow
    type: graph
    store: {initial: [topic]}
    edges: [{from: __start__, to: a}, {from: a, to: b}]
    nodes: [{id: a, reads: [{key: topic, placeholder: true}]}, {id: b}]
