reasoning with no limit:
  crew.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", reasoning=«True»)
  level: warn
reasoning with a limit:
  crew.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", reasoning=True, max_reasoning_attempts=2)
