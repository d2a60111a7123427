a prompt reads a node that was deleted:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'On «{{#gone.text#}}».'}]}}
        - {id: end, data: {type: end, outputs: [{variable: out, value_selector: [write, text]}]}}
        edges:
        - {source: start, target: write}
        - {source: write, target: end}
  level: error
  message: "the node fails"

an answer reads a node that was deleted:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: reply, data: {type: answer, answer: '«{{#gone.text#}}»'}}
        edges:
        - {source: start, target: reply}
  level: error
  message: "shown its name"

an undeclared environment variable:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      environment_variables: [{name: SITE, value_type: string, value: blog}]
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'For «{{#env.SIET#}}»'}]}}
        edges:
        - {source: start, target: write}
  level: error
  message: "did you mean `SITE`"

an assigner writes an undeclared variable:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      conversation_variables: [{name: log, value_type: 'array[string]', value: []}, {name: count, value_type: number, value: 0}]
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: save, data: {type: assigner, version: '2', items: [{variable_selector: «[conversation, notes]», operation: append, input_type: variable, value: [sys, query]}]}}
        edges:
        - {source: start, target: save}
  level: error

the query of a chat in a workflow:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '«{{#sys.query#}}»'}]}}
        edges:
        - {source: start, target: write}
  level: error
  message: "only chat apps"

a memory template that was copied from a chat:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}], memory: {window: {enabled: false}, query_prompt_template: '«{{#sys.query#}}»'}}}
        edges:
        - {source: start, target: write}
  level: error

a misspelt system variable:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '«{{#sys.querry#}}»'}]}}
        edges:
        - {source: start, target: write}
  level: error
  message: "did you mean `query`"

a system variable that may be new:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: end, data: {type: end, outputs: [{variable: out, value_selector: [sys, tenant_region]}]}}
        edges:
        - {source: start, target: end}

the query through the start node:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: end, data: {type: end, outputs: [{variable: out, value_selector: [start, sys.query]}]}}
        edges:
        - {source: start, target: end}

an edge to a missing node:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: end, data: {type: end, outputs: []}}
        edges:
        - {source: start, target: «gone»}
  level: error

an edge from a missing node:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: end, data: {type: end, outputs: []}}
        edges:
        - {source: start, target: end}
        - {source: «gone», target: end}
  level: error

a missing container:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: inner, parentId: «gone», data: {type: template-transform, template: 'x', variables: []}}
        edges: []
  level: error

switched-off features, notes and leftovers:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: note, type: custom-note, data: {type: '', text: '{{#gone.text#}}'}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false, variable_selector: [gone, result]}, prompt_template: [{role: user, text: '{{name}} {{#with-hyphen.text#}}'}], desc: '{{#gone.text#}}', vision: {enabled: false, configs: {variable_selector: [gone, files]}}, memory: {window: {enabled: true, size: 3}}}}
        - {id: end, data: {type: end, outputs: [{variable: out, value_selector: [write, text]}]}}
        edges:
        - {source: start, target: write}
        - {source: write, target: end}

an agent's instruction, and not its switched-off tool:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: helper, data: {type: agent, agent_parameters: {instruction: {type: constant, value: 'Use «{{#gone.text#}}»'}, tools: {type: constant, value: [{enabled: false, parameters: {q: '{{#old.text#}}'}}]}}}}
        edges:
        - {source: start, target: helper}
  level: error

the parts of a request that are sent:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: call, data: {type: http-request, method: get, url: 'https://example.com/«{{#a.id#}}»', headers: 'X-Id: «{{#b.id#}}»', params: '', body: {type: none, data: '{{#c.id#}}'}, authorization: {type: no-auth, config: {api_key: '{{#d.id#}}'}}}}
        edges:
        - {source: start, target: call}
  level: error

a tool's variable and text:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: look, data: {type: tool, tool_parameters: {a: {type: variable, value: «[gone, text]»}, b: {type: mixed, value: '«{{#lost.text#}}»'}}}}
        edges:
        - {source: start, target: look}
  level: error
