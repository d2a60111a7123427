the unsafe executor:
  main.py: |
    from google.adk import Agent
    from google.adk.code_executors import UnsafeLocalCodeExecutor
    root_agent = Agent(name="a", code_executor=«UnsafeLocalCodeExecutor()»)
  level: warn

an executor elsewhere, and a tool that asks:
  main.py: |
    import os
    from google.adk import Agent
    from google.adk.code_executors import BuiltInCodeExecutor
    from google.adk.tools import FunctionTool
    def shell(command: str):
        return os.system(command)
    root_agent = Agent(name="a", code_executor=BuiltInCodeExecutor(), tools=[FunctionTool(shell, require_confirmation=True)])
