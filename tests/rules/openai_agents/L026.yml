a remote server, and not a local one:
  main.py: |
    from agents import Agent
    from agents.mcp import MCPServerSse, MCPServerStdio
    servers = [MCPServerSse({"url": «"https://tools.example.com/sse"»}), MCPServerStdio({"command": "tools"})]
    agent = Agent(name="a", mcp_servers=servers)
  level: info
