a classifier with no classes:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: route, data: {type: question-classifier, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, query_variable_selector: [start, topic], classes: «[]»}}
        edges:
        - {source: start, target: route}
  level: error
