retired:
  agent.yml: |
    type: simple
    model: {provider: anthropic, name: «claude-3-5-sonnet-20241022»}
    systemPrompt: Answer.
  message: retired since 2025-10-01
one finding for a model that steps inherit:
  agent.yml: |
    type: chain
    model: «openai/gpt-4-turbo»
    steps: [{name: a, prompt: a}, {name: b, prompt: b}]
  message: such as
not listed:
  agent.yml: |
    type: simple
    model: gpt-4-turbo-tuned
    systemPrompt: Answer.
served by another host:
  agent.yml: |
    type: simple
    model: some-gateway/claude-3-5-sonnet-20241022
    systemPrompt: Answer.
