verbose as a number:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find], verbose=«2»)
    crew.kickoff()
  level: error
verbose in a release that took a number:
  requirements.txt: |
    crewai==0.30.11
  crew.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    crew = Crew(verbose=2)
a process that does not exist:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find], process=«"parallel"»)
    crew.kickoff()
  level: error
max_iter of None:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", max_iter=«None»)
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: error
max_iter as digits:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", max_iter="4")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
no time at all:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", max_execution_time=«0»)
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: error
a plain function as a tool:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    def look(query):
        return query
    scout = Agent(role="Scout", goal="Find", backstory="Keen", tools=[«look»])
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: error
a tool class with no instance:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    from crewai.tools import BaseTool
    class Look(BaseTool):
        name: str = 'look'
        description: str = 'Look'
        def _run(self): return ''
    scout = Agent(role="Scout", goal="Find", backstory="Keen", tools=[«Look»])
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: error
a name as a tool:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", tools=[«"look"»])
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: error
an output file outside the folder:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout, output_file=«"../out.md"»)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: error
two kinds of output:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    from pydantic import BaseModel
    class Out(BaseModel):
        name: str
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout, output_json=«Out», output_pydantic=Out)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: error
a sequential task with no agent:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = «Task»(description="Find a place", expected_output="A name")
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: error
an agent that is set afterwards:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name")
    find.agent = scout
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
no manager:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find], process=«Process.hierarchical»)
    crew.kickoff()
  level: error
a manager among the agents:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find], process=Process.hierarchical, manager_agent=«scout»)
    crew.kickoff()
  level: error
a manager with tools:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    from crewai.tools import tool
    @tool
    def look(query: str) -> str:
        """Look."""
        return query
    boss = Agent(role="Scout", goal="Find", backstory="Keen", tools=«[look]»)
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find], process=Process.hierarchical, manager_agent=boss)
    crew.kickoff()
  level: error
two async tasks at the end:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    guide = Agent(role="Scout", goal="Find", backstory="Keen")
    first = Task(description="Find a place", expected_output="A name", agent=scout, async_execution=True)
    second = Task(description="Find a place", expected_output="A name", agent=guide, async_execution=«True»)
    crew = Crew(agents=[scout, guide], tasks=[first, second])
    crew.kickoff()
  level: error
async context that is still running:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    guide = Agent(role="Scout", goal="Find", backstory="Keen")
    first = Task(description="Find a place", expected_output="A name", agent=scout, async_execution=True)
    second = Task(description="Find a place", expected_output="A name", agent=guide, async_execution=True, context=[«first»])
    last = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout, guide], tasks=[first, second, last])
    crew.kickoff()
  level: error
a conditional task first:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    from crewai.tasks.conditional_task import ConditionalTask
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    guide = Agent(role="Scout", goal="Find", backstory="Keen")
    first = «ConditionalTask»(description="Find a place", expected_output="A name", agent=scout, condition=bool)
    second = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout, guide], tasks=[first, second])
    crew.kickoff()
  level: error
a conditional task second:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    from crewai.tasks.conditional_task import ConditionalTask
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    guide = Agent(role="Scout", goal="Find", backstory="Keen")
    first = Task(description="Find a place", expected_output="A name", agent=scout)
    second = ConditionalTask(description="Find a place", expected_output="A name", agent=scout, condition=bool)
    crew = Crew(agents=[scout, guide], tasks=[first, second])
    crew.kickoff()
a positional argument:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(«'Scout'», role="Scout", goal="Find", backstory="Keen")
  level: error
a date among the inputs:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    from datetime import date
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff(inputs={'day': «date.today()»})
  level: error
an entry that is a list:
  config/agents.yaml: |
    «scout»:
      - role: Scout
  config/tasks.yaml: |
    find:
      description: Find a place
      expected_output: A name
      agent: scout
  main.py: |
    from crewai import Agent, Crew, Task
    from crewai.project import CrewBase, agent, before_kickoff, crew, task, tool
    @CrewBase
    class Search:
        @agent
        def scout(self):
            return Agent(config=self.agents_config["scout"])
        @task
        def find(self):
            return Task(config=self.tasks_config["find"])
        @crew
        def crew(self):
            return Crew(agents=self.agents, tasks=self.tasks)
    Search().crew().kickoff(inputs={"topic": "caves"})
  level: error
context that is no list:
  config/agents.yaml: |
    scout:
      role: Scout
      goal: Find {topic}
      backstory: Keen
  config/tasks.yaml: |
    find:
      description: Find a place
      expected_output: A name
      agent: scout
      context: «find»
  main.py: |
    from crewai import Agent, Crew, Task
    from crewai.project import CrewBase, agent, before_kickoff, crew, task, tool
    @CrewBase
    class Search:
        @agent
        def scout(self):
            return Agent(config=self.agents_config["scout"])
        @task
        def find(self):
            return Task(config=self.tasks_config["find"])
        @crew
        def crew(self):
            return Crew(agents=self.agents, tasks=self.tasks)
    Search().crew().kickoff(inputs={"topic": "caves"})
  level: error
