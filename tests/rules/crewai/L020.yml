a lone agent:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", allow_delegation=«True»)
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: warn
members that cannot be read:
  crew.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    from staff import others
    scout = Agent(role="Scout", goal="Find", backstory="Keen", allow_delegation=True)
    crew = Crew(agents=[scout, *others()], tasks=[Task(description="Find a place", expected_output="A name", agent=scout)])
