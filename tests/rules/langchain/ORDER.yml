a sequential chain uses a later output:
  kit.py: &kit |
    from langchain_core.prompts import ChatPromptTemplate
    from langchain_openai import ChatOpenAI
    llm = ChatOpenAI(model="gpt-4o-mini")
    one = ChatPromptTemplate.from_template("Write about {topic}.")
    two = ChatPromptTemplate.from_template("Write about {topic} in {language}.")
  app.py: |
    from langchain_classic.chains import LLMChain, SequentialChain
    from kit import llm, one, two
    late = LLMChain(llm=llm, prompt=one, output_key="language")
    SequentialChain(chains=[«LLMChain(llm=llm, prompt=two)», late], input_variables=["topic"])
  level: error

in order:
  kit.py: *kit
  app.py: |
    from langchain_classic.chains import LLMChain, SequentialChain
    from kit import llm, one, two
    early = LLMChain(llm=llm, prompt=one, output_key="language")
    SequentialChain(chains=[early, LLMChain(llm=llm, prompt=two)], input_variables=["topic"]).invoke("owls")
