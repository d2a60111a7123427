a lone brace:
  app.py: |
    from langchain_core.prompts import PromptTemplate
    PromptTemplate.from_template(«"Close with } please"»)
  level: error

nested JSON:
  app.py: |
    from langchain_core.prompts import PromptTemplate
    PromptTemplate.from_template('Reply like «{"a"»: {"b": 1}}')
  level: error

an attribute in a template:
  app.py: |
    from langchain_core.prompts import PromptTemplate
    PromptTemplate.from_template("Hello «{user.name}»")
  level: error

older releases take an attribute:
  part.py: |
    from langchain_core.prompts import PromptTemplate
    PromptTemplate.from_template("Hello {user.name}")
  requirements.txt: |
    langchain-core==0.2.10

a declared variable is missing:
  app.py: |
    from langchain_core.prompts import PromptTemplate
    PromptTemplate(template="{a} {b}", input_variables=«["a"]», validate_template=True)
  level: error

an unknown role:
  app.py: |
    from langchain_core.prompts import ChatPromptTemplate
    ChatPromptTemplate.from_messages([(«"developer"», "Be brief.")])
  level: error

a tool with no docstring:
  app.py: |
    from langchain_core.tools import tool
    @tool
    def «ping»(host: str) -> str:
        return host
  level: error

a function with no docstring as a tool:
  kit.py: &kit |
    from langchain_core.prompts import ChatPromptTemplate
    from langchain_core.tools import tool
    from langchain_openai import ChatOpenAI
    llm = ChatOpenAI(model="gpt-4o-mini")
    one = ChatPromptTemplate.from_template("Write about {topic}.")
    two = ChatPromptTemplate.from_template("Write about {topic} in {language}.")
    scratch = ChatPromptTemplate([("human", "{input}"), ("placeholder", "{agent_scratchpad}")])
    @tool
    def search(query: str) -> str:
        """Search the web."""
        return "Nothing."
  app.py: |
    from langchain.agents import create_agent
    from kit import llm
    def «ping»(host: str) -> str:
        return host
    create_agent(llm, [ping])
  level: error

a described tool needs no docstring:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain_core.tools import Tool, tool
    from kit import llm
    @tool(description="Ping a host.")
    def ping(host: str) -> str:
        return host
    create_agent(llm, [ping, Tool("echo", lambda text: text, "Echo it.")])

an executor takes no plain function:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
    from kit import llm, scratch
    def ping(host: str) -> str:
        """Ping a host."""
    AgentExecutor(agent=create_tool_calling_agent(llm, [ping], scratch), tools=[«ping»])
  level: error

an unknown agent type:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import initialize_agent
    from kit import llm, search
    initialize_agent([search], llm, agent=«"zero-shot-react"»)
  level: error
  message: 'did you mean'

a zero-shot agent with no tools:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import initialize_agent
    from kit import llm
    initialize_agent(«[]», llm)
  level: error

a zero-shot agent with a tool of two arguments:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import AgentType, initialize_agent
    from langchain_core.tools import tool
    from kit import llm
    @tool
    def add(a: int, b: int) -> int:
        """Add."""
    initialize_agent([«add»], llm, agent=AgentType.ZERO_SHOT_REACT_DESCRIPTION)
    initialize_agent([add], llm, agent=AgentType.OPENAI_FUNCTIONS)
  level: error

a model with no provider:
  app.py: |
    from langchain.agents import create_agent
    create_agent(«"llama3.1:8b"»)
  level: error

an unknown provider:
  app.py: |
    from langchain.chat_models import init_chat_model
    init_chat_model("gpt-4o", model_provider=«"open-ai"»)
  level: error

a limit with no number:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain.agents.middleware import ModelCallLimitMiddleware
    from kit import llm
    create_agent(llm, middleware=[«ModelCallLimitMiddleware»()])
  level: error

a model limit cannot continue:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain.agents.middleware import ModelCallLimitMiddleware
    from kit import llm
    create_agent(llm, middleware=[ModelCallLimitMiddleware(run_limit=2, exit_behavior=«"continue"»)])
  level: error

