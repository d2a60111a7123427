no exit and no bound:
  agent.yml: |
    type: «parallel»
    model: gpt-4o-mini
    agents: [{name: a, prompt: Write.}, {name: b, prompt: Judge.}]
    multiagent: {}
a bound:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    agents: [{name: a, prompt: Write.}, {name: b, prompt: Judge.}]
    multiagent: {maxRounds: 6}
no conversation:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    agents: [{name: a, prompt: Write.}, {name: b, prompt: Judge.}]
