parallel assigners:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      conversation_variables: [{name: log, value_type: 'array[string]', value: []}, {name: count, value_type: number, value: 0}]
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: a, data: {type: assigner, version: '2', items: [{variable_selector: [conversation, log], operation: append, input_type: variable, value: [sys, query]}]}}
        - {id: b, data: {type: assigner, version: '2', items: [{variable_selector: «[conversation, log]», operation: append, input_type: variable, value: [sys, query]}]}}
        edges:
        - {source: start, target: a}
        - {source: start, target: b}
  level: warn

a read beside a write:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      conversation_variables: [{name: log, value_type: 'array[string]', value: []}, {name: count, value_type: number, value: 0}]
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: save, data: {type: assigner, version: '2', items: [{variable_selector: [conversation, log], operation: append, input_type: variable, value: [sys, query]}]}}
        - {id: reply, data: {type: answer, answer: '«{{#conversation.log#}}»'}}
        edges:
        - {source: start, target: save}
        - {source: start, target: reply}
  level: warn

an assigner in a parallel iteration:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      conversation_variables: [{name: log, value_type: 'array[string]', value: []}, {name: count, value_type: number, value: 0}]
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
        - {id: each, data: {type: iteration, start_node_id: first, iterator_selector: [code, items], output_selector: [each, item], is_parallel: true}}
        - {id: first, parentId: each, data: {type: iteration-start}}
        - {id: save, parentId: each, data: {type: assigner, version: '2', items: [{variable_selector: «[conversation, log]», operation: append, input_type: variable, value: [each, item]}]}}
        edges:
        - {source: start, target: code}
        - {source: code, target: each}
        - {source: first, target: save}
  level: warn

a parallel iteration that assigns nothing:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      conversation_variables: [{name: log, value_type: 'array[string]', value: []}, {name: count, value_type: number, value: 0}]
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
        - {id: each, data: {type: iteration, start_node_id: first, iterator_selector: [code, items], output_selector: [write, text], is_parallel: true}}
        - {id: first, parentId: each, data: {type: iteration-start}}
        - {id: write, parentId: each, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '{{#each.item#}} {{#conversation.log#}}'}]}}
        edges:
        - {source: start, target: code}
        - {source: code, target: each}
        - {source: first, target: write}

an aggregator after parallel nodes:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: a, data: {type: template-transform, template: 'x', variables: []}}
        - {id: b, data: {type: template-transform, template: 'x', variables: []}}
        - {id: «merge», data: {type: variable-aggregator, output_type: string, variables: [[a, output], [b, output]]}}
        edges:
        - {source: start, target: a}
        - {source: a, target: merge}
        - {source: start, target: b}
        - {source: b, target: merge}
  level: warn

one group over parallel nodes:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: a, data: {type: template-transform, template: 'x', variables: []}}
        - {id: b, data: {type: template-transform, template: 'x', variables: []}}
        - {id: merge, data: {type: variable-aggregator, output_type: string, variables: [], advanced_settings: {group_enabled: true, groups: [{group_name: g, output_type: string, «variables»: [[a, output], [b, output]]}]}}}
        edges:
        - {source: start, target: a}
        - {source: a, target: merge}
        - {source: start, target: b}
        - {source: b, target: merge}
  level: warn

a group for each parallel node:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: a, data: {type: template-transform, template: 'x', variables: []}}
        - {id: b, data: {type: template-transform, template: 'x', variables: []}}
        - {id: merge, data: {type: variable-aggregator, output_type: string, variables: [], advanced_settings: {group_enabled: true, groups: [{group_name: g, output_type: string, variables: [[a, output]]}, {group_name: h, output_type: string, variables: [[b, output]]}]}}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '{{#merge.h.output#}}'}]}}
        edges:
        - {source: start, target: a}
        - {source: a, target: merge}
        - {source: merge, target: write}
        - {source: start, target: b}
        - {source: b, target: merge}

two ends that both run:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: end, data: {type: end, outputs: [{variable: out, value_selector: [start, topic]}]}}
        - {id: other, data: {type: end, outputs: [{variable: «out», value_selector: [start, topic]}]}}
        edges:
        - {source: start, target: end}
        - {source: start, target: other}
  level: warn

exclusive branches:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      conversation_variables: [{name: log, value_type: 'array[string]', value: []}, {name: count, value_type: number, value: 0}]
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: gate, data: {type: if-else, cases: [{case_id: 'true', logical_operator: and, conditions: [{variable_selector: [start, topic], comparison_operator: not empty}]}]}}
        - {id: a, data: {type: assigner, version: '2', items: [{variable_selector: [conversation, log], operation: append, input_type: variable, value: [sys, query]}]}}
        - {id: b, data: {type: assigner, version: '2', items: [{variable_selector: [conversation, log], operation: append, input_type: variable, value: [sys, query]}]}}
        - {id: end, data: {type: end, outputs: [{variable: out, value_selector: [start, topic]}]}}
        - {id: other, data: {type: end, outputs: [{variable: out, value_selector: [start, topic]}]}}
        edges:
        - {source: start, target: gate}
        - {source: gate, sourceHandle: 'true', target: a}
        - {source: a, target: end}
        - {source: gate, sourceHandle: 'false', target: b}
        - {source: b, target: other}