a run limit above the thread limit:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain.agents.middleware import ToolCallLimitMiddleware
    from kit import llm, search
    create_agent(llm, [search], middleware=[ToolCallLimitMiddleware(run_limit=«5», thread_limit=3)])
  level: error

a string in a pipe:
  kit.py: *kit
  app.py: |
    from kit import llm
    chain = «"Write about {topic}"» | llm
  level: error

a string as a branch:
  kit.py: *kit
  app.py: |
    from langchain_core.runnables import RunnablePassthrough
    from kit import llm, two
    chain = {"topic": RunnablePassthrough(), "language": «"Dutch"»} | two | llm
  level: error

a branch with no default:
  kit.py: *kit
  app.py: |
    from langchain_core.runnables import RunnableBranch
    from kit import llm, one
    «RunnableBranch»((lambda x: x, one | llm), (lambda x: not x, llm))
  level: error

a parser that is not instantiated:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import StrOutputParser
    from kit import llm, one
    (one | llm | «StrOutputParser»).invoke("owls")
  level: error

generate with a Runnable agent:
  kit.py: *kit
  part.py: |
    from langchain_classic.agents import AgentExecutor, create_tool_calling_agent, initialize_agent
    from kit import llm, scratch, search
    agent = create_tool_calling_agent(llm, [search], scratch)
    AgentExecutor(agent=agent, tools=[search], early_stopping_method=«"generate"»)
    initialize_agent([search], llm, early_stopping_method="generate")
  level: error

text ReAct with a placeholder for messages:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import AgentExecutor, create_react_agent
    from langchain_core.prompts import ChatPromptTemplate, MessagesPlaceholder
    from kit import llm, search
    prompt = ChatPromptTemplate([("human", "{tools} {tool_names} {input}"), MessagesPlaceholder(«"agent_scratchpad"»)])
    AgentExecutor(agent=create_react_agent(llm, [search], prompt), tools=[search]).invoke({"input": "Hi"})
  level: error

a checkpointer with no thread:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langgraph.checkpoint.memory import InMemorySaver
    from kit import llm
    «create_agent(llm, checkpointer=InMemorySaver()).invoke»({"messages": "Hi"})
  level: error

the old import under a new release:
  kit.py: *kit
  part.py: |
    from kit import llm, one
    from «langchain.chains» import LLMChain
    LLMChain(llm=llm, prompt=one)
  requirements.txt: |
    langchain>=1.0
  level: error
  message: 'langchain_classic'

the old import with no pin:
  kit.py: *kit
  part.py: |
    from kit import llm, one
    from langchain.chains import LLMChain
    LLMChain(llm=llm, prompt=one)

a saved agent of an unknown type:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import load_agent
    from kit import llm, search
    load_agent("agent.yaml", llm=llm, tools=[search])
  agent.yaml: |
    _type: «zero-shot»
    prefix: Be brief.
  level: error

a saved chain with no prompt:
  chain.yaml: |
    «_type»: llm_chain
    llm: {_type: openai}
  level: error

a dumped prompt with a lone brace is found without code:
  p.json: |
    {"lc": 1, "type": "constructor", "id": ["langchain", "PromptTemplate"], "kwargs": {"template": «"a }"»}}
  level: error

a template as a system prompt:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from kit import llm, one
    create_agent(llm, system_prompt=«one»).invoke({"messages": ["Hi"]})
  level: error
  message: "format it first"

a formatted template as a system prompt:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain_core.prompts import SystemMessagePromptTemplate
    from kit import llm, one
    create_agent(llm, system_prompt=one.format(topic="owls")).invoke({"messages": ["Hi"]})
    role = SystemMessagePromptTemplate.from_template("Be {mood}.").format(mood="brief")
    create_agent(llm, system_prompt=role).invoke({"messages": ["Hi"]})

one tool in place of a list:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from kit import llm, search
    create_agent(llm, tools=«search»)
  level: error
  message: "[search]"

a decorator that makes a list of tools:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from kit import llm, search
    import functools, operator
    @functools.partial(operator.call)
    def tools():
        return [search]
    create_agent(llm, tools=tools)

