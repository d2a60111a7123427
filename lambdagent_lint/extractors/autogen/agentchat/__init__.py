"""AgentChat: `import autogen_agentchat`."""
