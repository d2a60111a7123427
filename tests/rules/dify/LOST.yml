a reply that nothing reads:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: «write», data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}]}}
        - {id: end, data: {type: end, outputs: []}}
        edges:
        - {source: start, target: write}
        - {source: write, target: end}
  level: warn

a reply that its iteration collects:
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
        - {id: each, data: {type: iteration, start_node_id: first, iterator_selector: [code, items], output_selector: [write, text]}}
        - {id: first, parentId: each, data: {type: iteration-start}}
        - {id: write, parentId: each, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}]}}
        - {id: end, data: {type: end, outputs: [{variable: out, value_selector: [each, output]}]}}
        edges:
        - {source: start, target: code}
        - {source: code, target: each}
        - {source: each, target: end}
        - {source: first, target: write}

a reply that a broken reference was meant for:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}]}}
        - {id: end, data: {type: end, outputs: [{variable: out, value_selector: [wirte, text]}]}}
        edges:
        - {source: start, target: write}
        - {source: write, target: end}
