id: POLICY002
name: no-output-cap
severity: warn
for: agent
when: model && !model.maxTokens
at: model
message: "`{model.name}` is called with no cap on its output"
fix: set the most tokens that a reply may have
docs: |
  A model is called with no cap on its output.

  One runaway reply can then cost as much as hundreds of normal ones.
