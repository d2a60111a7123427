no steps:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", max_iter=«0»)
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: error
one step:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", max_iter=1)
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
through a factory:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    def make(steps):
        return Agent(role="Scout", goal="Find", backstory="Keen", max_iter=steps)
    scout = make(«0»)
    crew = Crew(agents=[scout], tasks=[Task(description="Find a place", expected_output="A name", agent=scout)])
    crew.kickoff()
  level: error
