# A Dify workflow with nothing to report. Its worst case is 30 reviews x 2 attempts + 1 digest.
app:
  description: Turns customer reviews into one digest for the product team.
  mode: workflow
  name: Review digest
dependencies: []
kind: app
version: 0.4.0
workflow:
  conversation_variables: []
  environment_variables: []
  features: {}
  graph:
    edges:
    - id: start-source-split
      source: start
      sourceHandle: source
      target: split
      targetHandle: target
    - id: split-source-each
      source: split
      sourceHandle: source
      target: each
      targetHandle: target
    - id: eachstart-source-gist
      source: eachstart
      sourceHandle: source
      target: gist
      targetHandle: target
    - id: each-source-digest
      source: each
      sourceHandle: source
      target: digest
      targetHandle: target
    - id: digest-source-end
      source: digest
      sourceHandle: source
      target: end
      targetHandle: target
    nodes:
    - data:
        title: Start
        type: start
        variables:
        - label: Reviews, one a line
          required: true
          type: paragraph
          variable: reviews
      id: start
      position:
        x: 80
        y: 120
      type: custom
    - data:
        code: |
          def main(reviews: str) -> dict:
              lines = [line.strip() for line in reviews.splitlines() if line.strip()]
              return {"lines": lines[:30]}
        code_language: python3
        outputs:
          lines:
            type: array[string]
        title: Split
        type: code
        variables:
        - value_selector:
          - start
          - reviews
          variable: reviews
      id: split
      position:
        x: 380
        y: 120
      type: custom
    - data:
        is_parallel: true
        iterator_selector:
        - split
        - lines
        output_selector:
        - gist
        - text
        output_type: array[string]
        parallel_nums: 5
        start_node_id: eachstart
        title: Each review
        type: iteration
      id: each
      position:
        x: 680
        y: 120
      type: custom
    - data:
        title: ''
        type: iteration-start
      id: eachstart
      parentId: each
      position:
        x: 980
        y: 120
      type: custom-iteration-start
    - data:
        context:
          enabled: false
          variable_selector: []
        default_value:
        - key: text
          type: string
          value: (not read)
        error_strategy: default-value
        model:
          completion_params:
            max_tokens: 300
            temperature: 0.2
          mode: chat
          name: gpt-4.1-mini
          provider: langgenius/openai/openai
        prompt_template:
        - role: system
          text: State the main praise or complaint in one sentence.
        - role: user
          text: '{{#each.item#}}'
        retry_config:
          max_retries: 1
          retry_enabled: true
          retry_interval: 100
        title: Gist
        type: llm
      id: gist
      parentId: each
      position:
        x: 1280
        y: 120
      type: custom
    - data:
        context:
          enabled: false
          variable_selector: []
        model:
          completion_params:
            max_tokens: 300
            temperature: 0.2
          mode: chat
          name: gpt-4.1-mini
          provider: langgenius/openai/openai
        prompt_template:
        - role: system
          text: Group these points by theme, the most frequent first.
        - role: user
          text: '{{#each.output#}}'
        title: Digest
        type: llm
      id: digest
      position:
        x: 1580
        y: 120
      type: custom
    - data:
        outputs:
        - value_selector:
          - digest
          - text
          variable: digest
        title: End
        type: end
      id: end
      position:
        x: 1880
        y: 120
      type: custom
