guardrail retries:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout, guardrail=lambda out: (True, out), guardrail_max_retries=«9»)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: warn
