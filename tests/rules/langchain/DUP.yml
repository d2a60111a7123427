two tools of one name:
  kit.py: &kit |
    from langchain_core.prompts import ChatPromptTemplate
    from langchain_core.tools import tool
    from langchain_openai import ChatOpenAI
    llm = ChatOpenAI(model="gpt-4o-mini")
    one = ChatPromptTemplate.from_template("Write about {topic}.")
    two = ChatPromptTemplate.from_template("Write about {topic} in {language}.")
    @tool
    def search(query: str) -> str:
        """Search the web."""
        return "Nothing."
  app.py: |
    from langchain.agents import create_agent
    from langchain_core.tools import tool
    from kit import llm, search
    @tool("search")
    def find(query: str) -> str:
        """Search elsewhere."""
    create_agent(llm, [search, «find»])
  level: warn

one middleware twice:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain.agents.middleware import ModelRetryMiddleware
    from kit import llm
    create_agent(llm, middleware=[ModelRetryMiddleware(), «ModelRetryMiddleware(max_retries=1)»])
  level: error

limits on different tools:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain.agents.middleware import PIIMiddleware, ToolCallLimitMiddleware
    from kit import llm, search
    limits = [ToolCallLimitMiddleware(run_limit=9), ToolCallLimitMiddleware(tool_name="search", run_limit=2)]
    create_agent(llm, [search], middleware=[*limits, PIIMiddleware("email"), PIIMiddleware("url")])

two chains with one output key:
  kit.py: *kit
  app.py: |
    from langchain_classic.chains import LLMChain, SequentialChain
    from kit import llm, one
    first, second = LLMChain(llm=llm, prompt=one), LLMChain(llm=llm, prompt=one)
    SequentialChain(chains=[first, «second»], input_variables=["topic"])
  level: error
