empty routes:
  agent.yml: |
    type: router
    model: gpt-4o-mini
    classifier: {prompt: Pick one.}
    routes:
      «a»:
      «b»: {}
      «c»: ''
      d: Yes.
outcome with no node:
  agent.yml: |
    agentId: flow
    type: graph
    nodes: [{id: draft}]
    branches:
      - {from: __start__, outcomes: [{label: go, to: «drafts»}]}
  message: '`draft`'
full routes:
  agent.yml: |
    type: router
    model: gpt-4o-mini
    classifier: {prompt: Pick one.}
    routes: {a: Yes., b: {prompt: Go.}}
