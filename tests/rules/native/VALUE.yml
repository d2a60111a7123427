misspelt type:
  agent.yml: |
    agentId: a
    type: «raect»
    model: gpt-4o-mini
  message: '`react`'
no type:
  agent.yml: |
    agentId: «a»
    model: gpt-4o-mini
    react: {maxSteps: 3}
  message: 'type: react'
wrong kinds:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    react: {maxSteps: «ten»}
    mcp: {localTools: «search»}
    memory: «[on]»
out of range:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    react: {maxSteps: «1001»}
    runtime: {costBudget: «0»}
    successRate: «1.5»
    guard: {retry: «-1»}
    mcp: {localTools: [{name: a, grade_w: «4»}]}
not finite:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    runtime: {costBudget: «.nan»}
unknown words:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    agents: [{name: a, prompt: Write.}, {name: b, prompt: Judge.}]
    merge: «concatenate»
    runtime: {engine: «fast»}
    guard: {fallback: «first»}
    inputType: «Text»
no classifier:
  agent.yml: |
    type: «router»
    model: gpt-4o-mini
    routes: {a: Yes.}
one branch:
  agent.yml: |
    type: parallel
    model: gpt-4o-mini
    «agents»: [{prompt: Go.}]
a step that is no agent:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    steps: [«draft»]
  message: each item of `steps`
empty sub-agent:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    subAgents: {«helper»: {description: Helps.}}
files in a circle:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    subAgents: {b: {config: b.yml}}
  b.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    subAgents: {a: {config: «agent.yml»}}
  level: warn
at the limits:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    react: {maxSteps: 1000}
    successRate: 1
    inputType: STRING
    outputType: json
    runtime: {costBudget: 0.01, engine: cek}
values from the environment:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    react:
      maxSteps: ${STEPS}
    runtime:
      engine: ${ENGINE}
