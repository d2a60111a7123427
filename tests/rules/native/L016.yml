'on':
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    rag: {enabled: «true», topK: 3}
not turned on:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
    rag: {topK: 3}
