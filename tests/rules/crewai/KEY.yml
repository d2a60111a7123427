a misspelt bound:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", «max_iterations»=3)
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: warn
  message: "max_iter"
a model on the agent:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", «model»="gpt-4o")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: warn
  message: "llm"
a cap that is not sent:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", «max_tokens»=100)
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: warn
a misspelt key of the LLM:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", llm=LLM(model="gpt-4o-mini", «temprature»=0.2))
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: error
a request parameter on the LLM:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", llm=LLM(model="gpt-4o-mini", user="ada"))
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
in YAML:
  config/agents.yaml: |
    scout:
      role: Scout
      goal: Find {topic}
      backstory: Keen
      «allow_delegate»: true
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
  level: warn
a key that the code reads itself:
  config/agents.yaml: |
    scout:
      role: Scout
      goal: Find {topic}
      backstory: Keen
      region: north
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
        def region(self):
            return self.agents_config["scout"]["region"]
        @crew
        def crew(self):
            return Crew(agents=self.agents, tasks=self.tasks)
    Search().crew().kickoff(inputs={"topic": "caves"})
a field of a subclass:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    class Scout(Agent):
        region: str = ''
    scout = Scout(role="Scout", goal="Find", backstory="Keen", region='north')
in a JSON project:
  crew.jsonc: |
    {
      // the crew
      "agents": ["scout"],
      "tasks": [{"name": "find", "description": "Find", "expected_output": "A name", "agent": "scout"}],
    }
  agents/scout.jsonc: |
    {"role": "Scout", "goal": "Find", "backstory": "Keen", "settings": {«"max_iters"»: 4}}
  level: error
a sound JSON project:
  crew.jsonc: |
    {
      // the crew
      "agents": ["scout"],
      "tasks": [{"name": "find", "description": "Find", "expected_output": "A name", "agent": "scout"}],
    }
  agents/scout.jsonc: |
    {"role": "Scout", "goal": "Find", "backstory": "Keen"}
YAML alone keeps keys of its own:
  agents.yaml: |
    scout:
      role: Scout
      goal: Find {topic}
      backstory: Keen
      department: sales
      «max_itr»: 3
  level: warn

a keyword that kickoff does not take:
  main.py: |
    from crewai import LLM, Agent, Crew, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    Crew(agents=[scout], tasks=[find]).kickoff(«input»={"place": "Oslo"})
  level: error

a manager in a sequential crew:
  main.py: |
    from crewai import LLM, Agent, Crew, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    Crew(agents=[scout], tasks=[find], «manager_llm»="gpt-4o").kickoff()
  level: warn

verbose on an OpenAI model:
  main.py: |
    from crewai import LLM
    LLM(model="gpt-4o", «verbose»=True).call("Hello")
  level: error

streaming on an OpenAI model:
  main.py: |
    from crewai import LLM
    LLM(model="gpt-4o", «streaming»=True).call("Hello")
  level: error

a project of one agent:
  pyproject.toml: |
    [tool.crewai]
    type = "agent"
    definition = "agent.json"
  agent.json: |
    {"role": "Scout", "goal": "Find", "backstory": "Keen", «"max_iterations"»: 3}
  level: error

tasks alone in a file of any name:
  work.yml: |
    find: {description: Find a place, expected_output: A name, async_execution: false}

two agents share an entry, and only one has a task:
  config/agents.yaml: |
    scout: {role: Scout, goal: Find, backstory: Keen}
  config/tasks.yaml: |
    find: {description: Find a place, expected_output: A name}
  main.py: |
    from crewai import Agent, Crew, Task
    from crewai.project import CrewBase, agent, crew, task
    @CrewBase
    class Trip:
        @agent
        def spare(self):
            return Agent(config=self.agents_config["scout"], «verbos»=True)
        @agent
        def scout(self):
            return Agent(config=self.agents_config["scout"], «max_itr»=3)
        @task
        def find(self):
            return Task(config=self.tasks_config["find"], agent=self.scout())
        @crew
        def crew(self):
            return Crew(agents=self.agents, tasks=self.tasks)
    Trip().crew().kickoff()
  level: warn
