plainly a definition:
  agent.yml: |
    agentId: a
    type: react
    model: name«»: x
plainly a definition in JSON:
  a.json: |
    {
      "type": "react",
      "model": "x"
      «»"react": {}
    }
JSON on one line:
  a.json: |
    {"agentId": "a", "type": "react" «»"model": "x"}
named as a definition:
  agent-config.yml: |
    a: b«»: c
named by its parent:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    subAgents: {helper: {config: parts/helper.yml}}
  parts/helper.yml: |
    a: b«»: c
unrelated file:
  ci.yml: |
    type: parallel
    jobs: a: b
    spec:
      model: x
template:
  agent.yml: |
    agentId: a
    type: react
    {% if deep %}
    react: {maxSteps: 9}
    {% endif %}
