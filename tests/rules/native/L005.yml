no routes:
  agent.yml: |
    type: router
    model: gpt-4o-mini
    classifier: {prompt: Pick one.}
    «routes»: {}
routes left out:
  agent.yml: |
    type: «router»
    model: gpt-4o-mini
    router: {classifier: {prompt: Pick.}}
routes that cannot be read:
  agent.yml: |
    type: router
    model: gpt-4o-mini
    classifier: {prompt: Pick one.}
    routes: !include routes.yml
