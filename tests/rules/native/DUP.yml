key twice:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    name: a
    «name»: b
tool twice:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {localTools: [call_help]}
    subAgents: {«help-agent»: {inline: {prompt: Help.}}}
branch twice:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    agents: [{name: a, prompt: Write.}, {name: «a», prompt: Judge.}]
node twice:
  agent.yml: |
    agentId: flow
    type: graph
    nodes: [{id: a}, {id: «a»}]
  level: error
all differ:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    agents: [{name: a, prompt: Write.}, {name: b, prompt: Judge.}]
