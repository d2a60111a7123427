a dict reaches the model:
  kit.py: &kit |
    from langchain_core.documents import Document
    from langchain_core.prompts import ChatPromptTemplate
    from langchain_core.retrievers import BaseRetriever
    from langchain_core.tools import tool
    from langchain_openai import ChatOpenAI
    from pydantic import BaseModel
    llm = ChatOpenAI(model="gpt-4o-mini")
    one = ChatPromptTemplate.from_template("Write about {topic}.")
    two = ChatPromptTemplate.from_template("Write about {topic} in {language}.")
    scratch = ChatPromptTemplate([("human", "{input}"), ("placeholder", "{agent_scratchpad}")])
    @tool
    def search(query: str) -> str:
        """Search the web."""
        return "Nothing."
    class Answer(BaseModel):
        text: str
    class Policies(BaseRetriever):
        def _get_relevant_documents(self, query):
            return [Document("28 days")]
    retriever = Policies()
  app.py: |
    from langchain_core.runnables import RunnablePassthrough
    from kit import llm
    chain = {"q": RunnablePassthrough()} | «llm»
    chain.invoke("Hi")
  level: error
  message: 'put a prompt'

the caller gives a model a dict:
  kit.py: *kit
  app.py: |
    from kit import llm
    llm.invoke(«{"messages": ["Hi"]}»)
  level: error

documents reach the model:
  kit.py: *kit
  app.py: |
    from kit import llm, retriever
    chain = retriever | «llm»
    chain.invoke("leave")
  level: error

text reaches a prompt with two variables:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import StrOutputParser
    from kit import llm, one, two
    chain = one | llm | StrOutputParser() | «two» | llm
    chain.invoke("owls")
  level: error

the caller gives text to a prompt with two variables:
  kit.py: *kit
  app.py: |
    from kit import llm, two
    (two | llm).invoke(«"owls"»)
  level: error

the caller gives text to a prompt with no variable:
  kit.py: *kit
  app.py: |
    from langchain_core.prompts import ChatPromptTemplate
    from kit import llm
    (ChatPromptTemplate([("human", "Tell a joke.")]) | llm).invoke(«"owls"»)
  level: error

a map drops a key:
  kit.py: *kit
  app.py: |
    from operator import itemgetter
    from kit import llm, two
    chain = {"topic": itemgetter("topic")} | «two» | llm
    chain.invoke({"topic": "owls", "language": "Dutch"})
  level: error
  message: 'language'

a parser gets a prompt:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import StrOutputParser
    from kit import llm, one
    chain = one | «StrOutputParser()» | llm
    chain.invoke("owls")
  level: error

a parser gets a structured answer:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import StrOutputParser
    from kit import Answer, llm, one
    chain = one | llm.with_structured_output(Answer) | «StrOutputParser()»
    chain.invoke("owls")
  level: error

a structured answer is no dict:
  kit.py: *kit
  app.py: |
    from operator import itemgetter
    from kit import Answer, llm, one
    chain = one | llm.with_structured_output(Answer) | «itemgetter("text")»
    chain.invoke("owls")
  level: error

a structured answer lacks the attribute:
  kit.py: *kit
  app.py: |
    from kit import Answer, llm, one
    chain = one | llm.with_structured_output(Answer) | («lambda a: a.texts»)
    chain.invoke("owls")
  level: error
  message: 'did you mean `text`'

assign gets text:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import StrOutputParser
    from langchain_core.runnables import RunnablePassthrough
    from kit import llm, one
    chain = one | llm | StrOutputParser() | «RunnablePassthrough.assign(n=len)»
    chain.invoke("owls")
  level: error

content is read from text:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import StrOutputParser
    from langchain_core.runnables import RunnableLambda
    from kit import llm, one
    chain = one | llm | StrOutputParser() | «RunnableLambda(lambda m: m.content)»
    chain.invoke("owls")
  level: error
  message: 'already text'

a message is used as text:
  kit.py: *kit
  app.py: |
    from kit import llm, one
    def shout(text):
        return text.upper()
    (one | llm | «shout»).invoke("owls")
  level: error

