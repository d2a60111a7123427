nothing supplies the placeholder:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    store: {initial: [audience]}
    steps:
      - {name: edit, prompt: Edit., reads: [«{key: audiense, placeholder: true, required: true}»]}
  level: error
  message: did you mean `{audience}`?
an earlier step supplies it:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    store: {initial: []}
    steps:
      - {name: write, prompt: Write., writes: [draft]}
      - {name: edit, prompt: Edit., reads: [{key: draft, placeholder: true, required: true}]}
