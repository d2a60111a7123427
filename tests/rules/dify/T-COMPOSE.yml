a field that the producer lacks:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}]}}
        - {id: edit, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '«{{#write.txet#}}»'}]}}
        edges:
        - {source: start, target: write}
        - {source: write, target: edit}
  level: error
  message: "did you mean `text`"

structured output that is switched off:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}], structured_output: {schema: {type: object}}}}
        - {id: end, data: {type: end, outputs: [{variable: out, value_selector: «[write, structured_output]»}]}}
        edges:
        - {source: start, target: write}
        - {source: write, target: end}
  level: error

a field that the schema lacks:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}], structured_output_enabled: true, structured_output: {schema: {type: object, properties: {title: {type: string}}}}}}
        - {id: end, data: {type: end, outputs: [{variable: out, value_selector: «[write, structured_output, body]»}]}}
        edges:
        - {source: start, target: write}
        - {source: write, target: end}
  level: error

an error message with no error strategy:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}]}}
        - {id: edit, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '«{{#write.error_message#}}»'}]}}
        edges:
        - {source: start, target: write}
        - {source: write, target: edit}
  level: error

fields do not reach into arrays:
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
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '«{{#code.items.first#}}»'}]}}
        edges:
        - {source: start, target: code}
        - {source: code, target: write}
  level: error

the fields of a file:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: doc, label: doc, type: file}]}}
        - {id: end, data: {type: end, outputs: [{variable: out, value_selector: [start, doc, name]}]}}
        - {id: other, data: {type: end, outputs: [{variable: more, value_selector: «[start, doc, pages]»}]}}
        edges:
        - {source: start, target: end}
        - {source: start, target: other}
  level: error

an iteration over text:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: each, data: {type: iteration, start_node_id: first, iterator_selector: «[start, topic]», output_selector: [each, item]}}
        - {id: first, parentId: each, data: {type: iteration-start}}
        edges:
        - {source: start, target: each}
  level: error

an item keeps its type:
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
        - {id: each, data: {type: iteration, start_node_id: first, iterator_selector: [code, items], output_selector: [each, item]}}
        - {id: first, parentId: each, data: {type: iteration-start}}
        - {id: gate, parentId: each, data: {type: if-else, cases: [{case_id: 'true', logical_operator: and, conditions: [{variable_selector: «[each, item]», comparison_operator: '>', value: '1'}]}]}}
        edges:
        - {source: start, target: code}
        - {source: code, target: each}
        - {source: first, target: gate}
  level: error

an item after its iteration:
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
        - {id: each, data: {type: iteration, start_node_id: first, iterator_selector: [code, items], output_selector: [each, item]}}
        - {id: first, parentId: each, data: {type: iteration-start}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '«{{#each.item#}}»'}]}}
        edges:
        - {source: start, target: code}
        - {source: code, target: each}
        - {source: each, target: write}
  level: error

a loop's round inside it:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: rounds, data: {type: loop, start_node_id: first, loop_count: 3, logical_operator: and, break_conditions: [], loop_variables: [{label: best, var_type: string, value_type: constant, value: ''}]}}
        - {id: first, parentId: rounds, data: {type: loop-start}}
        - {id: write, parentId: rounds, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: '«{{#rounds.loop_round#}}»'}]}}
        edges:
        - {source: start, target: rounds}
        - {source: first, target: write}
  level: error

an aggregator has the type of its inputs:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: merge, data: {type: variable-aggregator, output_type: 'array[string]', variables: [[start, topic]]}}
        - {id: each, data: {type: iteration, start_node_id: first, iterator_selector: «[merge, output]», output_selector: [each, item]}}
        - {id: first, parentId: each, data: {type: iteration-start}}
        edges:
        - {source: start, target: merge}
        - {source: merge, target: each}
  level: error

text for a document extractor:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: read, data: {type: document-extractor, variable_selector: «[start, topic]»}}
        edges:
        - {source: start, target: read}
  level: error

text for vision:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: look, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}], vision: {enabled: true, configs: {variable_selector: «[start, topic]»}}}}
        edges:
        - {source: start, target: look}
  level: error

objects for a list operator:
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
            outputs: {rows: {type: 'array[object]'}}
            code: |
              def main():
                  return {'rows': [{'a': 1}]}
        - {id: top, data: {type: list-operator, variable: «[code, rows]», filter_by: {}, order_by: {}, limit: {}}}
        edges:
        - {source: start, target: code}
        - {source: code, target: top}
  level: error

a number as context:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: n, label: n, type: number}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: true, variable_selector: «[start, n]»}, prompt_template: [{role: user, text: 'Use {{#context#}}'}]}}
        edges:
        - {source: start, target: write}
  level: warn

text compared as a number:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: gate, data: {type: if-else, cases: [{case_id: 'true', logical_operator: and, conditions: [{variable_selector: «[start, topic]», comparison_operator: '=', value: '1'}]}]}}
        edges:
        - {source: start, target: gate}
  level: error

