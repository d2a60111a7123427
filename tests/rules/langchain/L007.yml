a high temperature:
  kit.py: &kit |
    from langchain_core.prompts import ChatPromptTemplate
    one = ChatPromptTemplate.from_template("Write about {topic}.")
  app.py: |
    from langchain_openai import ChatOpenAI
    from kit import one
    chain = one | ChatOpenAI(model="gpt-4o-mini").bind(temperature=«1.9»)
  level: warn
