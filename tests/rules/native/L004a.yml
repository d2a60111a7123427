no terminate:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    react: {maxSteps: 12}
    mcp: {«localTools»: [search]}
  message: (12)
no tools at all:
  agent.yml: |
    type: «react»
    model: gpt-4o-mini
    systemPrompt: Answer.
nested loop:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    steps:
      - {type: react, prompt: Go., mcp: {«localTools»: [search]}}
terminate:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {localTools: [search, terminate]}
terminate with a grade:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {localTools: [{name: terminate, grade_w: 0}]}
tools that cannot be read:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: !include tools.yml
a tool from the environment:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp:
      localTools:
        - ${EXIT_TOOL}
a stop condition is L004b:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    stop_condition: done
