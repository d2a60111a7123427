the writer comes later:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    store: {initial: []}
    steps:
      - {name: write, prompt: Write., reads: [«{key: outline, required: true}»]}
      - {name: plan, prompt: Plan., writes: [outline]}
  level: error
  message: "`plan` cannot have written it by then"
one route skips the writer:
  agent.yml: |
    agentId: essay
    type: graph
    store: {initial: []}
    nodes: [{name: plan, writes: [outline]}, {name: write, reads: [«{key: outline, required: true}»]}]
    edges: [{from: plan, to: write}]
    branches: [{from: __start__, outcomes: [{label: long, to: plan}, {label: short, to: write}]}]
  level: warn
  message: a run can get there without `plan`
the caller may supply it:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    store: {}
    steps:
      - {name: write, prompt: Write., reads: [{key: outline, required: true}]}
      - {name: plan, prompt: Plan., writes: [outline]}
