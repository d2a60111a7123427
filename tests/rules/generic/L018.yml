huge limit:
  agent.yml: |
    model: gpt-4o
    system_prompt: Answer the question.
    max_iterations: «500»
null may mean the default:
  agent.yml: |
    model: gpt-4o
    system_prompt: Answer the question.
    max_iterations: null
