no tasks:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    crew = Crew(agents=[scout], tasks=«[]»)
    crew.kickoff()
  level: error
tasks added later:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    crew = Crew(agents=[scout], tasks=[])
    crew.tasks.append(Task(description="Find a place", expected_output="A name", agent=scout))
    crew.kickoff()
a list that another method fills:
  crew.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    class Team:
        def __init__(self):
            self.tasks = []
        def run(self):
            return Crew(tasks=list(self.tasks)).kickoff()
        def add(self, task):
            self.tasks.append(task)
a flow with no start:
  main.py: |
    from crewai.flow.flow import Flow, and_, listen, or_, router, start
    from pydantic import BaseModel
    class State(BaseModel):
        count: int = 0
    class «Work»(Flow[State]):
        @listen('go')
        def work(self):
            pass
    Work().kickoff()
  level: warn
start without brackets:
  main.py: |
    from crewai.flow.flow import Flow, and_, listen, or_, router, start
    from pydantic import BaseModel
    class State(BaseModel):
        count: int = 0
    class «Work»(Flow[State]):
        @start
        def work(self):
            pass
    Work().kickoff()
  level: warn
