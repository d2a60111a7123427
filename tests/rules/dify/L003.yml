a loop of no rounds:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: rounds, data: {type: loop, start_node_id: first, loop_count: «0», logical_operator: and, break_conditions: [], loop_variables: [{label: best, var_type: string, value_type: constant, value: ''}]}}
        - {id: first, parentId: rounds, data: {type: loop-start}}
        edges:
        - {source: start, target: rounds}
  level: error