an executor around create_agent:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain_classic.agents import AgentExecutor
    from kit import llm, search
    AgentExecutor(agent=«create_agent(llm, [search])», tools=[search]).invoke({"input": "Hi"})
  level: error
  message: "directly"

a data frame agent with no consent:
  kit.py: *kit
  part.py: |
    from langchain_experimental.agents import create_pandas_dataframe_agent
    from kit import llm
    «create_pandas_dataframe_agent»(llm, frame)
    create_pandas_dataframe_agent(llm, frame, allow_dangerous_code=True)
    create_pandas_dataframe_agent(llm, frame, **settings)
  level: error
  message: "allow_dangerous_code"

a data frame agent from before consent was needed:
  kit.py: *kit
  part.py: |
    from langchain_experimental.agents import create_pandas_dataframe_agent
    from kit import llm
    create_pandas_dataframe_agent(llm, frame)
  requirements.txt: |
    langchain-experimental==0.0.50

JSON pasted into a template:
  kit.py: *kit
  app.py: |
    import json
    from langchain_core.prompts import PromptTemplate
    PromptTemplate.from_template(f"Reply like {«json.dumps({'a': 1})»} to {{q}}").invoke({"q": "Hi"})
  level: error
  message: "partial"

format instructions pasted into a template:
  kit.py: *kit
  app.py: |
    from langchain_core.output_parsers import PydanticOutputParser
    from langchain_core.prompts import ChatPromptTemplate
    from pydantic import BaseModel
    class Answer(BaseModel):
        text: str
    parser = PydanticOutputParser(pydantic_object=Answer)
    ChatPromptTemplate([("system", f"Reply. {«parser.get_format_instructions()»}"), ("human", "{q}")]).invoke({"q": "Hi"})
  level: error

pasted JSON that is escaped, or in a message:
  kit.py: *kit
  app.py: |
    import json
    from langchain_core.messages import SystemMessage
    from langchain_core.prompts import ChatPromptTemplate
    shape = json.dumps({"a": 1})
    escaped = shape.replace("{", "{{").replace("}", "}}")
    ChatPromptTemplate([SystemMessage(f"Like {shape}"), ("human", f"Like {escaped} {{q}}")]).invoke({"q": "Hi"})
    ChatPromptTemplate([("human", f"Like {shape}, {{{{q}}}}")], template_format="mustache").invoke({"q": "Hi"})

pasted JSON whose braces the text doubles:
  kit.py: *kit
  app.py: |
    import json
    from langchain_core.prompts import PromptTemplate
    PromptTemplate.from_template(f"Like {{{json.dumps({'a': 1})}}} {{q}}").invoke({"q": "Hi"})

a model class as a step:
  kit.py: *kit
  app.py: |
    from langchain_openai import ChatOpenAI
    from kit import one
    (one | «ChatOpenAI»).invoke("owls")
  level: error
  message: "ChatOpenAI()"

a chain has no run:
  kit.py: *kit
  app.py: |
    from kit import llm, one
    chain = one | llm
    «chain.run("owls")»
  level: error
  message: "invoke"

a chain is no function:
  kit.py: *kit
  app.py: |
    from kit import llm, one
    chain = one | llm
    «chain({"topic": "owls"})»
  level: error
  message: "invoke"

code that asks which kind of chain it has:
  kit.py: *kit
  app.py: |
    from kit import llm, one
    def ask(chain):
        if hasattr(chain, "run"):
            return chain.run("owls")
        return chain.invoke("owls")
    ask(one | llm)

code that falls back to invoke:
  kit.py: *kit
  app.py: |
    from kit import llm, one
    chain = one | llm
    try:
        chain.run("owls")
    except AttributeError:
        chain.invoke("owls")

keywords in place of an input:
  kit.py: *kit
  app.py: |
    from kit import llm, one
    chain = one | llm
    «chain.invoke(topic="owls")»
  level: error
  message: "one value"

