a branch leads to a missing node:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: gate, data: {type: if-else, cases: [{case_id: 'true', logical_operator: and, conditions: [{variable_selector: [start, topic], comparison_operator: not empty}]}]}}
        edges:
        - {source: start, target: gate}
        - {source: gate, sourceHandle: 'true', target: «gone»}
  level: error
