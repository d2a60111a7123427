an exported secret:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      environment_variables: [{name: CRM, value_type: secret, value: «q7Zp2Lx9Rk4Vb8Nw3Td6»}, {name: MAIL, value_type: secret, value: ''}]
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        edges: []
  level: error
