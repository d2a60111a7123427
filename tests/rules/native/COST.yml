the bound of a costly loop:
  agent.yml: |
    type: react
    model: gpt-4o
    systemPrompt: Search.
    react: {maxSteps: «90»}
    mcp: {localTools: [search, terminate]}
  message: "` brings this to $4."
a cheap loop:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Search.
    react: {maxSteps: 12}
    mcp: {localTools: [search, terminate]}
one finding, on the costliest loop:
  agent.yml: |
    type: chain
    model: gpt-4o
    steps:
      - {type: react, systemPrompt: a, react: {maxSteps: 300}, model: gpt-4o-mini, mcp: {localTools: [x]}}
      - {type: react, systemPrompt: b, react: {maxSteps: «200»}, mcp: {localTools: [x]}}
several loops are lowered together:
  agent.yml: |
    type: chain
    model: gpt-4o
    steps:
      - {type: react, systemPrompt: a, react: {maxSteps: 60}, mcp: {localTools: [x]}}
      - {type: react, systemPrompt: b, react: {maxSteps: «70»}, mcp: {localTools: [x]}}
  message: and in 1 other place
a default bound:
  agent.yml: |
    type: «react»
    model: gpt-4o
    systemPrompt: Search.
    mcp: {localTools: [search, terminate]}
  options: {threshold: 0.1}
  message: the default `react.maxSteps` of 10
a budget below the threshold:
  agent.yml: |
    type: react
    model: gpt-4o
    systemPrompt: Search.
    react: {maxSteps: «20»}
    runtime: {costBudget: 0.5}
    mcp: {localTools: [search, terminate]}
  message: its budget of $0.50
a budget replaces the default threshold:
  agent.yml: |
    type: react
    model: gpt-4o
    systemPrompt: Search.
    react: {maxSteps: 90}
    runtime: {costBudget: 100}
    mcp: {localTools: [search, terminate]}
a budget does not replace a threshold that was asked for:
  agent.yml: |
    type: react
    model: gpt-4o
    systemPrompt: Search.
    react: {maxSteps: «90»}
    runtime: {costBudget: 100}
    mcp: {localTools: [search, terminate]}
  options: {threshold: 5.0}
no loop to blame:
  agent.yml: |
    type: «simple»
    model: gpt-4o
    systemPrompt: Answer.
  options: {threshold: 0}
  message: cheaper model
a model with no price:
  agent.yml: |
    type: react
    model: homemade
    systemPrompt: Search.
    react: {maxSteps: 900}
    mcp: {localTools: [search, terminate]}
