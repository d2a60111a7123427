a key on the LLM:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", llm=LLM(model="gpt-4o-mini", api_key=«"sk-proj-4fT9kQ2mZx81LbV7nR3cYw60"»))
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: error
a placeholder:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", llm=LLM(model="gpt-4o-mini", api_key="sk-your-key-goes-here-0000"))
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
