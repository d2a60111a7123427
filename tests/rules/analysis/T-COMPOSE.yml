an object into a string:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    steps:
      - {name: scanner, prompt: Scan., outputType: {properties: {results: {type: array}}}}
      - {name: analyzer, prompt: Rank., inputType: «Str»}
  level: error
  message: scanner >> analyzer
a field that the producer lacks:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    steps:
      - {name: scanner, prompt: Scan., outputType: {properties: {results: {type: array}}}}
      - {name: analyzer, prompt: Rank., «inputType»: {properties: {result: {type: array}}, required: [result]}}
  message: did you mean `results`?
no annotation:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    steps:
      - {name: scanner, prompt: Scan.}
      - {name: analyzer, prompt: Rank., inputType: Int}
a chain promises what its last step does not give:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    outputType: «Int»
    steps:
      - {name: scanner, prompt: Scan., outputType: Str}
  message: promises Int
a key that nothing writes:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    store: {initial: [question]}
    steps:
      - {name: answer, prompt: Answer., reads: [«{key: context, required: true}»]}
  level: error
a write that the reducer refuses:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    store: {channels: [{name: notes, reducer: add, accepts: {type: array}}]}
    steps:
      - {name: legal, prompt: Review., writes: [«{key: notes, type: Str}»]}
  level: error
  message: the reducer of `notes`
