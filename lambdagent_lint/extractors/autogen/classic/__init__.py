"""The classic API: `import autogen`."""
