a field that the output type lacks:
  main.py: |
    from agents import Agent, Runner
    from pydantic import BaseModel
    class Plan(BaseModel):
        title: str
    result = Runner.run_sync(Agent(name="a", output_type=Plan), "Hi")
    print(«result.final_output_as(Plan).titel»)
  level: error
  message: "did you mean `title`"

a field of a nested model:
  main.py: |
    from agents import Agent, Runner
    from pydantic import BaseModel
    class Plan(BaseModel):
        title: str
    class Book(BaseModel):
        plan: Plan
    result = Runner.run_sync(Agent(name="a", output_type=Book), "Hi")
    print(«result.final_output.plan.pages»)
  level: error

a field of text:
  main.py: |
    from agents import Agent, Runner
    result = Runner.run_sync(Agent(name="a"), "Hi")
    print(result.final_output.strip(), «result.final_output.title_page»)
  level: error
  message: "output_type"

methods and properties:
  main.py: |
    from agents import Agent, Runner
    from pydantic import BaseModel
    class Plan(BaseModel):
        title: str
        @property
        def loud(self):
            return self.title.upper()
    plan = Runner.run_sync(Agent(name="a", output_type=Plan), "Hi").final_output
    print(plan.loud, plan.model_dump(), plan.title.upper())

a handoff changes the type:
  main.py: |
    from agents import Agent, Runner
    from pydantic import BaseModel
    class Plan(BaseModel):
        steps: list[str]
    result = Runner.run_sync(Agent(name="a", output_type=Plan, handoffs=[Agent(name="b")]), "Hi")
    print(«result.final_output.steps»)
  level: warn
  message: "agent `b`"

a stopping tool's result is text where there is no output type:
  main.py: |
    from agents import Agent, ModelSettings, Runner, function_tool
    from pydantic import BaseModel
    class Plan(BaseModel):
        steps: list[str]
    @function_tool
    def plan() -> Plan:
        return Plan(steps=[])
    settings = ModelSettings(tool_choice="required")
    agent = Agent(name="a", tools=[plan], model_settings=settings, tool_use_behavior="stop_on_first_tool")
    print(«Runner.run_sync(agent, "Hi").final_output.steps»)
  level: error

code that looks first:
  main.py: |
    from agents import Agent, Runner
    from pydantic import BaseModel
    class Plan(BaseModel):
        title: str
    result = Runner.run_sync(Agent(name="a"), "Hi")
    if isinstance(result.final_output, Plan):
        print(result.final_output.steps)
    if hasattr(result.final_output, "pages"):
        print(result.final_output.pages)

a model as the next run's input:
  main.py: |
    from agents import Agent, Runner
    from pydantic import BaseModel
    class Plan(BaseModel):
        title: str
    result = Runner.run_sync(Agent(name="a", output_type=Plan), "Hi")
    Runner.run_sync(Agent(name="b"), «result.final_output»)
  level: error
  message: "model_dump_json"

a model is no dict:
  main.py: |
    from agents import Agent, Runner
    from pydantic import BaseModel
    class Plan(BaseModel):
        title: str
    result = Runner.run_sync(Agent(name="a", output_type=Plan), "Hi")
    print(«result.final_output["title"]»)
  level: error
  message: ".title"

results that take a key:
  main.py: |
    from agents import Agent, Runner
    from pydantic import BaseModel
    from typing_extensions import TypedDict
    class Keyed(BaseModel):
        def __getitem__(self, key):
            return getattr(self, key)
    class Plan(Keyed):
        title: str
    class Note(TypedDict):
        title: str
    class Long(Note):
        text: str
    print(Runner.run_sync(Agent(name="a", output_type=Plan), "Hi").final_output["title"])
    print(Runner.run_sync(Agent(name="b", output_type=Long), "Hi").final_output["title"])

a model that is made a dict first:
  main.py: |
    from agents import Agent, Runner
    from pydantic import BaseModel
    class Plan(BaseModel):
        title: str
    plan = Runner.run_sync(Agent(name="a", output_type=Plan), "Hi").final_output
    print(plan["title"] if isinstance(plan, dict) else plan.title)
    print(plan.model_dump()["title"], dict(plan)["title"], plan.__dict__["title"])
