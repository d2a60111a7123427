a node that holds up a join:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: «footer», data: {type: template-transform, template: 'x', variables: []}}
        - {id: end, data: {type: end, outputs: []}}
        edges:
        - {source: start, target: end}
        - {source: footer, target: end}
  level: warn

a handle that the branch lacks:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: gate, data: {type: if-else, cases: [{case_id: 'true', logical_operator: and, conditions: [{variable_selector: [start, topic], comparison_operator: not empty}]}]}}
        - {id: end, data: {type: end, outputs: []}}
        - {id: other, data: {type: end, outputs: []}}
        edges:
        - {source: start, target: gate}
        - {source: gate, sourceHandle: 'true', target: end}
        - {source: gate, sourceHandle: «maybe», target: other}
  level: warn
  message: "never takes the handle"

the success handle:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}], error_strategy: fail-branch}}
        - {id: end, data: {type: end, outputs: []}}
        edges:
        - {source: start, target: write}
        - {source: write, sourceHandle: «success-branch», target: end}
  level: warn

a plain node takes every handle:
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
        - {source: start, target: fill}
        - {source: fill, sourceHandle: fail-branch, target: end}

an early iteration starts at an ordinary node:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - id: code
          data:
            type: code
            code_language: python3
            variables: []
            outputs: {items: {type: 'array[string]'}}
            code: |
              def main():
                  return {'items': ['a', 'b']}
        - {id: each, data: {type: iteration, start_node_id: first, iterator_selector: [code, items], output_selector: [first, output]}}
        - {id: first, parentId: each, data: {type: template-transform, template: 'x', variables: []}}
        edges:
        - {source: start, target: code}
        - {source: code, target: each}

triggers, and a type that may be one:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: hook, data: {type: trigger-webhook}}
        - {id: new, data: {type: trigger-email}}
        - {id: end, data: {type: end, outputs: []}}
        edges:
        - {source: hook, target: end}
        - {source: new, target: end}
