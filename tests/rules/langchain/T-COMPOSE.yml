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

the caller reads content from text:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import StrOutputParser
    from kit import llm, one
    answer = (one | llm | StrOutputParser()).invoke("owls")
    print(«answer.content»)
  level: error
  message: "already text"

the caller takes a message for a dict:
  kit.py: *kit
  app.py: |
    from kit import llm, one
    answer = (one | llm).invoke("owls")
    print(«answer["text"]»)
  level: error
  message: ".content"

the caller takes an agent's state for a message:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from kit import llm
    state = create_agent(llm).invoke({"messages": ["Hi"]})
    print(«state.content»)
  level: error
  message: "[-1].content"

the caller reads an executor's key from an agent's state:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from kit import llm
    state = create_agent(llm).invoke({"messages": ["Hi"]})
    print(«state["output"]»)
  level: error

the caller reads what the result has:
  kit.py: *kit
  app.py: |
    from langchain.agents import AgentState, create_agent
    from langchain.agents.structured_output import ProviderStrategy
    from langchain_core.output_parsers import StrOutputParser
    from kit import Answer, llm, one
    class State(AgentState):
        user: str
    print(llm.invoke("Hi").text, llm.invoke("Hi").content, (one | llm | StrOutputParser()).invoke("owls").strip())
    print(create_agent(llm, state_schema=State).invoke({"messages": ["Hi"], "user": "a"})["user"])
    print(create_agent(llm, response_format=ProviderStrategy(Answer)).invoke({"messages": ["Hi"]})["structured_response"])
    print(create_agent(llm).invoke({"messages": ["Hi"]}, version="v2").value)
    print((one | llm.with_structured_output(Answer)).invoke("owls").text)

the caller looks at the result first:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import StrOutputParser
    from kit import llm, one
    answer = (one | llm | StrOutputParser()).invoke("owls")
    print(answer.content if hasattr(answer, "content") else answer)
    print(isinstance(answer, dict) and answer["text"])
    def text_of(reply):
        if isinstance(reply, str):
            return reply
        return reply.content
    text_of(answer)
    match answer:
        case dict():
            print(answer["text"])
    try:
        print(answer.content)
    except AttributeError:
        pass
    import contextlib
    with contextlib.suppress(AttributeError):
        print(answer.content)

a tool interrupts an agent that has no checkpointer:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from kit import llm
    state = create_agent(llm, interrupt_before=["model"]).invoke({"messages": ["Hi"]})
    print(state.get("__interrupt__"))

the caller reads the further keys of classic chains:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
    from langchain_classic.chains import LLMChain, RetrievalQA, SequentialChain, ConversationChain, create_retrieval_chain
    from langchain_classic.chains import ConversationalRetrievalChain
    from langchain_classic.memory import ConversationBufferMemory
    from kit import llm, one, retriever, scratch, search
    agent = create_tool_calling_agent(llm, [search], scratch)
    steps = AgentExecutor(agent=agent, tools=[search], return_intermediate_steps=True, memory=ConversationBufferMemory(output_key="output")).invoke({"input": "Hi"})
    print(steps["input"], steps["output"], steps["intermediate_steps"], steps["history"])
    chain = LLMChain(llm=llm, prompt=one, return_final_only=False)
    print(chain.invoke({"topic": "owls"})["full_generation"], chain.invoke("owls")["topic"])
    print(LLMChain(llm=llm, prompt=one).invoke({"topic": "owls"}, include_run_info=True)["__run"])
    print(LLMChain(llm=llm, prompt=one, memory=ConversationBufferMemory()).invoke({"topic": "owls"})["history"])
    print(ConversationChain(llm=llm).invoke({"input": "Hi"})["history"], ConversationChain(llm=llm).invoke({"input": "Hi"})["response"])
    print(SequentialChain(chains=[LLMChain(llm=llm, prompt=one)], input_variables=["topic"], return_all=True).invoke({"topic": "owls"})["text"])
    print(RetrievalQA.from_chain_type(llm, retriever=retriever, return_source_documents=True).invoke({"query": "Hi"})["source_documents"])
    print(ConversationalRetrievalChain.from_llm(llm, retriever).invoke({"question": "Hi", "chat_history": []})["answer"])
    print(create_retrieval_chain(retriever, one | llm).invoke({"input": "Hi", "topic": "owls"})["context"])

the caller reads the result of a fallback or a parser:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import JsonOutputParser, StrOutputParser
    from langchain_core.runnables import RunnableLambda
    from kit import llm, one
    print((one | llm | JsonOutputParser()).with_fallbacks([RunnableLambda(lambda _: llm.invoke("Hi"))]).invoke("owls").content)
    print((one | llm | StrOutputParser()).invoke("owls")[:5])
    print((one | llm.bind(response_format={"type": "json_object"}) | JsonOutputParser()).invoke("owls")["text"])

a memory gives text to a placeholder:
  kit.py: *kit
  app.py: |
    from langchain_classic.chains import LLMChain
    from langchain_classic.memory import ConversationBufferMemory
    from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder
    from kit import llm
    prompt = ChatPromptTemplate([MessagesPlaceholder("history"), ("human", "{q}")])
    LLMChain(llm=llm, prompt=prompt, memory=«ConversationBufferMemory»()).invoke({"q": "Hi"})
  level: error
  message: "return_messages"

