a cycle with a way out:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: draft, data: {type: template-transform, template: 'x', variables: []}}
        - {id: gate, data: {type: if-else, cases: [{case_id: 'true', logical_operator: and, conditions: [{variable_selector: [start, topic], comparison_operator: not empty}]}]}}
        - {id: end, data: {type: end, outputs: []}}
        edges:
        - {source: start, target: draft}
        - {source: draft, target: gate}
        - {source: gate, sourceHandle: 'true', target: end}
        - {source: gate, sourceHandle: 'false', target: «draft»}
  level: error
  message: "`draft` → `gate` → `draft`"

an operator in ASCII:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: n, label: n, type: number}]}}
        - {id: gate, data: {type: if-else, cases: [{case_id: 'true', logical_operator: and, conditions: [{variable_selector: [start, n], comparison_operator: «'>='», value: '5'}]}]}}
        edges:
        - {source: start, target: gate}
  level: error
  message: "write `≥`"

a number as a condition's value:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: n, label: n, type: number}]}}
        - {id: gate, data: {type: if-else, cases: [{case_id: 'true', logical_operator: and, conditions: [{variable_selector: [start, n], comparison_operator: '>', value: «5»}]}]}}
        edges:
        - {source: start, target: gate}
  level: error
  message: "quotes"

an unquoted id:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: «17», data: {type: end, outputs: []}}
        edges:
        - {source: start, target: '17'}
  level: error
  message: "quotes"

an unquoted id in a selector:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: '17', data: {type: template-transform, template: 'x', variables: []}}
        - {id: end, data: {type: end, outputs: [{variable: out, value_selector: [«17», output]}]}}
        edges:
        - {source: start, target: '17'}
        - {source: '17', target: end}
  level: error

an unquoted handle:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: gate, data: {type: if-else, cases: [{case_id: 'true', logical_operator: and, conditions: [{variable_selector: [start, topic], comparison_operator: not empty}]}]}}
        - {id: end, data: {type: end, outputs: []}}
        edges:
        - {source: start, target: gate}
        - {source: gate, sourceHandle: «true», target: end}
  level: error

an unknown error strategy:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}], error_strategy: «fail_branch»}}
        edges:
        - {source: start, target: write}
  level: error
  message: "did you mean `fail-branch`"

an unknown input type:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: «text»}]}}
        edges: []
  level: error

an edge into a container:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: rounds, data: {type: loop, start_node_id: first, loop_count: 3, logical_operator: and, break_conditions: [], loop_variables: [{label: best, var_type: string, value_type: constant, value: ''}]}}
        - {id: first, parentId: rounds, data: {type: loop-start}}
        - {id: inner, parentId: rounds, data: {type: template-transform, template: 'x', variables: []}}
        edges:
        - {source: start, target: rounds}
        - {source: first, target: inner}
        - {source: start, target: «inner»}
  level: error
  message: "border"

a required key:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: «fill», data: {type: template-transform, variables: []}}
        edges:
        - {source: start, target: fill}
  level: error
  message: "needs `template`"

a condition with no variable:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: gate, data: {type: if-else, cases: [{case_id: 'true', logical_operator: and, conditions: [{variable_selector: «[]», comparison_operator: not empty}]}]}}
        edges:
        - {source: start, target: gate}
  level: error

adding a variable:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      conversation_variables: [{name: log, value_type: 'array[string]', value: []}, {name: count, value_type: number, value: 0}]
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: n, label: n, type: number}]}}
        - {id: add, data: {type: assigner, version: '2', items: [{variable_selector: [conversation, count], operation: «'+='», input_type: variable, value: [start, n]}]}}
        edges:
        - {source: start, target: add}
  level: error
  message: "needs a constant"

appending a constant:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      conversation_variables: [{name: log, value_type: 'array[string]', value: []}, {name: count, value_type: number, value: 0}]
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: save, data: {type: assigner, version: '2', items: [{variable_selector: [conversation, log], operation: append, input_type: «constant», value: hello}]}}
        edges:
        - {source: start, target: save}
  level: error

a template that does not parse:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: fill, data: {type: template-transform, template: «'{{#start.topic#}}'», variables: []}}
        edges:
        - {source: start, target: fill}
  level: error
  message: "Jinja"

a trigger beside a start node:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: hook, data: {type: «trigger-webhook»}}
        - {id: end, data: {type: end, outputs: []}}
        edges:
        - {source: start, target: end}
        - {source: hook, target: end}
  level: error

a version that is a number:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    version: «0.1»
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        edges: []
  level: error

variables whose values do not fit:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      environment_variables: [{name: A, value_type: number, value: «'5'»}, «{name: B, value_type: string}», {name: C, value_type: 'array[string]', value: «[1]»}, {name: D, value_type: secret, value: ''}]
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        edges: []
  level: error

the body of another mode:
  app.yml: |
    app: {name: demo, mode: «workflow»}
    kind: app
    model_config:
      model: {provider: openai, name: gpt-4.1-mini, mode: chat}
      pre_prompt: Help.
  level: error
  message: "needs `workflow`"

a misspelt mode:
  app.yml: |
    app: {name: demo, mode: «agent_chat»}
    kind: app
    model_config:
      model: {provider: openai, name: gpt-4.1-mini, mode: chat}
      pre_prompt: Help.
  level: error
  message: "did you mean `agent-chat`"

a mode that is not read:
  app.yml: |
    app: {name: demo, mode: channel}
    kind: app
    model_config:
      model: {provider: openai, name: gpt-4.1-mini, mode: chat}
      pre_prompt: Help.

a newer file may have new values:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    version: 9.0.0
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: hologram}]}}
        edges: []

an unknown node type, and nulls in a tool's settings:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: new, data: {type: hologram}}
        - {id: look, data: {type: tool, tool_configurations: {size: null}}}
        edges:
        - {source: start, target: new}
        - {source: new, target: look}
