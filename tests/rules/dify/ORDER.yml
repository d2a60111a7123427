a later node:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '«{{#edit.text#}}»'}]}}
        - {id: edit, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}]}}
        edges:
        - {source: start, target: write}
        - {source: write, target: edit}
  level: error
  message: "change their order"

an answer reads a parallel node:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}]}}
        - {id: reply, data: {type: answer, answer: '«{{#write.text#}}»'}}
        edges:
        - {source: start, target: write}
        - {source: start, target: reply}
  level: error

a node inside a loop, from outside:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: rounds, data: {type: loop, start_node_id: first, loop_count: 3, logical_operator: and, break_conditions: [], loop_variables: [{label: best, var_type: string, value_type: constant, value: ''}]}}
        - {id: first, parentId: rounds, data: {type: loop-start}}
        - {id: inner, parentId: rounds, data: {type: template-transform, template: 'x', variables: []}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '«{{#inner.output#}}»'}]}}
        edges:
        - {source: start, target: rounds}
        - {source: rounds, target: write}
        - {source: first, target: inner}
  level: error
  message: "values stay inside"

a branch that may be skipped:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: gate, data: {type: if-else, cases: [{case_id: 'true', logical_operator: and, conditions: [{variable_selector: [start, topic], comparison_operator: empty}]}]}}
        - {id: note, data: {type: template-transform, template: 'x', variables: []}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '«{{#note.output#}}»'}]}}
        edges:
        - {source: start, target: gate}
        - {source: gate, sourceHandle: 'true', target: note}
        - {source: note, target: write}
        - {source: gate, sourceHandle: 'false', target: write}
  level: warn

a branch that may be skipped, from inside a loop:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: gate, data: {type: if-else, cases: [{case_id: 'true', logical_operator: and, conditions: [{variable_selector: [start, topic], comparison_operator: empty}]}]}}
        - {id: note, data: {type: template-transform, template: 'x', variables: []}}
        - {id: rounds, data: {type: loop, start_node_id: first, loop_count: 3, logical_operator: and, break_conditions: [], loop_variables: [{label: best, var_type: string, value_type: constant, value: ''}]}}
        - {id: first, parentId: rounds, data: {type: loop-start}}
        - {id: write, parentId: rounds, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '«{{#note.output#}}»'}]}}
        edges:
        - {source: start, target: gate}
        - {source: gate, sourceHandle: 'true', target: note}
        - {source: note, target: rounds}
        - {source: gate, sourceHandle: 'false', target: rounds}
        - {source: first, target: write}
  level: warn

the text of a node on its fail branch:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'FAIL'}], error_strategy: fail-branch}}
        - {id: mend, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '«{{#write.text#}}» {{#write.error_message#}}'}]}}
        edges:
        - {source: start, target: write}
        - {source: write, sourceHandle: fail-branch, target: mend}
  level: error
  message: "when node `write` fails"

an aggregator and a template merge branches:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: gate, data: {type: if-else, cases: [{case_id: 'true', logical_operator: and, conditions: [{variable_selector: [start, topic], comparison_operator: not empty}]}]}}
        - {id: a, data: {type: template-transform, template: 'x', variables: []}}
        - {id: b, data: {type: template-transform, template: 'x', variables: []}}
        - {id: merge, data: {type: variable-aggregator, output_type: string, variables: [[a, output], [b, output]]}}
        - {id: both, data: {type: template-transform, template: 'x', variables: [{variable: x, value_selector: [a, output]}, {variable: y, value_selector: [b, output]}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '{{#merge.output#}}'}]}}
        edges:
        - {source: start, target: gate}
        - {source: gate, sourceHandle: 'true', target: a}
        - {source: a, target: merge}
        - {source: merge, target: both}
        - {source: both, target: write}
        - {source: gate, sourceHandle: 'false', target: b}
        - {source: b, target: merge}

a loop reads what is before it, and breaks on what is inside:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: rounds, data: {type: loop, start_node_id: first, loop_count: 3, logical_operator: and, break_conditions: [{variable_selector: [write, text], comparison_operator: not empty}], loop_variables: [{label: best, var_type: string, value_type: constant, value: ''}]}}
        - {id: first, parentId: rounds, data: {type: loop-start}}
        - {id: write, parentId: rounds, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '{{#start.topic#}} {{#rounds.best#}}'}]}}
        - {id: keep, parentId: rounds, data: {type: assigner, version: '2', items: [{variable_selector: [rounds, best], operation: over-write, input_type: variable, value: [write, text]}]}}
        - {id: edit, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '{{#rounds.best#}} {{#rounds.loop_round#}}'}]}}
        edges:
        - {source: start, target: rounds}
        - {source: rounds, target: edit}
        - {source: first, target: write}
        - {source: write, target: keep}

a node that nothing leads to is only dead:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: end, data: {type: end, outputs: []}}
        - {id: spare, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '{{#start.topic#}}'}]}}
        edges:
        - {source: start, target: end}
