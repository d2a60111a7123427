an MCP server:
  main.py: |
    from google.adk import Agent
    from google.adk.tools.mcp_tool import McpToolset, SseConnectionParams
    server = SseConnectionParams(url=«"https://tools.example.com/sse"»)
    root_agent = Agent(name="a", tools=[McpToolset(connection_params=server)])
  level: info
