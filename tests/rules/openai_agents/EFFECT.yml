a local shell:
  main.py: |
    from agents import Agent, LocalShellTool, ShellTool
    agent = Agent(name="a", tools=[«ShellTool(executor=print)», «LocalShellTool(executor=print)»])
  level: warn

with approval, or in a container:
  main.py: |
    from agents import Agent, ShellTool
    hosted = ShellTool(environment={"type": "container_auto"})
    agent = Agent(name="a", tools=[ShellTool(executor=print, needs_approval=True), hosted])

a tool that evaluates what the model wrote:
  main.py: |
    from agents import Agent, function_tool
    @function_tool
    def calculate(expression: str) -> str:
        return str(«eval(expression)»)
    agent = Agent(name="a", tools=[calculate])
  level: warn

a sandbox that is the host:
  main.py: |
    from agents import RunConfig, Runner
    from agents.sandbox import SandboxAgent, SandboxRunConfig
    from agents.sandbox.sandboxes.unix_local import UnixLocalSandboxClient
    config = RunConfig(sandbox=SandboxRunConfig(client=«UnixLocalSandboxClient()»))
    Runner.run_sync(SandboxAgent(name="a"), "Hi", run_config=config)
  level: warn
