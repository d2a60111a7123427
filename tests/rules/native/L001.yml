no prompt:
  agent.yml: |
    type: «simple»
    model: gpt-4o-mini
  message: systemPrompt
blank prompt:
  agent.yml: |
    type: «react»
    model: gpt-4o-mini
    systemPrompt: '  '
nested step:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    steps:
      - name: «draft»
      - {name: edit, prompt: Edit.}
classifier:
  agent.yml: |
    type: router
    model: gpt-4o-mini
    «classifier»: {model: gpt-4o}
    routes: {a: Yes.}
a chain needs none:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    steps: [{systemPrompt: Draft.}]
prompt from the environment:
  agent.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: ${PROMPT}
step that cannot be read:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    steps: [!include draft.yml]
