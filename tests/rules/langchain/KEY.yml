a misspelt limit:
  kit.py: &kit |
    from langchain_core.prompts import ChatPromptTemplate
    from langchain_core.tools import tool
    from langchain_openai import ChatOpenAI
    llm = ChatOpenAI(model="gpt-4o-mini")
    one = ChatPromptTemplate.from_template("Write about {topic}.")
    scratch = ChatPromptTemplate([("human", "{input}"), ("placeholder", "{agent_scratchpad}")])
    @tool
    def search(query: str) -> str:
        """Search the web."""
        return "Nothing."
  app.py: |
    from langchain_classic.agents import AgentExecutor, create_tool_calling_agent
    from kit import llm, scratch, search
    AgentExecutor(agent=create_tool_calling_agent(llm, [search], scratch), tools=[search], «max_iteration»=3)
  level: warn
  message: 'max_iterations'

the type under the wrong key:
  kit.py: *kit
  app.py: |
    from langchain_classic.agents import initialize_agent
    from kit import llm, search
    initialize_agent([search], llm, «agent_type»="openai-functions")
  level: warn

an executor's limit on create_agent:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from kit import llm, search
    create_agent(llm, [search], «max_iterations»=3)
  level: error
  message: 'ModelCallLimitMiddleware'

a misspelt model setting:
  app.py: |
    from langchain_openai import ChatOpenAI
    ChatOpenAI(model="gpt-4o-mini", «temprature»=0).invoke("Hi")
  level: error
  message: 'temperature'

a setting that the client takes:
  app.py: |
    from langchain_openai import ChatOpenAI
    ChatOpenAI(model="gpt-4o-mini", user="ann", max_completion_tokens=9).invoke("Hi")

an agent's input has no messages:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from kit import llm
    create_agent(llm, system_prompt="Be brief.").invoke({«"input"»: "Hi"})
  level: warn

a limit in the wrong place:
  kit.py: *kit
  app.py: |
    from langchain.agents import create_agent
    from kit import llm, search
    create_agent(llm, [search]).invoke({"messages": "Hi"}, {"configurable": {«"recursion_limit"»: 9}})
  level: warn

LLMChain refuses other keys:
  kit.py: *kit
  app.py: |
    from langchain_classic.chains import LLMChain
    from kit import llm, one
    LLMChain(llm=llm, prompt=one, «output»="joke")
  level: error

a misspelt setting of init_chat_model:
  kit.py: *kit
  app.py: |
    from langchain.chat_models import init_chat_model
    init_chat_model("openai:gpt-4o-mini", «temprature»=0).invoke("Hi")
  level: error

the settings of init_chat_model:
  kit.py: *kit
  app.py: |
    from langchain.chat_models import init_chat_model
    init_chat_model("gpt-4o-mini", temperature=0, max_tokens=9, timeout=30, config_prefix="a", configurable_fields="any").invoke("Hi")

a model of another provider that starts like OpenAI's:
  kit.py: *kit
  part.py: |
    from langchain.chat_models import init_chat_model
    init_chat_model("gpt-oss:20b", model_provider="ollama", num_ctx=4096).invoke("Hi")
    init_chat_model("gpt-4o", model_provider="azure_openai", azure_deployment="mine").invoke("Hi")
    init_chat_model("azure_openai:gpt-4o", azure_deployment="mine").invoke("Hi")
    init_chat_model("gpt-4o", azure_deployment="mine", **settings).invoke("Hi")
