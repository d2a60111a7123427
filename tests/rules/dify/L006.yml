no start node:
  app.yml: |
    app: {name: «demo», mode: workflow}
    workflow:
      graph:
        nodes:
        - {id: end, data: {type: end, outputs: []}}
  level: error
