an input is missing:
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
    from langchain_core.prompts import ChatPromptTemplate
    from kit import llm
    prompt = ChatPromptTemplate.from_template("Write about «{topic}».")
    (prompt | llm).invoke({"topik": "owls"})
  level: error
  message: 'did you mean `{topik}`'

JSON in a template:
  kit.py: *kit
  app.py: |
    from langchain_core.prompts import PromptTemplate
    from kit import llm
    prompt = PromptTemplate.from_template('Reply like «{"stars"»: 4}. {review}')
    (prompt | llm).invoke({"review": "Fine."})
  level: error
  message: '{{'

empty braces, with no run in sight:
  kit.py: *kit
  part.py: |
    from langchain_core.prompts import PromptTemplate
    from kit import llm
    chain = PromptTemplate.from_template("Reply with «{}» if unsure. {review}") | llm
  level: error

input_variables is worked out again:
  app.py: |
    from langchain_core.prompts import PromptTemplate
    prompt = PromptTemplate(template="{a} and «{b}»", input_variables=["a"])
    prompt.format(a=1)
  level: error

a placeholder for messages is required:
  kit.py: *kit
  app.py: |
    from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder
    from kit import llm
    prompt = ChatPromptTemplate([MessagesPlaceholder(«"history"»), ("human", "{q}")])
    (prompt | llm).invoke({"q": "Hi"})
  level: error

mustache:
  kit.py: *kit
  app.py: |
    from langchain_core.prompts import PromptTemplate
    from kit import llm
    prompt = PromptTemplate.from_template("{{a}} {c} {«{b}»}", template_format="mustache")
    (prompt | llm).invoke({"a": 1})
  level: error

one input of a batch lacks a key:
  kit.py: *kit
  app.py: |
    from langchain_core.prompts import PromptTemplate
    from kit import llm
    prompt = PromptTemplate.from_template("Write about «{topic}».")
    (prompt | llm).batch([{"topic": "owls"}, {"subject": "bats"}])
  level: error

an agent's prompt lacks the scratchpad:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import create_tool_calling_agent
    from kit import llm, one, search
    create_tool_calling_agent(llm, [search], «one»)
  level: error
  message: 'agent_scratchpad'

a ReAct prompt lacks the tool names:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import create_react_agent
    from langchain_core.prompts import PromptTemplate
    from kit import llm, search
    create_react_agent(llm, [search], «PromptTemplate.from_template("{tools} {input} {agent_scratchpad}")»)
  level: error
  message: 'tool_names'

an executor's input has the wrong key:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
    from langchain_core.prompts import ChatPromptTemplate
    from kit import llm, search
    prompt = ChatPromptTemplate([("human", "«{input}»"), ("placeholder", "{agent_scratchpad}")])
    executor = AgentExecutor(agent=create_tool_calling_agent(llm, [search], prompt), tools=[search])
    executor.invoke({"question": "Hi"})
  level: error

a conversational agent's memory has another key:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import initialize_agent
    from langchain_classic.memory import ConversationBufferMemory
    from kit import llm, search
    memory = ConversationBufferMemory()
    agent = initialize_agent([search], llm, agent=«"conversational-react-description"», memory=memory)
    agent.invoke("Hi")
  level: error
  message: 'chat_history'

a sequential chain lacks an input:
  kit.py: *kit
  app.py: |
    from langchain_classic.chains import LLMChain, SequentialChain
    from kit import llm, two
    SequentialChain(chains=[«LLMChain(llm=llm, prompt=two)»], input_variables=["topic"])
  level: error
  message: 'language'

memory and history fill their keys:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
    from langchain_classic.memory import ConversationBufferMemory
    from langchain_core.chat_history import InMemoryChatMessageHistory
    from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder
    from langchain_core.runnables import RunnableWithMessageHistory
    from kit import llm, search
    prompt = ChatPromptTemplate([MessagesPlaceholder("past"), ("human", "{input}"), ("placeholder", "{agent_scratchpad}")])
    memory = ConversationBufferMemory(memory_key="past", return_messages=True)
    agent = create_tool_calling_agent(llm, [search], prompt)
    AgentExecutor(agent=agent, tools=[search], memory=memory).invoke({"input": "Hi"})
    chat = RunnableWithMessageHistory(
        prompt | llm, lambda _: InMemoryChatMessageHistory(), input_messages_key="input", history_messages_key="past"
    )
    chat.invoke({"input": "Hi"}, {"configurable": {"session_id": "1"}})

variables that need no input:
  kit.py: *kit
  app.py: |
    from langchain_core.messages import SystemMessage
    from langchain_core.prompts import ChatPromptTemplate, PromptTemplate
    from kit import llm
    prompt = ChatPromptTemplate([SystemMessage("Dear {name}"), ("system", "{tone} {{x}}"), ("placeholder", "{h}")])
    (prompt.partial(tone="kind") + "{q}" | llm).invoke({"q": "Hi"})
    PromptTemplate(template="{a} {b}", partial_variables={"b": "x"}).invoke("Hi")

a prompt that is changed later:
  kit.py: *kit
  app.py: |
    from langchain_core.prompts import PromptTemplate
    from kit import llm
    prompt = PromptTemplate.from_template("{a}")
    prompt.template, prompt.input_variables = "{b}", ["b"]
    (prompt | llm).invoke({"b": 1})

inputs that cannot be read:
  kit.py: *kit
  part.py: |
    from kit import llm, two
    from elsewhere import more
    (two | llm).invoke({"topic": "owls", **more()})

a variable in text that is added to a prompt:
  kit.py: *kit
  app.py: |
    from kit import llm, one
    ((one + "Use «{language}».") | llm).invoke({"topic": "owls"})
  level: error

a callback that goes with one of several prompts:
  kit.py: *kit
  app.py: |
    import os
    from langchain_core.prompts import PromptTemplate
    from langchain_core.runnables import RunnableLambda
    from kit import llm
    class Bot:
        def __init__(self, plain):
            if plain:
                self.prompt = PromptTemplate.from_template("{q}")
                self.chain = RunnableLambda(lambda given: llm.invoke(self.prompt.format(q=given["q"])))
            else:
                self.prompt = PromptTemplate.from_template("{q} in {language}")
                self.chain = self.prompt | llm
    Bot(os.getpid() % 2).chain.invoke({"q": "Hi", "language": "Welsh"})
