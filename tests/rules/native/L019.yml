nobody asks for it:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    agents: [{name: a, prompt: Write.}, {name: b, prompt: Judge.}]
    multiagent: {terminationCondition: «APPROVED»}
  level: warn
a prompt asks for it:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    agents: [{name: a, prompt: Write.}, {name: b, prompt: Say APPROVED.}]
    multiagent: {terminationCondition: «APPROVED»}
  level: info
no text:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    agents: [{name: a, prompt: Write.}, {name: b, prompt: Judge.}]
    multiagent: {maxRounds: 4}
