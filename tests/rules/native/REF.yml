missing file:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    subAgents: {helper: {config: «helpr.yml»}}
  helper.yml: |
    type: simple
    model: gpt-4o-mini
    systemPrompt: Answer.
  message: '`helper.yml`'
one text says nothing of its neighbours:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    subAgents: {helper: {config: helper.yml}}
missing server:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {onlineTool: {«doc»: [search]}}
    app: {mcp: {custom: {nodes: {docs: {url: '${DOCS}'}}}}}
  message: '`docs`'
server of the agent around it:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    steps: [{prompt: Go., mcp: {onlineTool: {docs: [search]}}}]
    app: {mcp: {custom: {nodes: {docs: {url: '${DOCS}'}}}}}
servers defined elsewhere:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Answer.
    mcp: {onlineTool: {docs: [search]}}
missing definition:
  agent.yml: |
    type: chain
    model: gpt-4o-mini
    steps: [{ref: «editer»}]
    definitions: {editor: {prompt: Edit.}}
  message: '`editor`'
missing node:
  agent.yml: |
    agentId: flow
    type: graph
    nodes: [{id: a}]
    edges: [{from: __start__, to: a}, {from: [a, «b»], to: __end__}]
