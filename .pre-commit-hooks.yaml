- id: lambdagent-lint
  name: lambdagent-lint
  description: Lint the staged agent definitions
  # Most commits hold YAML or Python that defines no agent.
  entry: lambdagent-lint --allow-empty
  language: python
  files: \.(ya?ml|jsonc?|py|ipynb)$
  require_serial: true

- id: lambdagent-lint-project
  name: lambdagent-lint (whole project)
  description: Lint every agent definition, since a change to one file can break another
  entry: lambdagent-lint
  language: python
  pass_filenames: false
  always_run: true
