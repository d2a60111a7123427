# Every setting of lambdagent-lint. Copy this to .lambdagentrc and keep what you need; all of it is optional.
# docs/configuration.md has the details.

# recommended, strict, all, a plugin's preset, or a path relative to this file. A list applies in order.
extends: recommended

# Patterns as in .gitignore, relative to this file.
include: ["*"]
exclude: ["**/drafts/**"]

# By id or by name: off, info, warn or error; [level, options]; or the options alone.
rules:
  L004: warn                          # L004a to L004d
  L004c: off
  high-step-bound: [error, {max: 30}]
  COST: [error, {threshold: 5.00}]    # USD, for the worst case of one run
  IGNORE: {require-reason: true}

# Settings for some of the files. A later entry wins.
overrides:
  - files: ["experiments/**"]
    rules: {COST: off}

# Folders of declarative rules. Leave this out to use rules.d, if there is one.
rule-dirs: []

cost:
  prices:                             # USD per million tokens
    my-model: {input: 0.5, output: 1.5}