a function reads a key that the map lacks:
  kit.py: *kit
  app.py: |
    from langchain_core.runnables import RunnableParallel
    from kit import llm, one
    chain = RunnableParallel(joke=one | llm) | («lambda d: d["poem"]»)
    chain.invoke("owls")
  level: error

a placeholder gets text:
  kit.py: *kit
  app.py: |
    from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder
    from kit import llm
    prompt = ChatPromptTemplate([MessagesPlaceholder("history"), ("human", "{q}")])
    (prompt | llm).invoke(«{"history": "Hello", "q": "Hi"}»)
  level: error

a message is sent as its repr:
  kit.py: *kit
  app.py: |
    from kit import llm, one
    chain = one | llm | «one» | llm
    chain.invoke("owls")
  level: warn
  message: 'repr'

a passthrough takes the whole dict:
  kit.py: *kit
  app.py: |
    from langchain_core.runnables import RunnablePassthrough
    from kit import llm, one
    chain = {"topic": «RunnablePassthrough()»} | one | llm
    chain.invoke({"topic": "owls"})
  level: warn
  message: 'itemgetter'

an executor is given text:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
    from kit import llm, scratch, search
    AgentExecutor(agent=create_tool_calling_agent(llm, [search], scratch), tools=[search]).invoke(«"Hi"»)
  level: error

an agent is given text:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from kit import llm, search
    create_agent(llm, [search]).invoke(«"Hi"»)
  level: error

one variable takes any value:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import StrOutputParser
    from kit import llm, one
    (one | llm | StrOutputParser() | one | llm | llm | (lambda m: m.content) | str.upper).invoke("owls")

keys are carried along:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import StrOutputParser
    from langchain_core.runnables import RunnableParallel, RunnablePassthrough
    from kit import llm, two
    chain = RunnablePassthrough.assign(language=lambda _: "Dutch") | two | llm | StrOutputParser()
    chain.invoke({"topic": "owls", "extra": 1})
    chain.batch([{"topic": "bats"}])
    (RunnableParallel(topic=RunnablePassthrough()).assign(language=lambda d: d["topic"]) | two | llm).invoke("x")

a function tests or changes its input:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import StrOutputParser
    from langchain_core.runnables import RunnableLambda
    from kit import llm, two
    def text(value):
        return value if isinstance(value, str) else value.content
    def with_language(values):
        values["language"] = "Dutch"
        return values
    (RunnableLambda(with_language) | two | llm | StrOutputParser() | text).invoke({"topic": "owls"})

a branch is chosen by the type of its input:
  kit.py: *kit
  app.py: |
    from langchain_core.runnables import RunnableBranch
    from kit import llm, one, two
    RunnableBranch((lambda x: isinstance(x, dict), two | llm), one | llm).invoke("owls")

a branch needs more than the text that it gets:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import StrOutputParser
    from langchain_core.runnables import RunnableBranch
    from kit import llm, one, two
    chain = one | llm | StrOutputParser() | RunnableBranch((lambda text: "Hi" in text, «two»), one) | llm
    chain.invoke("owls")
  level: error

a branch is chosen by the keys of its input:
  kit.py: *kit
  app.py: |
    from langchain_core.runnables import RunnableBranch, RunnableParallel, RunnablePassthrough
    from kit import llm, one, two
    given = RunnableParallel(topic=RunnablePassthrough())
    (given | RunnableBranch((lambda d: "language" in d, two), one) | llm).invoke("owls")

a function looks before it reads:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import StrOutputParser
    from kit import llm, one
    (one | llm | StrOutputParser() | (lambda x: hasattr(x, "content") and x.content)).invoke("owls")

a model's own keywords are no dict:
  kit.py: *kit
  part.py: |
    from kit import llm
    llm.predict(text="Hi")

a structured answer with its raw message is a dict:
  kit.py: *kit
  app.py: |
    from operator import itemgetter
    from kit import Answer, llm, one
    (one | llm.with_structured_output(Answer, include_raw=True) | itemgetter("raw")).invoke("owls")
    (one | llm.with_structured_output(Answer) | (lambda a: a.model_dump())).invoke("owls")

steps that cannot be read fit everything:
  kit.py: *kit
  part.py: |
    from kit import llm, one, two
    from elsewhere import clean, model
    (one | model | clean | two | llm).invoke("owls")
