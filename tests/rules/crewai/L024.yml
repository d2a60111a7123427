one task twice:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=«[find, find]»)
    crew.kickoff()
  level: warn
tasks from one loop:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    tasks = []
    for place in ['north', 'south']:
        task = Task(description=place, expected_output='A name', agent=scout)
        tasks.append(task)
    crew = Crew(agents=[scout], tasks=tasks)
    crew.kickoff()
