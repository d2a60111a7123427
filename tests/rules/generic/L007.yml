flat:
  agent.yml: |
    model: gpt-4o
    system_prompt: Answer the question.
    temperature: «1.9»
under the model:
  agent.yml: |
    instructions: Answer.
    llm: {model: gpt-4o, temperature: «2»}
moderate:
  agent.yml: |
    model: gpt-4o
    system_prompt: Answer the question.
    temperature: 0.7
