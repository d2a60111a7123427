a high max_iter:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    from crewai.tools import tool
    @tool
    def look(query: str) -> str:
        """Look."""
        return query
    scout = Agent(role="Scout", goal="Find", backstory="Keen", tools=[look], max_iter=«60»)
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: warn
with no tools it cannot go round:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", max_iter=60)
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
