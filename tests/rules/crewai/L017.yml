the default is named:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    from crewai.tools import tool
    @tool
    def look(query: str) -> str:
        """Look."""
        return query
    scout = «Agent»(role="Scout", goal="Find", backstory="Keen", tools=[look])
  level: info
  message: "25"
