a plain edge beside the router:
  agent.yml: |
    agentId: poem
    type: graph
    nodes: [{name: write}, {name: judge}]
    edges: [{from: __start__, to: write}, {from: write, to: judge}, «{from: judge, to: write}»]
    branches: [{from: judge, name: enough, outcomes: [{label: again, to: write}, {label: done}]}]
  level: error
  message: "`write` → `judge` → `write` has no way out (its edges are always taken, whatever `enough` decides)"
a router that never leaves:
  agent.yml: |
    agentId: poem
    type: graph
    bounds: [{setting: recursion_limit, limit: 25}]
    nodes: [{name: write}, {name: judge}]
    edges: [{from: __start__, to: write}, {from: write, to: judge}]
    branches: [{from: judge, name: enough, outcomes: [«{label: again, to: write}», {label: think, to: judge}]}]
  message: until `recursion_limit` (25) cuts it off
a router that leaves:
  agent.yml: |
    agentId: poem
    type: graph
    nodes: [{name: write}, {name: judge}]
    edges: [{from: __start__, to: write}, {from: write, to: judge}]
    branches: [{from: judge, outcomes: [{label: again, to: write}, {label: done}]}]
