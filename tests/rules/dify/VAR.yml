passages that no prompt places:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: search, data: {type: knowledge-retrieval, query_variable_selector: [start, topic], retrieval_mode: multiple, dataset_ids: [a]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: true, «variable_selector»: [search, result]}, prompt_template: [{role: user, text: 'Write.'}]}}
        edges:
        - {source: start, target: search}
        - {source: search, target: write}
  level: warn

a place for context that is off:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Use «{{#context#}}»'}]}}
        edges:
        - {source: start, target: write}
  level: warn

passages that a prompt reads by name:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: search, data: {type: knowledge-retrieval, query_variable_selector: [start, topic], retrieval_mode: multiple, dataset_ids: [a]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: true, variable_selector: [search, result]}, prompt_template: [{role: user, text: '{{#search.result#}}'}]}}
        edges:
        - {source: start, target: search}
        - {source: search, target: write}

other context that is not placed:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: true, variable_selector: [start, topic]}, prompt_template: [{role: user, text: 'Write.'}]}}
        edges:
        - {source: start, target: write}

a memory template without the query:
  app.yml: |
    app: {name: demo, mode: advanced-chat}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: write, data: {type: llm, model: {provider: openai, name: gpt-4.1-mini, mode: chat}, context: {enabled: false}, prompt_template: [{role: user, text: 'Write.'}], memory: {window: {enabled: false}, query_prompt_template: «Go on.»}}}
        edges:
        - {source: start, target: write}
  level: error
  message: "{{#sys.query#}}"

an unbound Jinja name:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: fill, data: {type: template-transform, template: 'On «{{ topik» }}.', variables: [{variable: topic, value_selector: [start, topic]}]}}
        edges:
        - {source: start, target: fill}
  level: warn
  message: "did you mean `{{ topic }}`"

names that a template sets or expects to lack:
  app.yml: |
    app: {name: demo, mode: workflow}
    kind: app
    workflow:
      graph:
        nodes:
        - {id: start, data: {type: start, variables: [{variable: topic, label: topic, type: paragraph}]}}
        - {id: fill, data: {type: template-transform, template: '{% set n = 2 %}{% for i in range(n) %}{{ loop.index }}{{ i }}{% endfor %}{{ x | default(1) }}', variables: []}}
        edges:
        - {source: start, target: fill}

a chat app's placeholder with no input:
  app.yml: |
    app: {name: demo, mode: chat}
    kind: app
    model_config:
      model: {provider: openai, name: gpt-4.1-mini, mode: chat}
      pre_prompt: 'Help {{name}} in «{{city}}» with {{#context#}}.'
      user_input_form: [{text-input: {variable: name}}]
  level: warn
