id: POLICY005
name: unapproved-server
severity: error
for: agent
# Put your own list here.
when: mcp.details[?remote && !contains(['docs', 'tickets'], remote)]
at: mcp.details[?remote && !contains(['docs', 'tickets'], remote)].remote
message: "agent `{name}` uses a remote server that is not approved"
fix: use an approved server, or add this one to the list in approved-servers.yml
docs: |
  An agent takes tools from an MCP server or A2A agent that the team has not approved.

  That service sees what the agent sends it, and its replies can steer the agent.
