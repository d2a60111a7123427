in a clone's settings:
  main.py: |
    from agents import Agent, ModelSettings
    agent = Agent(name="a").clone(model_settings=ModelSettings(temperature=«1.9»))
  level: warn
