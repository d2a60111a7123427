a counted loop:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: rounds, data: {type: loop, start_node_id: first, loop_count: 3, logical_operator: and, break_conditions: [], loop_variables: [{label: best, var_type: string, value_type: constant, value: ''}]}}
        - {id: first, parentId: rounds, data: {type: loop-start}}
        - {id: write, parentId: rounds, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}]}}
        edges:
        - {source: start, target: rounds}
        - {source: first, target: write}