a number compared as text:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: n, label: n, type: number}]}}
        - {id: gate, data: {type: if-else, cases: [{case_id: 'true', logical_operator: and, conditions: [{variable_selector: «[start, n]», comparison_operator: is, value: '1'}]}]}}
        edges:
        - {source: start, target: gate}
  level: error

appending to a number:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      conversation_variables: [{name: log, value_type: 'array[string]', value: []}, {name: count, value_type: number, value: 0}]
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: save, data: {type: assigner, version: '2', items: [{variable_selector: «[conversation, count]», operation: append, input_type: variable, value: [sys, query]}]}}
        edges:
        - {source: start, target: save}
  level: error

extending a list with text:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      conversation_variables: [{name: log, value_type: 'array[string]', value: []}, {name: count, value_type: number, value: 0}]
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: save, data: {type: assigner, version: '2', items: [{variable_selector: [conversation, log], operation: extend, input_type: variable, value: «[sys, query]»}]}}
        edges:
        - {source: start, target: save}
  level: error

adding text to a number:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      conversation_variables: [{name: log, value_type: 'array[string]', value: []}, {name: count, value_type: number, value: 0}]
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: save, data: {type: assigner, version: '2', items: [{variable_selector: [conversation, count], operation: '+=', input_type: constant, value: «'1'»}]}}
        edges:
        - {source: start, target: save}
  level: error

assignments that fit:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      conversation_variables: [{name: log, value_type: 'array[string]', value: []}, {name: count, value_type: number, value: 0}]
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: save, data: {type: assigner, version: '2', items: [{variable_selector: [conversation, log], operation: append, input_type: variable, value: [sys, query]}]}}
        - {id: add, data: {type: assigner, version: '2', items: [{variable_selector: [conversation, count], operation: '+=', input_type: constant, value: 1}]}}
        - {id: wipe, data: {type: assigner, version: '2', items: [{variable_selector: [conversation, log], operation: clear, input_type: variable, value: ''}]}}
        edges:
        - {source: start, target: save}
        - {source: save, target: add}
        - {source: add, target: wipe}

code returns another key:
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
            outputs: {result: {type: 'number'}}
            code: |
              def main():
                  «return {'words': 1}»
        edges:
        - {source: start, target: code}
  level: error
  message: "`result` is missing"

code returns an extra key:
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
            outputs: {result: {type: 'number'}}
            code: |
              def main():
                  «return {'result': 1, 'debug': 2}»
        edges:
        - {source: start, target: code}
  level: error
  message: "`debug`"

code returns another type:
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
            outputs: {result: {type: 'string'}}
            code: |
              def main():
                  «return {'result': len('abc')}»
        edges:
        - {source: start, target: code}
  level: error

one of two returns is wrong:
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
            variables: [{variable: topic, value_selector: [start, topic]}]
            outputs: {items: {type: 'array[object]'}}
            code: |
              def main(topic):
                  if topic:
                      «return {'items': 'None'}»
                  return {'items': []}
        edges:
        - {source: start, target: code}
  level: warn

main needs an input that is not there:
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
            variables: [{variable: topic, value_selector: [start, topic]}]
            outputs: {}
            code: |
              «def main(text):»
                  return {}
        edges:
        - {source: start, target: code}
  level: error

main cannot take an input:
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
            variables: [{variable: «topic», value_selector: [start, topic]}]
            outputs: {}
            code: |
              def main():
                  return {}
        edges:
        - {source: start, target: code}
  level: error

defaults, keywords, helpers and computed results:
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
            variables: [{variable: topic, value_selector: [start, topic]}]
            outputs: {result: {type: 'string'}}
            code: |
              def main(size=3, **rest):
                  def helper():
                      return {'other': 1}
                  return {**{'result': None}}
        edges:
        - {source: start, target: code}

plugins and unknown nodes may give anything:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: look, data: {type: tool}}
        - {id: new, data: {type: hologram}}
        - {id: each, data: {type: iteration, start_node_id: first, iterator_selector: [new, frames], output_selector: [each, item]}}
        - {id: first, parentId: each, data: {type: iteration-start}}
        - {id: end, data: {type: end, outputs: [{variable: out, value_selector: [look, extra, deep]}]}}
        edges:
        - {source: start, target: look}
        - {source: look, target: new}
        - {source: new, target: each}
        - {source: each, target: end}

the first of several wrong returns:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: []}}
        - id: parse
          data:
            type: code
            code_language: python3
            variables: []
            outputs: {result: {type: string}}
            code: "def main():\n  try:\n    return {\n 'result': {}[1]}\n  except KeyError:\n    «return {»\n 'error': 'key'}\n  except ValueError:\n    return {\n 'error': 'value'}"
        edges:
        - {source: start, target: parse}
  level: warn
