a comment that silences a finding:
  agent.yml: |
    type: simple
    systemPrompt: Help.
    model: {name: m, temperature: 1.9}  # lambdagent: ignore[L007] we want variety
one of two rules finds nothing:
  agent.yml: |
    type: simple
    systemPrompt: Help.
    model: {name: m, temperature: 1.9}  # lambdagent: ignore[L007, «SECRET»] we want variety
  message: finds nothing on this line
nothing in the whole file:
  agent.yml: |
    # lambdagent: ignore-file[«L004»] it ends by itself
    type: simple
    systemPrompt: Help.
    model: {name: m}
  message: in this file
a misspelt rule:
  agent.yml: |
    type: simple
    systemPrompt: Help.
    model: {name: m, temperature: 1.9}  # lambdagent: ignore[«high-temprature»] we want variety
  message: did you mean `high-temperature`?
no rule at all:
  agent.yml: |
    type: simple  «# lambdagent: ignore»
    systemPrompt: Help.  «# lambdagent: disable[L007]»
    model: {name: m}  # lambdagent: the linter reads this too
  message: malformed
no reason, where one is required:
  agent.yml: |
    type: simple
    systemPrompt: Help.
    model: {name: m, temperature: 1.9}  «# lambdagent: ignore[L007]»
  options: {require-reason: true}
