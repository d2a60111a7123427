the executor lacks a tool of its agent:
  kit.py: &kit |
    from langchain_core.prompts import ChatPromptTemplate
    from langchain_core.tools import tool
    from langchain_openai import ChatOpenAI
    llm = ChatOpenAI(model="gpt-4o-mini")
    one = ChatPromptTemplate.from_template("Write about {topic}.")
    scratch = ChatPromptTemplate([("human", "{input}"), ("placeholder", "{agent_scratchpad}")])
    @tool
    def search(query: str) -> str:
        """Search the web."""
        return "Nothing."
  app.py: |
    from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
    from langchain_core.tools import tool
    from kit import llm, scratch, search
    @tool
    def fetch(url: str) -> str:
        """Fetch a page."""
    AgentExecutor(agent=create_tool_calling_agent(llm, [search, fetch], scratch), tools=«[search]»)
  level: warn

approval for a misspelt tool:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain.agents.middleware import HumanInTheLoopMiddleware
    from kit import llm, search
    create_agent(llm, [search], middleware=[HumanInTheLoopMiddleware({«"serach"»: True})])
  level: warn
  message: 'did you mean `search`'

a limit on a misspelt tool:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain.agents.middleware import ToolCallLimitMiddleware
    from kit import llm, search
    create_agent(llm, [search], middleware=[ToolCallLimitMiddleware(tool_name=«"find"», run_limit=2)])
  level: warn

a tool that is renamed:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain.agents.middleware import HumanInTheLoopMiddleware
    from langchain_core.tools import tool
    from kit import llm
    @tool
    def find(query: str) -> str:
        """Search elsewhere."""
    find.name = "lookup"
    create_agent(llm, [find], middleware=[HumanInTheLoopMiddleware({"lookup": True})])

tools that middleware adds:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain.agents.middleware import HumanInTheLoopMiddleware, TodoListMiddleware
    from kit import llm
    create_agent(llm, middleware=[HumanInTheLoopMiddleware({"write_todos": True}), TodoListMiddleware()])

a tool whose name is not known:
  kit.py: *kit
  part.py: |
    from langchain.agents import create_agent
    from langchain.agents.middleware import HumanInTheLoopMiddleware
    from kit import llm
    from langchain_community.tools import YouTubeSearchTool
    create_agent(llm, [YouTubeSearchTool()], middleware=[HumanInTheLoopMiddleware({"youtube_search": True})])

an output that no chain makes:
  kit.py: *kit
  app.py: |
    from langchain_classic.chains import LLMChain, SequentialChain
    from kit import llm, one
    SequentialChain(chains=[LLMChain(llm=llm, prompt=one)], input_variables=["topic"], output_variables=[«"joke"»])
  level: error

a lackpy profile that is not there:
  kit.py: *kit
  part.py: |
    from langchain.agents import create_agent
    from langchain_lackpy import LackpyToolkit
    from kit import llm
    create_agent(llm, LackpyToolkit.from_config(workspace=".", profile=«"filesystem"»).get_tools())
  .lackpy/config.toml: |
    [profiles.docs]
    tools = ["read_file"]
  level: error
