name: lambdagent-lint
description: Find what will crash, loop, race or overspend in LLM agent definitions, before any model call
branding:
  icon: check-circle
  color: purple

inputs:
  paths:
    description: Files, folders and glob patterns, one a line or with spaces or commas between them
    default: "."
  fail-on:
    description: "The lowest level that fails the step: error, warn, info or never"
    default: error
  frameworks:
    description: The frameworks to read, with commas between them
    default: auto
  cost-threshold:
    description: Report a pipeline whose worst run costs more than this, in USD
    default: ""
  type-check:
    description: Set it to false to turn off T-COMPOSE
    default: "true"
  parallel-check:
    description: Set it to false to turn off PAR
    default: "true"
  config:
    description: The configuration to use, in place of the nearest .lambdagentrc
    default: ""
  comment:
    description: Set it to false to write no pull-request comment
    default: "true"
  comment-key:
    description: Gives this step a comment of its own, where the action runs more than once for a pull request
    default: ""
  github-token:
    description: The token that writes the comment
    default: ${{ github.token }}

outputs:
  sarif-file:
    description: The SARIF report. It is empty if the run was incomplete or read no definition
    value: ${{ steps.lint.outputs.sarif-file }}
  errors:
    description: The number of errors
    value: ${{ steps.lint.outputs.errors }}
  warnings:
    description: The number of warnings
    value: ${{ steps.lint.outputs.warnings }}

# Python runs with -I throughout, so that no file of the pull request can stand in for a module.
runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.13"
        update-environment: false

    - id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        SOURCE: ${{ github.action_path }}
      run: |
        environment="$RUNNER_TEMP/lambdagent-lint"
        "$PYTHON" -I -m venv "$environment"
        python="$environment/bin/python"
        [ "$RUNNER_OS" != Windows ] || python="$environment/Scripts/python.exe"
        "$python" -I -m pip install --quiet --disable-pip-version-check "$SOURCE"
        echo "python=$python" >> "$GITHUB_OUTPUT"

    - id: lint
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_FRAMEWORKS: ${{ inputs.frameworks }}
        INPUT_COST_THRESHOLD: ${{ inputs.cost-threshold }}
        INPUT_TYPE_CHECK: ${{ inputs.type-check }}
        INPUT_PARALLEL_CHECK: ${{ inputs.parallel-check }}
        INPUT_CONFIG: ${{ inputs.config }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_COMMENT_KEY: ${{ inputs.comment-key }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
      run: |
        "$PYTHON" -I -X utf8 -m lambdagent_lint.servers.action
