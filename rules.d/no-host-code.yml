id: POLICY004
name: host-code-tool
severity: error
for: agent
when: mcp.details[?hostCode]
at: mcp.details[?hostCode].name
message: "agent `{name}` can run code on the host, through `{mcp.details[?hostCode].name}`"
fix: run model-written code in a container or a remote sandbox
docs: |
  An agent has a tool that runs model-written code on the host.

  This is stricter than EFFECT: an approval step or a command filter does not excuse it.
