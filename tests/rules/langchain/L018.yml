no limit:
  kit.py: &kit |
    from langchain_core.tools import tool
    from langchain_openai import ChatOpenAI
    llm = ChatOpenAI(model="gpt-4o-mini")
    @tool
    def search(query: str) -> str:
        """Search the web."""
        return "Nothing."
  app.py: |
    from langchain_classic.agents import initialize_agent
    from kit import llm, search
    initialize_agent([search], llm, max_iterations=«None»)
  level: warn

a limit in time:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import initialize_agent
    from kit import llm, search
    initialize_agent([search], llm, max_iterations=None, max_execution_time=60)

a high recursion limit behind a call limit:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain.agents.middleware import ModelCallLimitMiddleware
    from kit import llm, search
    agent = create_agent(llm, [search], middleware=[ModelCallLimitMiddleware(run_limit=5)])
    agent.invoke({"messages": "Hi"}, {"recursion_limit": 500})
