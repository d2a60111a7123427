one tool too many:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Help.
    mcp: {localTools: [search, fetch, «terminate»]}
  options: {max: 2}
  message: has 3 tools
few tools:
  agent.yml: |
    type: react
    model: gpt-4o-mini
    systemPrompt: Help.
    mcp: {localTools: [search, terminate]}
the in-house format:
  bot.yml: |
    acme_bot: {name: clerk, brief: Help., skills: [search, «fetch»]}
  options: {max: 1}
