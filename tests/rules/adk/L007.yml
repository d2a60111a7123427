in the generation settings:
  main.py: |
    from google.adk import Agent
    from google.genai import types
    root_agent = Agent(name="a", generate_content_config=types.GenerateContentConfig(temperature=«1.9»))
  level: warn
