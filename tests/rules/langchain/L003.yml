no iterations:
  kit.py: &kit |
    from langchain_core.prompts import ChatPromptTemplate
    from langchain_core.tools import tool
    from langchain_openai import ChatOpenAI
    llm = ChatOpenAI(model="gpt-4o-mini")
    scratch = ChatPromptTemplate([("human", "{input}"), ("placeholder", "{agent_scratchpad}")])
    @tool
    def search(query: str) -> str:
        """Search the web."""
        return "Nothing."
  part.py: |
    from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
    from kit import llm, scratch, search
    AgentExecutor(agent=create_tool_calling_agent(llm, [search], scratch), tools=[search], max_iterations=«0»)
  level: error

too few steps for the middleware:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain.agents.middleware import ModelCallLimitMiddleware
    from kit import llm, search
    agent = create_agent(llm, [search], middleware=[ModelCallLimitMiddleware(run_limit=5)])
    agent.invoke({"messages": "Hi"}, {"recursion_limit": «3»})
  level: error

just enough steps:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain.agents.middleware import ModelCallLimitMiddleware
    from kit import llm, search
    agent = create_agent(llm, [search], middleware=[ModelCallLimitMiddleware(run_limit=5)])
    agent.invoke({"messages": "Hi"}, {"recursion_limit": 4})
