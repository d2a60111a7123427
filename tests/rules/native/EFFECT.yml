shell:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {localTools: [«run_shell», terminate]}
blocked commands:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {localTools: [shell]}
    guard: {dangerousCommandBlock: true}
sandbox around it:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    sandbox: {image: python}
    steps: [{prompt: Go., mcp: {localTools: [bash]}}]
sandbox turned off:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    sandbox: {enabled: false}
    mcp: {localTools: [«bash»]}
above the ceiling:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {localTools: [«{name: pay, effects_ceiling: 3}», {name: look, grade_w: 1}]}
  options:
    ceiling: 2
a name that only holds the word:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {localTools: [search_python_docs]}
