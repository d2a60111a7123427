# A Dify chatflow that imports without complaint and has three faults: a class with no edge (L013),
# passages that never reach the model (VAR), and a prompt that reads a parallel node (ORDER).
app:
  description: Answers product questions from the help centre.
  mode: advanced-chat
  name: Support chat
dependencies: []
kind: app
version: 0.4.0
workflow:
  conversation_variables: []
  environment_variables: []
  features: {}
  graph:
    edges:
    - id: start-source-route
      source: start
      sourceHandle: source
      target: route
      targetHandle: target
    - id: route-1-search
      source: route
      sourceHandle: '1'
      target: search
      targetHandle: target
    - id: route-1-tone
      source: route
      sourceHandle: '1'
      target: tone
      targetHandle: target
    - id: search-source-respond
      source: search
      sourceHandle: source
      target: respond
      targetHandle: target
    - id: respond-source-reply
      source: respond
      sourceHandle: source
      target: reply
      targetHandle: target
    nodes:
    - data:
        title: Start
        type: start
        variables: []
      id: start
      position:
        x: 80
        y: 120
      type: custom
    - data:
        classes:
        - id: '1'
          name: Product question
        - id: '2'
          name: Refund request
        model:
          completion_params:
            max_tokens: 300
            temperature: 0.2
          mode: chat
          name: gpt-4.1-mini
          provider: langgenius/openai/openai
        query_variable_selector:
        - sys
        - query
        title: Route
        type: question-classifier
      id: route
      position:
        x: 380
        y: 120
      type: custom
    - data:
        dataset_ids:
        - help-centre
        query_variable_selector:
        - sys
        - query
        retrieval_mode: multiple
        title: Search
        type: knowledge-retrieval
      id: search
      position:
        x: 680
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
          text: Name the customer's mood in one word.
        - role: user
          text: '{{#sys.query#}}'
        title: Tone
        type: llm
      id: tone
      position:
        x: 980
        y: 120
      type: custom
    - data:
        context:
          enabled: true
          variable_selector:
          - search
          - result
        model:
          completion_params:
            max_tokens: 300
            temperature: 0.2
          mode: chat
          name: gpt-4.1-mini
          provider: langgenius/openai/openai
        prompt_template:
        - role: system
          text: Answer from the help centre. The customer feels {{#tone.text#}}.
        - role: user
          text: '{{#sys.query#}}'
        title: Respond
        type: llm
      id: respond
      position:
        x: 1280
        y: 120
      type: custom
    - data:
        answer: '{{#respond.text#}}'
        title: Reply
        type: answer
      id: reply
      position:
        x: 1580
        y: 120
      type: custom
