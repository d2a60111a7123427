"""The engine for other programs: MCP, REST, editors, GitHub Actions and LangChain."""
