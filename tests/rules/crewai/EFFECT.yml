unsafe code execution in a release that has it:
  requirements.txt: |
    crewai==0.130.0
  crew.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", allow_code_execution=True, code_execution_mode=«"unsafe"»)
  level: warn
the setting does nothing now:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    scout = Agent(role="Scout", goal="Find", backstory="Keen", allow_code_execution=True, code_execution_mode="unsafe")
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
a tool that runs the model's command:
  main.py: |
    from crewai import LLM, Agent, Crew, Process, Task
    from crewai.tools import tool
    import os
    @tool
    def shell(command: str) -> str:
        """Run."""
        return «os.popen(command)».read()
    scout = Agent(role="Scout", goal="Find", backstory="Keen", tools=[shell])
    find = Task(description="Find a place", expected_output="A name", agent=scout)
    crew = Crew(agents=[scout], tasks=[find])
    crew.kickoff()
  level: warn
