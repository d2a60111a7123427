stop condition:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    react: {«stop_condition»: done}
round limit:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    «max_rounds»: 4
with terminate:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {localTools: [search, terminate]}
    stop_condition: done
