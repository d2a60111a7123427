an LLM with no model:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", llm=«LLM»(temperature=0.2))
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: error
the default model:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
