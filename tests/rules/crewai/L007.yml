on the LLM:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", llm=LLM(model="gpt-4o-mini", temperature=«1.8»))
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: warn
a usual one:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", llm=LLM(model="gpt-4o-mini", temperature=0.7))
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
