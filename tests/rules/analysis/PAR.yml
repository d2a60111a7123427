three writers are one finding:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    agents:
      - {name: legal, prompt: Review., writes: [notes]}
      - {name: finance, prompt: Review., writes: [«notes»]}
      - {name: risk, prompt: Review., writes: [notes]}
  level: warn
  message: the same goes for `risk`
the framework raises:
  agent.yml: |
    agentId: review
    type: graph
    store: {channels: [notes], clashRaises: true}
    nodes: [{name: legal, writes: [notes]}, {name: finance, writes: [«notes»]}]
    edges: [{from: __start__, to: legal}, {from: __start__, to: finance}]
  level: error
  message: give `notes` a reducer
a reader beside the writer:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    agents:
      - {name: legal, prompt: Review., writes: [notes]}
      - {name: summary, prompt: Sum up., reads: [«notes»]}
  message: run `summary` after `legal`
a read that can never succeed is left to ORDER:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    store: {initial: []}
    agents:
      - {name: legal, prompt: Review., writes: [notes]}
      - {name: summary, prompt: Sum up., reads: [notes]}
a fragment is checked too:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    fragment: true
    agents:
      - {name: legal, prompt: Review., writes: [notes]}
      - {name: finance, prompt: Review., writes: [«notes»]}
