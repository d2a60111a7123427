two nodes with one id:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: fill, data: {type: template-transform, template: 'x', variables: []}}
        - {id: «fill», data: {type: template-transform, template: 'x', variables: []}}
        edges:
        - {source: start, target: fill}
  level: error

two edges with one id:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: fill, data: {type: template-transform, template: 'x', variables: []}}
        - {id: end, data: {type: end, outputs: []}}
        edges:
        - {id: e, source: start, target: fill}
        - {id: «e», source: fill, target: end}
  level: error

two nodes with one title:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: a, data: {type: end, title: End, outputs: []}}
        - {id: b, data: {type: end, title: End, outputs: []}}
        edges:
        - {source: start, target: a}
        - {source: start, target: b}
