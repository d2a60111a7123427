id: POLICY001
name: unapproved-model
severity: error
for: agent
# Put your own list here. A framework may write the provider before the name.
when: >-
  model.name && !contains([
    'gpt-4o', 'gpt-4o-mini', 'claude-sonnet-4-5',
    'openai/gpt-4o', 'openai/gpt-4o-mini', 'anthropic/claude-sonnet-4-5'
  ], model.name)
at: model.name
message: "agent `{name}` calls `{model.name}`, which is not an approved model"
fix: use an approved model, or add this one to the list in approved-models.yml
docs: |
  An agent calls a model that the team has not approved.

  Contracts, data residency and evaluations cover only the models on the list.
