a key with no route:
  kit.py: &kit |
    from langchain_core.prompts import ChatPromptTemplate
    from langchain_openai import ChatOpenAI
    llm = ChatOpenAI(model="gpt-4o-mini")
    one = ChatPromptTemplate.from_template("Write about {topic}.")
  app.py: |
    from langchain_core.runnables import RouterRunnable
    from kit import llm, one
    RouterRunnable({"joke": one | llm}).invoke(«{"key": "poem", "input": "owls"}»)
  level: error
