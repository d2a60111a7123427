nothing reads the critique:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    piped: false
    store: {results: [essay]}
    steps:
      - {name: «critic», prompt: Criticise., writes: [critique]}
      - {name: write, prompt: Write., writes: [essay]}
  level: warn
  message: nothing reads `critique`
the pipe takes it up:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    store: {results: [essay]}
    steps:
      - {name: critic, prompt: Criticise., writes: [critique]}
      - {name: write, prompt: Write., writes: [essay]}
