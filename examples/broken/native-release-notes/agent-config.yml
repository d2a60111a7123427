# Turns merged pull requests into release notes. It has five mistakes.
agentId: release-notes
type: chain
model: {provider: openai, name: gpt-4o, maxTokens: 2000}

chain:
  steps:
    - name: collect
      type: react
      prompt: List every pull request that was merged since the last tag.
      react:
        maxSteps: 80
      mcp:
        localTools: [git_log, read_pull_request]
      outputType:
        type: object
        properties:
          changes: {type: array, items: {type: string}}
        required: [changes]

    - name: write
      type: parallel
      inputType: Str
      parallel:
        merge: concat
        agents:
          - name: features
            prompt: Describe the new features.
            writes: [notes]
          - name: fixes
            prompt: Describe the bug fixes.
            writes: [notes]

    - name: polish
      prompt: Edit the notes into one voice.
      model: {temprature: 0.2}
