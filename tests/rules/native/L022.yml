exit only:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    agents: [{name: a, prompt: Write.}, {name: b, prompt: Judge.}]
    multiagent: {terminationCondition: «DONE»}
  message: maxRounds
exit and bound:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    agents: [{name: a, prompt: Write.}, {name: b, prompt: Judge.}]
    multiagent: {maxRounds: 6, terminationCondition: DONE}
