one finding for a node and all behind it:
  agent.yml: |
    agentId: mail
    type: graph
    nodes: [{name: draft}, {name: «redact»}, {name: log}]
    edges: [{from: __start__, to: draft}, {from: redact, to: log}]
  level: warn
  message: nor to `log` after it
a dead node holds up a live one:
  agent.yml: |
    agentId: mail
    type: graph
    schedule: dataflow
    nodes: [{name: send}, {name: «footer»}]
    edges: [{from: __start__, to: send}, {from: footer, to: send}]
  message: waits for it at `send`
the framework refuses it:
  agent.yml: |
    agentId: mail
    type: graph
    unreachableRaises: true
    nodes: [{name: draft}, {name: «redact»}]
    edges: [{from: __start__, to: draft}]
  level: error
a join over alternatives:
  agent.yml: |
    agentId: mail
    type: graph
    nodes: [{name: refund}, {name: reject}, {name: send}]
    edges: [«{from: [refund, reject], to: send}»]
    branches: [{from: __start__, name: decide, outcomes: [{label: a, to: refund}, {label: b, to: reject}]}]
  message: "`decide` never lets one run reach them all"
a misspelt edge is the cause:
  agent.yml: |
    agentId: mail
    type: graph
    nodes: [{name: draft}, {name: redact}]
    edges: [{from: __start__, to: draft}, {from: draft, to: redakt}]
