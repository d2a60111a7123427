a limit far too high:
  kit.py: &kit |
    from langchain_openai import ChatOpenAI
    from langgraph.prebuilt import create_react_agent
    llm = ChatOpenAI(model="gpt-4o-mini")
  app.py: |
    from kit import *
    create_react_agent(llm, tools).invoke({"messages": []}, {"recursion_limit": «5000»})
