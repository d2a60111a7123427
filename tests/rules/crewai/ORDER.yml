context that runs later:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    guide = Agent(role="Scout", goal="Find", backstory="Keen")
    first = Task(description="Find a place", expected_output="A name", agent=scout)
    second = Task(description="Find a place", expected_output="A name", agent=scout, context=[«first»])
    crew = Crew(agents=[scout, guide], tasks=[second, first])
    crew.kickoff()
  level: error
context that runs first:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    guide = Agent(role="Scout", goal="Find", backstory="Keen")
    first = Task(description="Find a place", expected_output="A name", agent=scout)
    second = Task(description="Find a place", expected_output="A name", agent=scout, context=[first])
    crew = Crew(agents=[scout, guide], tasks=[first, second])
    crew.kickoff()
context outside the crew:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    guide = Agent(role="Scout", goal="Find", backstory="Keen")
    first = Task(description="Find a place", expected_output="A name", agent=scout)
    second = Task(description="Find a place", expected_output="A name", agent=scout, context=[«first»])
    crew = Crew(agents=[scout, guide], tasks=[second])
    crew.kickoff()
  level: warn
a context entry lower in the file:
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
      context: [«plan»]
    plan:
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
        @task
        def plan(self):
            return Task(config=self.tasks_config["plan"])
        @crew
        def crew(self):
            return Crew(agents=self.agents, tasks=self.tasks)
    Search().crew().kickoff(inputs={"topic": "caves"})
  level: error

context from a crew that ran before:
  main.py: |
    from crewai import LLM, Agent, Crew, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    more = Task(description="Find a place", expected_output="A name", agent=scout, context=[find])
    Crew(agents=[scout], tasks=[find]).kickoff()
    Crew(agents=[scout], tasks=[more]).kickoff()
