key:
  agent.yml: |
    model: gpt-4o
    system_prompt: Answer the question.
    api_key: «9fK2mQ7xL4vB8nR1tY6w»
placeholder:
  agent.yml: |
    model: gpt-4o
    system_prompt: Answer the question.
    api_key: your-key-here