a memory gives text to a conversational agent:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import initialize_agent
    from langchain_classic.memory import ConversationBufferMemory
    from kit import llm, search
    memory = «ConversationBufferMemory»(memory_key="chat_history")
    initialize_agent([search], llm, agent="chat-conversational-react-description", memory=memory).invoke({"input": "Hi"})
  level: error
  message: "return_messages"

a memory gives messages to a placeholder:
  kit.py: *kit
  app.py: |
    from langchain_classic.chains import LLMChain
    from langchain_classic.memory import ConversationBufferMemory
    from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder
    from kit import llm
    prompt = ChatPromptTemplate([MessagesPlaceholder("history"), ("human", "{q}")])
    LLMChain(llm=llm, prompt=prompt, memory=ConversationBufferMemory(return_messages=True)).invoke({"q": "Hi"})
    later = ConversationBufferMemory()
    later.return_messages = True
    LLMChain(llm=llm, prompt=prompt, memory=later).invoke({"q": "Hi"})
    class Own(ConversationBufferMemory):
        def load_memory_variables(self, inputs):
            return {"history": []}
    LLMChain(llm=llm, prompt=prompt, memory=Own()).invoke({"q": "Hi"})

a config swaps a prompt for another:
  kit.py: *kit
  app.py: |
    from langchain_core.runnables import ConfigurableField
    from kit import llm, one, two
    prompt = two.configurable_alternatives(ConfigurableField(id="prompt"), short=one)
    (prompt | llm).invoke("owls", {"configurable": {"prompt": "short"}})

a memory gives text to an optional placeholder:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
    from langchain_classic.memory import ConversationBufferMemory
    from langchain_core.prompts import ChatPromptTemplate
    from kit import llm, search
    prompt = ChatPromptTemplate([("placeholder", "{history}"), ("human", "{input}"), ("placeholder", "{agent_scratchpad}")])
    agent = create_tool_calling_agent(llm, [search], prompt)
    AgentExecutor(agent=agent, tools=[search], memory=«ConversationBufferMemory»()).invoke({"input": "Hi"})
  level: error
  message: "return_messages"

the caller asks about the result in other ways:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import StrOutputParser
    from kit import llm, one
    def ask(as_text):
        chain = one | llm
        if as_text:
            chain = chain | StrOutputParser()
        answer = chain.invoke("owls")
        return answer if as_text else answer.content
    ask(len(llm.model_name) > 3)
    answers = [(one | llm | StrOutputParser()).invoke("owls"), llm.invoke("Hi")]
    print([each.content for each in answers if not isinstance(each, str)])
    for each in answers:
        if type(each) is not type(answers[1]):
            continue
        print(each.content)

the caller edits the result before it reads:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from kit import llm
    state = create_agent(llm).invoke({"messages": ["Hi"]})
    state["output"] = state["messages"][-1].content
    print(state["output"])
    other = create_agent(llm).invoke({"messages": ["Hi"]})
    other |= {"output": 1}
    print(other["output"])

the caller reads a structured answer:
  kit.py: *kit
  app.py: |
    import dataclasses
    from pydantic import BaseModel, ConfigDict
    from kit import Answer, llm
    class Loud(Answer):
        @property
        def loud(self):
            return self.text.upper()
        def __getitem__(self, key):
            return getattr(self, key)
    class Loose(BaseModel):
        text: str
        def __getattr__(self, name):
            return None
    answer = llm.with_structured_output(Loud).invoke("Hi")
    print(answer.loud, answer["text"], answer.model_dump(), answer.dict(), answer.__class__)
    print(llm.with_structured_output(Loose).invoke("Hi").anything)
    print(llm.with_structured_output(Answer, include_raw=True).invoke("Hi")["parsed"].text)

a model of one's own gives what it likes:
  kit.py: *kit
  app.py: |
    from langchain_openai import ChatOpenAI
    class Plain(ChatOpenAI):
        def invoke(self, *args, **kwargs):
            return super().invoke(*args, **kwargs).content
    print(Plain(model="gpt-4o-mini").invoke("Hi").strip())

a parser of one's own gives what it likes:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import StrOutputParser
    from kit import llm, one
    class Keyed(StrOutputParser):
        def parse(self, text):
            return {"text": text}
    print((one | llm | Keyed()).invoke("owls")["text"])

the caller awaits the result:
  kit.py: *kit
  app.py: |
    import asyncio
    from kit import llm, one
    async def ask():
        pending = (one | llm).ainvoke("owls")
        task = asyncio.ensure_future(pending)
        return (await task).content
    asyncio.run(ask())

a conversation's memory gives messages through its own default:
  kit.py: *kit
  app.py: |
    from langchain_classic.chains import LLMChain
    from langchain_classic.agents.openai_functions_agent.agent_token_buffer_memory import AgentTokenBufferMemory
    from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder
    from kit import llm
    prompt = ChatPromptTemplate([MessagesPlaceholder("history"), ("human", "{q}")])
    LLMChain(llm=llm, prompt=prompt, memory=AgentTokenBufferMemory(llm=llm))

a function under a strange decorator may not get its input whole:
  kit.py: *kit
  app.py: |
    from langgraph.func import task
    from kit import llm
    @task
    def look_up(text, name):
        return text.find(name)
    if hasattr(look_up, "invoke"):
        look_up.invoke({"text": "owls", "name": "o"})
    llm.invoke("owls")
