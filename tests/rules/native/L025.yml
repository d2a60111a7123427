validator alone:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    «guard»: {validator: ok(x)}
fallback error is none:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    guard: {validator: ok(x), retry: «0», fallback: error}
fallback:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    guard: {validator: ok(x), fallback: last}
no validator:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    guard: {maxOutputLength: 500}
