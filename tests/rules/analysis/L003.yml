a limit below the shortest run:
  agent.yml: |
    agentId: essay
    type: graph
    bounds: [{setting: recursion_limit, limit: «3», raises: true}]
    nodes: [{name: plan}, {name: write}, {name: edit}]
    edges: [{from: __start__, to: plan}, {from: plan, to: write}, {from: write, to: edit}]
  level: error
  message: its shortest run needs 4
a limit that just fits:
  agent.yml: |
    agentId: essay
    type: graph
    bounds: [{setting: recursion_limit, limit: 4, raises: true}]
    nodes: [{name: plan}, {name: write}, {name: edit}]
    edges: [{from: __start__, to: plan}, {from: plan, to: write}, {from: write, to: edit}]
a router offers a short way:
  agent.yml: |
    agentId: essay
    type: graph
    bounds: [{limit: 2, raises: true}]
    nodes: [{name: plan}, {name: write}, {name: edit}]
    edges: [{from: __start__, to: plan}, {from: write, to: edit}]
    branches: [{from: plan, outcomes: [{label: go, to: write}, {label: stop}]}]
a run that pauses gets a fresh limit:
  agent.yml: |
    agentId: essay
    type: graph
    bounds: [{limit: 3, raises: true}]
    nodes: [{name: plan}, {name: write, exits: [human]}, {name: edit}]
    edges: [{from: __start__, to: plan}, {from: plan, to: write}, {from: write, to: edit}]
