a misspelt keyword:
  main.py: |
    from agents import Agent
    agent = Agent(name="a", «instruction»="Help.")
  level: error
  message: "did you mean `instructions`"

settings of the model and of the run on the agent:
  main.py: |
    from agents import Agent
    agent = Agent[dict](name="a", «temperature»=0.2, «max_turns»=3)
  level: error
  message: "ModelSettings(temperature=...)"

a keyword of a clone:
  main.py: |
    from agents import Agent
    agent = Agent(name="a").clone(«tool»=[])
  level: error

ModelSettings drops what it does not know:
  main.py: |
    from agents import Agent, ModelSettings
    agent = Agent(name="a", model_settings=ModelSettings(«max_output_tokens»=60))
  level: warn
  message: "max_tokens"

a dict of settings does not:
  main.py: |
    from agents import Agent
    agent = Agent(name="a", model_settings={«"max_output_tokens"»: 60})
  level: error

the turn limit in the run's configuration:
  main.py: |
    from agents import Agent, RunConfig, Runner
    Runner.run_sync(Agent(name="a"), "Hi", run_config=RunConfig(«max_turns»=3))
  level: error
  message: "Runner.run"

the fields of a subclass:
  main.py: |
    from dataclasses import dataclass
    from agents import Agent
    @dataclass
    class Clerk(Agent):
        desk: int = 0
    agent = Clerk(name="a", desk=2)
