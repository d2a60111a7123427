a release with no default model:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import SequentialAgent
    root_agent = SequentialAgent(name="top", sub_agents=[«Agent»(name="a")])
  requirements.txt: |
    google-adk==1.5.0
  level: error
  message: "google-adk==1.5.0"

an inherited model, and an agent whose parent is not seen:
  main.py: |
    from google.adk import Agent
    from google.adk.agents import SequentialAgent
    spare = Agent(name="spare")
    steps = SequentialAgent(name="steps", sub_agents=[Agent(name="a")])
    root_agent = Agent(name="top", model="gemini-2.5-flash", sub_agents=[steps])
  requirements.txt: |
    google-adk==1.5.0
