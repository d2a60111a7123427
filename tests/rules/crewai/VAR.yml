an input that is not given:
  config/agents.yaml: |
    scout:
      role: Scout
      goal: Find «{topic}»
      backstory: Keen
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
    Search().crew().kickoff(inputs={"subject": "caves"})
  level: error
no inputs at all:
  config/agents.yaml: |
    scout:
      role: Scout
      goal: Find «{topic}»
      backstory: Keen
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
    Search().crew().kickoff(inputs={})
  level: warn
an input from a hook:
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
        @before_kickoff
        def more(self, inputs):
            inputs["topic"] = "caves"
            return inputs
        @crew
        def crew(self):
            return Crew(agents=self.agents, tasks=self.tasks)
    Search().crew().kickoff(inputs={"x": 1})
inputs that were not read:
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
    Search().crew().kickoff(inputs=dict(__import__("json").loads('{"topic": 1}')))
doubled braces are no escape:
  config/agents.yaml: |
    scout:
      role: Scout
      goal: Find {«{topic}»}
      backstory: Keen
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
    Search().crew().kickoff(inputs={"x": 1})
  level: error
JSON in a prompt:
  config/agents.yaml: |
    scout:
      role: Scout
      goal: 'Give {"a": 1}, {}, { x } and {a.b}'
      backstory: Keen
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
    Search().crew().kickoff(inputs={"x": 1})
an agent outside the crew:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find «{topic}»", backstory="Keen")
    crew = Crew(agents=[], tasks=[Task(description="Find a place", expected_output="A name", agent=scout)])
    crew.kickoff(inputs={'topic': 'caves'})
  level: warn
how a test starts the crew:
  crew.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find {topic}", backstory="Keen")
    crew = Crew(agents=[scout], tasks=[Task(description="Find a place", expected_output="A name", agent=scout)])
  test_crew.py: |
    from crew import crew
    def test_it():
        crew.kickoff(inputs={'x': 1})
one of two runs lacks several inputs:
  main.py: |
    from crewai import Agent, Crew, Task
    scout = Agent(role="Scout", goal="Find «{topic}»", backstory="Keen on {topic}")
    crew = Crew(agents=[scout], tasks=[Task(description="Go to {place}", expected_output="A name", agent=scout)])
    crew.kickoff(inputs={"topic": "caves", "place": "Oslo"})
    def run_with_trigger():
        crew.kickoff(inputs={"payload": "x"})
  level: warn
  message: "which one of its runs is not given"
