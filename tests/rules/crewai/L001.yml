an agent with no backstory:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = «Agent»(role="Scout", goal="Find")
  level: error
  message: "`backstory`"
a task with no expected output:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    find = «Task»(description="Find")
  level: error
an empty text passes:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="", backstory="")
keywords that were not read:
  crew.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    def make(**more):
        return Agent(role="Scout", **more)
missing from YAML and from Python:
  config/agents.yaml: |
    «scout»:
      role: Scout
      goal: Find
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
YAML that is loaded by hand:
  team.yaml: |
    scout:
      role: Scout
      goal: Find
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    import yaml
    with open("team.yaml") as stream:
        team = yaml.safe_load(stream)
    scout = «Agent»(**team["scout"])
  level: error
YAML alone may be completed by code:
  agents.yaml: |
    scout:
      role: Scout
      goal: Find {topic}
      backstory: Keen
    «guide»:
      role: Guide
      goal: Lead
  level: warn
YAML that unread code loads:
  agents.yaml: |
    scout:
      role: Scout
      goal: Find {topic}
      backstory: Keen
    guide:
      role: Guide
      goal: Lead
  load.py: |
    from kit import load
    load("agents.yaml")
a release that did not need an expected output:
  requirements.txt: |
    crewai==0.11.2
  crew.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    find = Task(description="Find")
what a test expects to fail:
  test_crew.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    import pytest
    scout = Agent(role="Scout", goal="Find", backstory="Keen")
    def test_it():
        with pytest.raises(ValueError):
            Agent(role="Scout")
