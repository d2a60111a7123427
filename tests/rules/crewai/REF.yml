an agent with no method:
  config/agents.yaml: |
    scout:
      role: Scout
      goal: Find {topic}
      backstory: Keen
  config/tasks.yaml: |
    find:
      description: Find a place
      expected_output: A name
      agent: «scuot»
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
  message: "did you mean `scout`"
a tool with no method:
  config/agents.yaml: |
    scout:
      role: Scout
      goal: Find {topic}
      backstory: Keen
      tools: [«SerperDevTool»]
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
an unused entry is resolved too:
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
    spare:
      agent: «nobody»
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
an entry that is not there:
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
            return Agent(config=self.agents_config[«"scuot"»])
        @task
        def find(self):
            return Task(config=self.tasks_config["find"])
        @crew
        def crew(self):
            return Crew(agents=self.agents, tasks=self.tasks)
    Search().crew().kickoff(inputs={"topic": "caves"})
  level: error
a file that is not there:
  crew.py: |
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
an agent file that is not there:
  crew.jsonc: |
    {
      // the crew
      "agents": ["scout", «"guide"»],
      "tasks": [{"name": "find", "description": "Find", "expected_output": "A name", "agent": "scout"}],
    }
  agents/scout.jsonc: |
    {"role": "Scout", "goal": "Find", "backstory": "Keen"}
  level: error
a task's agent in a JSON project:
  crew.jsonc: |
    {
      // the crew
      "agents": ["scout"],
      "tasks": [{"name": "find", "description": "Find", "expected_output": "A name", "agent": «"scuot"»}],
    }
  agents/scout.jsonc: |
    {"role": "Scout", "goal": "Find", "backstory": "Keen"}
  level: error
a custom tool that is not there:
  crew.jsonc: |
    {
      // the crew
      "agents": ["scout"],
      "tasks": [{"name": "find", "description": "Find", "expected_output": "A name", "agent": "scout"}],
    }
  agents/scout.jsonc: |
    {"role": "Scout", "goal": "Find", "backstory": "Keen", "tools": [«"custom:look"»]}
  level: error
a field that the state lacks:
  main.py: |
    from crewai.flow.flow import Flow, and_, listen, or_, router, start
    from pydantic import BaseModel
    class State(BaseModel):
        count: int = 0
    class Work(Flow[State]):
        @start()
        def begin(self):
            self.state.«cuont» = 1
    Work().kickoff()
  level: error
the state's own id:
  main.py: |
    from crewai.flow.flow import Flow, and_, listen, or_, router, start
    from pydantic import BaseModel
    class State(BaseModel):
        count: int = 0
    class Work(Flow[State]):
        @start()
        def begin(self):
            print(self.state.id, self.state.model_dump())
    Work().kickoff()
YAML alone cannot show the methods:
  agents.yaml: |
    scout:
      role: Scout
      goal: Find {topic}
      backstory: Keen
  tasks.yaml: |
    find:
      description: Find a place
      expected_output: A name
      agent: «scuot»
  level: warn

a config path that names no file:
  config/agents.yaml: |
    scout: {role: Scout, goal: Find, backstory: Keen}
  config/tasks.yaml: |
    find: {description: Find a place, expected_output: A name}
  main.py: |
    from crewai import Agent, Crew, Task
    from crewai.project import CrewBase, agent, crew, task
    @CrewBase
    class Trip:
        agents_config = «"config/agent.yaml"»
        @agent
        def scout(self):
            return Agent(config=self.agents_config["scout"])
        @task
        def find(self):
            return Task(config=self.tasks_config["find"], agent=self.scout())
        @crew
        def crew(self):
            return Crew(agents=self.agents, tasks=self.tasks)
    Trip().crew().kickoff()
  level: error
  message: "config/agents.yaml"

a misspelt entry under the template's try:
  config/agents.yaml: |
    scout: {role: Scout, goal: Find, backstory: Keen}
  config/tasks.yaml: |
    find: {description: Find a place, expected_output: A name}
  trip.py: |
    from crewai import Agent, Crew, Task
    from crewai.project import CrewBase, agent, crew, task
    @CrewBase
    class Trip:
        agents_config = "config/agents.yaml"
        @agent
        def scout(self):
            return Agent(config=self.agents_config[«"scuot"»])
        @task
        def find(self):
            return Task(config=self.tasks_config["find"], agent=self.scout())
        @crew
        def crew(self):
            return Crew(agents=self.agents, tasks=self.tasks)
  run.py: |
    from trip import Trip
    def run():
        try:
            Trip().crew().kickoff()
        except Exception as error:
            raise Exception(f"It failed: {error}")
  level: error

a definition that is not there:
  pyproject.toml: |
    [tool.crewai]
    type = "agent"
    definition = "«agnet.json»"
  agent.json: |
    {"role": "Scout", "goal": "Find", "backstory": "Keen"}
  level: error

a crew file of another name:
  pyproject.toml: |
    [tool.crewai]
    type = "crew"
    definition = "team.json"
  agents/scout.json: |
    {"role": "Scout", "goal": "Find", "backstory": "Keen"}
  team.json: |
    {"agents": ["scout"], "tasks": [{"description": "Find", "expected_output": "A name", "agent": «"scuot"»}]}
  level: error

a misspelt entry under a caller's try in the same file, and one with a fallback:
  config/agents.yaml: |
    scout: {role: Scout, goal: Find, backstory: Keen}
  config/tasks.yaml: |
    find: {description: Find a place, expected_output: A name}
  trip.py: |
    from crewai import Agent, Crew, Task
    from crewai.project import CrewBase, agent, crew, task
    @CrewBase
    class Trip:
        @agent
        def scout(self):
            try:
                config = self.agents_config["local_scout"]
            except KeyError:
                config = self.agents_config["scout"]
            return Agent(config=config)
        @task
        def find(self):
            return Task(config=self.tasks_config[«"fnid"»], agent=self.scout())
        @crew
        def crew(self):
            return Crew(agents=self.agents, tasks=self.tasks)
    try:
        Trip().crew().kickoff()
    except Exception as error:
        raise Exception(f"It failed: {error}")
  level: error
