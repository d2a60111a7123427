a shell on the host:
  kit.py: &kit |
    from langchain_core.tools import tool
    from langchain_openai import ChatOpenAI
    llm = ChatOpenAI(model="gpt-4o-mini")
    @tool
    def search(query: str) -> str:
        """Search the web."""
        return "Nothing."
  app.py: |
    from langchain.agents import create_agent
    from langchain.agents.middleware import ShellToolMiddleware
    from kit import llm
    create_agent(llm, middleware=[«ShellToolMiddleware()»])
  level: warn

a shell in a container, or behind an approval:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain.agents.middleware import DockerExecutionPolicy, HumanInTheLoopMiddleware, ShellToolMiddleware
    from kit import llm
    create_agent(llm, middleware=[ShellToolMiddleware(execution_policy=DockerExecutionPolicy())])
    create_agent(llm, middleware=[HumanInTheLoopMiddleware({"shell": True}), ShellToolMiddleware()])

a library's REPL:
  kit.py: *kit
  part.py: |
    from langchain_classic.agents import initialize_agent
    from kit import llm
    from langchain_experimental.tools import PythonREPLTool
    initialize_agent([«PythonREPLTool()»], llm)
  level: warn

a REPL inside a tool:
  kit.py: *kit
  part.py: |
    from langchain.agents import create_agent
    from langchain_core.tools import Tool, tool
    from kit import llm
    from langchain_experimental.utilities import PythonREPL
    @tool
    def calculate(code: str) -> str:
        """Run Python."""
        return «PythonREPL().run(code)»
    create_agent(llm, [calculate, Tool("python", «PythonREPL().run», "Run Python.")])
  level: warn

a data frame agent:
  kit.py: *kit
  part.py: |
    from kit import llm
    from langchain_experimental.agents import create_pandas_dataframe_agent
    «create_pandas_dataframe_agent»(llm, frame, allow_dangerous_code=True)
  level: warn

a grade in the metadata:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain_core.tools import Tool
    from kit import llm, search
    mail = Tool("mail", print, "Send mail.", metadata={"grade_w": 3, "effects_ceiling": 2})
    create_agent(llm, [search, «mail»])
  level: warn
  options: {ceiling: 1}

a lackpy delegate has the highest grade of its profile:
  kit.py: *kit
  part.py: |
    from langchain.agents import create_agent
    from langchain_lackpy import LackpyToolkit
    from kit import llm
    edit = LackpyToolkit.from_config(workspace=".", profile="edit")
    look = LackpyToolkit.from_config(workspace=".", kit={"cat": "read_file"})
    create_agent(llm, [«edit.as_delegate()», look.as_delegate(name="look")])
  .lackpy/kits/edit.profile: |
    # files
    read_file
    edit_file
  level: warn
  options: {ceiling: 1}

a lackpy tool with no grade counts as 3:
  kit.py: *kit
  part.py: |
    from langchain.agents import create_agent
    from langchain_lackpy import LackpyToolkit
    from kit import llm
    create_agent(llm, «LackpyToolkit.from_config(profile="blog").get_tools()»)
  .lackpy/config.toml: |
    [[tools]]
    name = "post"
    [profiles.blog]
    tools = ["read_file", "post"]
  level: warn
  options: {ceiling: 1}

lackpy tools beside others:
  kit.py: *kit
  part.py: |
    from langchain.agents import create_agent
    from langchain_lackpy import LackpyToolkit
    from kit import llm, search
    kit = LackpyToolkit(service=service, profile=["read_file", "write_file"])
    create_agent(llm, [search, *«kit.get_tools()»])
  level: warn
  options: {ceiling: 1}

a grade that is set on a decorated tool:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain_core.tools import tool
    from kit import llm
    @tool
    def mail(text: str) -> str:
        """Send mail."""
    mail.metadata = {"grade_w": 3}
    create_agent(llm, [«mail»])
  level: warn
  options: {ceiling: 1}

a terminal among loaded tools:
  kit.py: *kit
  part.py: |
    from langchain_classic.agents import initialize_agent
    from kit import llm, search
    from langchain_community.agent_toolkits.load_tools import load_tools
    initialize_agent(load_tools([«"terminal"»]) + [search], llm)
  level: warn
