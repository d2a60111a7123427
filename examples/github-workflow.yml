# Save this as .github/workflows/agents.yml, and put the repository of lambdagent-lint in place of OWNER.
name: Lint agents

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: write # the comment
  security-events: write # code scanning
  actions: read # code scanning in a private repository

concurrency: # an older run must not overwrite the comment of a newer one
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false

      - id: lint
        uses: OWNER/lambdagent-lint@main
        with:
          paths: .
          fail-on: error
          cost-threshold: "5.00"

      - if: ${{ !cancelled() && steps.lint.outputs.sarif-file != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ steps.lint.outputs.sarif-file }}
          category: lambdagent-lint
