a class with no edge:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: route, data: {type: question-classifier, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, query_variable_selector: [start, topic], classes: [{id: '1', name: Billing}, {id: «'2'», name: Other}]}}
        - {id: end, data: {type: end, outputs: []}}
        edges:
        - {source: start, target: route}
        - {source: route, sourceHandle: '1', target: end}
  level: warn
  message: "`Other`"

a case with no edge:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: gate, data: {type: if-else, cases: [{case_id: «'true'», logical_operator: and, conditions: [{variable_selector: [start, topic], comparison_operator: not empty}]}]}}
        - {id: end, data: {type: end, outputs: []}}
        edges:
        - {source: start, target: gate}
        - {source: gate, sourceHandle: 'false', target: end}
  level: warn

an else and a fail branch with no edge:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: gate, data: {type: if-else, cases: [{case_id: 'true', logical_operator: and, conditions: [{variable_selector: [start, topic], comparison_operator: not empty}]}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}], error_strategy: fail-branch}}
        - {id: end, data: {type: end, outputs: []}}
        edges:
        - {source: start, target: gate}
        - {source: gate, sourceHandle: 'true', target: write}
        - {source: write, target: end}
