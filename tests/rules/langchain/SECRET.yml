a key in a saved chain:
  chain.yaml: |
    _type: llm_chain
    prompt: {template: Hi}
    llm: {_type: openai, openai_api_key: «sk-proj-Zq8vT2mXw4Lr7Nb1Kd5Hs9Yc3Fg6Ja0P»}
  level: error
