no model is picked:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: '', name: «''», mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}]}}
        edges:
        - {source: start, target: write}
  level: error