an input by keyword or by unpacking:
  kit.py: *kit
  app.py: |
    import json
    from kit import llm, one
    chain = one | llm
    chain.invoke(input="owls")
    chain.invoke(**json.loads('{"input": "owls"}'))
    chain.invoke(*json.loads('["owls"]'))

a history with no session:
  kit.py: *kit
  app.py: |
    from langchain_core.chat_history import InMemoryChatMessageHistory
    from langchain_core.runnables.history import RunnableWithMessageHistory
    from kit import llm
    chat = RunnableWithMessageHistory(llm, lambda session_id: InMemoryChatMessageHistory())
    «chat.invoke("Hi")»
  level: error
  message: "session_id"

a history that has or needs no session:
  kit.py: *kit
  app.py: |
    from langchain_core.chat_history import InMemoryChatMessageHistory
    from langchain_core.runnables import RunnableLambda
    from langchain_core.runnables.history import RunnableWithMessageHistory
    from kit import llm
    chat = RunnableWithMessageHistory(llm, lambda session_id: InMemoryChatMessageHistory())
    chat.invoke("Hi", {"configurable": {"session_id": "1"}})
    chat.invoke("Hi", config={"session_id": "1"})
    chat.with_config(session_id="1").invoke("Hi")
    RunnableLambda(lambda text: chat.invoke(text)).invoke("Hi", {"session_id": "1"})
    RunnableWithMessageHistory(llm, lambda: InMemoryChatMessageHistory()).invoke("Hi")

a history that inherits its session through a helper:
  kit.py: *kit
  app.py: |
    from langchain_core.chat_history import InMemoryChatMessageHistory
    from langchain_core.runnables.history import RunnableWithMessageHistory
    from langchain_core.tools import tool
    from kit import llm
    chat = RunnableWithMessageHistory(llm, lambda session_id: InMemoryChatMessageHistory())
    def ask(text):
        return chat.invoke(text)
    @tool
    def expert(question: str) -> str:
        """Ask the expert."""
        return ask(question).content
    expert.invoke("Hi", {"configurable": {"session_id": "1"}})

text added to a prompt:
  kit.py: *kit
  app.py: |
    from langchain_core.messages import SystemMessage
    from langchain_core.prompts import ChatPromptTemplate, PromptTemplate
    from kit import llm, one
    longer = PromptTemplate.from_template("About {topic}.") + " Be brief;" + " use {language}."
    (longer | llm).invoke({"topic": "owls", "language": "Welsh"})
    ((one + "And {more}?") | llm).invoke({"topic": "owls", "more": "bats"})
    ((SystemMessage("Like {this}.") + "{q}") | llm).invoke({"q": "Hi"})
    ((PromptTemplate.from_template("{a}").partial(a="1") + " {a} {b}") | llm).invoke({"b": "2"})
    ((PromptTemplate.from_template("{{a}}", template_format="mustache") + " {b}") | llm).invoke({"a": "1"})
    (ChatPromptTemplate([one + "And {more}?"]) | llm).invoke({"topic": "owls", "more": "bats"})

text added to something that cannot be read:
  kit.py: *kit
  part.py: |
    from elsewhere import prompt
    from kit import llm
    ((prompt + " Be brief.") | llm).invoke("owls")

a message that is formatted into text:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from langchain_core.messages import HumanMessage
    from langchain_core.prompts import ChatPromptTemplate
    from kit import llm, one
    note = HumanMessage("Hi")
    llm.invoke(f"{note} is a greeting")
    create_agent(llm, system_prompt=f"{one} is the task").invoke({"messages": [f"{note}"]})

a session in a config that code builds:
  kit.py: *kit
  app.py: |
    from langchain_core.chat_history import InMemoryChatMessageHistory
    from langchain_core.runnables.history import RunnableWithMessageHistory
    from kit import llm
    chat = RunnableWithMessageHistory(llm, lambda session_id: InMemoryChatMessageHistory())
    config = {"configurable": {}}
    config["configurable"]["session_id"] = "1"
    chat.invoke("Hi", config)
    from langchain_core.runnables import RunnableConfig
    chat.invoke("Hi", RunnableConfig(configurable={"session_id": "1"}))
