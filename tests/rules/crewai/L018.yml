in YAML:
  agents.yaml: |
    scout:
      role: Scout
      goal: Find {topic}
      backstory: Keen
      max_iter: «500»
  level: warn