a listener on its own name:
  main.py: |
    from crewai.flow.flow import Flow, and_, listen, or_, router, start
    from pydantic import BaseModel
    class State(BaseModel):
        count: int = 0
    class Work(Flow[State]):
        @start()
        def begin(self):
            pass
        @listen(«'work'»)
        def work(self):
            pass
    Work().kickoff()
  level: error
a blocking kickoff in an async method:
  main.py: |
    from crewai.flow.flow import Flow, and_, listen, or_, router, start
    from pydantic import BaseModel
    from crewai import LLM, Agent, Crew, Process, Task
    class State(BaseModel):
        count: int = 0
    class Work(Flow[State]):
        @start()
        async def begin(self):
            scout = Agent(role="Scout", goal="Find", backstory="Keen")
            «Crew(agents=[scout], tasks=[Task(description="Find a place", expected_output="A name", agent=scout)]).kickoff()»
    Work().kickoff()
  level: error
a blocking kickoff in a thread:
  main.py: |
    from crewai.flow.flow import Flow, and_, listen, or_, router, start
    from pydantic import BaseModel
    from crewai import LLM, Agent, Crew, Process, Task
    import asyncio
    class State(BaseModel):
        count: int = 0
    class Work(Flow[State]):
        @start()
        async def begin(self):
            scout = Agent(role="Scout", goal="Find", backstory="Keen")
            await asyncio.to_thread(Crew(agents=[scout], tasks=[Task(description="Find a place", expected_output="A name", agent=scout)]).kickoff)
    Work().kickoff()
an unknown action:
  flow.yaml: |
    schema: crewai.flow/v1
    name: Work
    methods:
      begin:
        start: true
        do: {call: «python», ref: 'a:b'}
  level: error

a role in place of the agent:
  main.py: |
    from crewai import LLM, Agent, Crew, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=«"Scout"»)
    Crew(agents=[scout], tasks=[find]).kickoff()
  level: error

a comma after a task:
  main.py: |
    from crewai import LLM, Agent, Crew, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout),
    Crew(agents=[scout], tasks=[«find»]).kickoff()
  level: error
  message: "comma"

a factory that is not called:
  main.py: |
    from crewai import LLM, Agent, Crew, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    def guide():
        return scout
    Crew(agents=[«guide»], tasks=[find]).kickoff()
  level: error
  message: "guide()"

one task as the context:
  main.py: |
    from crewai import LLM, Agent, Crew, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    more = Task(description="Find a place", expected_output="A name", agent=scout, context=«find»)
    Crew(agents=[scout], tasks=[find, more]).kickoff()
  level: error

one tool for the list:
  main.py: |
    from crewai import Agent
    from crewai.tools import tool
    @tool
    def look(query: str) -> str:
        """Look."""
    Agent(role="Scout", goal="Find", backstory="Keen", tools=«look»)
  level: error

an absolute output file:
  main.py: |
    from crewai import LLM, Agent, Crew, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout, output_file=«"/reports/place.md"»)
    Crew(agents=[scout], tasks=[find]).kickoff()
  level: warn

a guardrail with two parameters:
  main.py: |
    from crewai import LLM, Agent, Crew, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout, guardrail=«lambda output, task: (True, output)»)
    Crew(agents=[scout], tasks=[find]).kickoff()
  level: error

a path as an input:
  main.py: |
    from pathlib import Path
    from crewai import LLM, Agent, Crew, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    Crew(agents=[scout], tasks=[find]).kickoff(inputs={"file": «Path("places.txt")»})
  level: error

an item of a state model:
  main.py: |
    from crewai.flow.flow import Flow, start
    from pydantic import BaseModel
    class Trip(BaseModel):
        place: str = ""
    class Plan(Flow[Trip]):
        @start()
        def pick(self):
            «self.state["place"]» = "Bergen"
    Plan().kickoff(inputs={"place": "Oslo"})
  level: error

an attribute of a dict state:
  main.py: |
    from crewai.flow.flow import Flow, start
    from pydantic import BaseModel
    class Trip(BaseModel):
        place: str = ""
    class Plan(Flow):
        @start()
        def pick(self):
            «self.state.place» = "Bergen"
    Plan().kickoff(inputs={"place": "Oslo"})
  level: error

an item of a dict state:
  main.py: |
    from crewai.flow.flow import Flow, start
    from pydantic import BaseModel
    class Trip(BaseModel):
        place: str = ""
    class Plan(Flow):
        @start()
        def pick(self):
            self.state["place"] = self.state.get("place")
    Plan().kickoff(inputs={"place": "Oslo"})

a state field with no default:
  main.py: |
    from crewai.flow.flow import Flow, start
    from pydantic import BaseModel
    class Trip(BaseModel):
        «place»: str
    class Plan(Flow[Trip]):
        @start()
        def pick(self):
            return self.state.place
    Plan().kickoff(inputs={"place": "Oslo"})
  level: error
