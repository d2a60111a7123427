many retries:
  kit.py: &kit |
    from langchain_core.prompts import ChatPromptTemplate
    from langchain_openai import ChatOpenAI
    llm = ChatOpenAI(model="gpt-4o-mini")
    one = ChatPromptTemplate.from_template("Write about {topic}.")
  app.py: |
    from kit import llm, one
    chain = one | llm.with_retry(stop_after_attempt=«10»)
  level: warn
