a hot model:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat, completion_params: {temperature: «1.9»}}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}]}}
        edges:
        - {source: start, target: write}
  level: warn
