termination text:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    agents: [{name: a, prompt: Write.}, {name: b, prompt: Judge.}]
    multiagent: {maxRounds: 6, terminationCondition: «TERMINATE»}
termination check:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    agents: [{name: a, prompt: Write.}, {name: b, prompt: Judge.}]
    multiagent: {maxRounds: 6, terminationCondition: is_done(last)}
