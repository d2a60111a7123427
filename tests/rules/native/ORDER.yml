read before the write:
  agent.yml: |
    agentId: flow
    type: graph
    store: {initial: [topic]}
    edges: [{from: __start__, to: a}, {from: a, to: b}]
    nodes: [{id: a, reads: [«draft»]}, {id: b, writes: [draft]}]
read after the write:
  agent.yml: |
    agentId: flow
    type: graph
    store: {initial: [topic]}
    edges: [{from: __start__, to: a}, {from: a, to: b}]
    nodes: [{id: a, writes: [draft]}, {id: b, reads: [draft]}]
