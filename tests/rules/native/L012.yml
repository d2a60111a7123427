six retries:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    guard: {validator: ok(x), retry: «6»}
five retries:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    guard: {validator: ok(x), retry: 5}
