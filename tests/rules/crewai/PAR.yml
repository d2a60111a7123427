one agent on overlapping tasks:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    guide = Agent(role="Scout", goal="Find", backstory="Keen")
    first = Task(description="Find a place", expected_output="A name", agent=scout, async_execution=True)
    second = Task(description="Find a place", expected_output="A name", agent=«scout», async_execution=True)
    last = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout, guide], tasks=[first, second, last])
    crew.kickoff()
  level: error
one file for overlapping tasks:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    guide = Agent(role="Scout", goal="Find", backstory="Keen")
    first = Task(description="Find a place", expected_output="A name", agent=scout, async_execution=True, output_file='a.md')
    second = Task(description="Find a place", expected_output="A name", agent=guide, async_execution=True, output_file=«'a.md'»)
    last = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout, guide], tasks=[first, second, last])
    crew.kickoff()
  level: warn
a sync task waits:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    guide = Agent(role="Scout", goal="Find", backstory="Keen")
    first = Task(description="Find a place", expected_output="A name", agent=scout, async_execution=True)
    second = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout, guide], tasks=[first, second])
    crew.kickoff()
listeners that write one field:
  main.py: |
    from crewai.flow.flow import Flow, and_, listen, or_, router, start
    from pydantic import BaseModel
    class State(BaseModel):
        count: int = 0
    class Work(Flow[State]):
        @start()
        def begin(self):
            pass
        @listen(begin)
        def left(self):
            self.state.count = 1
        @listen(begin)
        def right(self):
            self.state.«count» = 2
    Work().kickoff()
  level: warn
