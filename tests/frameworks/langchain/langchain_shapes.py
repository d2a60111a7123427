"""Agents and chains of many shapes: the source that makes each as `it`, and the call that runs it."""

HEAD = '''
from langchain.agents import create_agent
from langchain.agents.middleware import (
    AgentMiddleware, ModelCallLimitMiddleware, PIIMiddleware, SummarizationMiddleware,
    ToolCallLimitMiddleware, before_agent, before_model, hook_config,
)
from langchain.agents.structured_output import ToolStrategy
from langchain_classic.agents import AgentExecutor, create_react_agent, create_tool_calling_agent
from langchain_classic.agents import initialize_agent
from langchain_classic.chains import LLMChain, SequentialChain
from langchain_core.output_parsers import StrOutputParser
from langchain_core.prompts import ChatPromptTemplate, PromptTemplate
from langchain_core.runnables import RunnableBranch, RunnableLambda, RunnableParallel, RunnablePassthrough
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from pydantic import BaseModel

llm = ChatOpenAI(model="gpt-4o-mini")
one = ChatPromptTemplate.from_template("Write about {topic}.")
scratch = ChatPromptTemplate([("human", "{input}"), ("placeholder", "{agent_scratchpad}")])

@tool
def search(query: str) -> str:
    """Search the web."""
    return "Nothing yet."
'''

_EXPERT = '''
@tool
def expert(query: str) -> str:
    """Ask an expert."""
    return llm.invoke(query).content
'''
_DIRECT = '''
@tool(return_direct=True)
def answer(text: str) -> str:
    """Give the answer."""
    return text
'''
_HOOKS = """
@before_agent
def greet(state, runtime):
    return None

@before_model
def log(state, runtime):
    return None
"""
_INSIST = """
class Insist(AgentMiddleware):
    @hook_config(can_jump_to=["model"])
    def after_model(self, state, runtime):
        return {"jump_to": "model"}
"""
_ASK = 'invoke({"input": "Go on."})'
_TOPIC = 'invoke({"topic": "owls"})'
_WRITE = "write = one | llm | StrOutputParser()\n"


def _executor(extra="", tool="search"):
    agent = f"create_tool_calling_agent(llm, [{tool}], scratch)"
    return f"it = AgentExecutor(agent={agent}, tools=[{tool}], {extra})"


def _agent(limit, middleware="", tools="search", extra="", before=""):
    made = f"{before}\nit = create_agent(llm, [{tools}], middleware=[{middleware}], {extra})"
    return made + (
        f".with_config(recursion_limit={limit})" if limit else ""
    ), 'invoke({"messages": "Go on."})'


SHAPES = {
    "executor": (_executor(), _ASK),
    "executor, 4 iterations": (_executor("max_iterations=4"), _ASK),
    "executor, a tool that calls a model": (_EXPERT + _executor("max_iterations=6", "expert"), _ASK),
    "executor, a tool that ends it": (_DIRECT + _executor(tool="answer"), _ASK),
    "executor, text ReAct": (
        'text = "{tools} {tool_names} Action Input {input} {agent_scratchpad}"\n'
        "agent = create_react_agent(llm, [search], PromptTemplate.from_template(text))\n"
        "it = AgentExecutor(agent=agent, tools=[search], max_iterations=7)",
        _ASK,
    ),
    "initialize_agent": ("it = initialize_agent([search], llm, max_iterations=5)", _ASK),
    "initialize_agent, generate": (
        'it = initialize_agent([search], llm, max_iterations=4, early_stopping_method="generate")',
        _ASK,
    ),
    **{f"agent, limit {limit}": _agent(limit) for limit in (9, 10, 25)},
    "agent, no tools": _agent(None, tools=""),
    "agent, a tool that ends it": _agent(None, tools="answer", before=_DIRECT),
    "agent, call limit": _agent(None, "ModelCallLimitMiddleware(run_limit=5)"),
    "agent, thread limit": _agent(None, "ModelCallLimitMiddleware(thread_limit=7)"),
    "agent, call limit above the steps": _agent(41, "ModelCallLimitMiddleware(run_limit=30)"),
    "agent, tool limit": _agent(60, "ToolCallLimitMiddleware(run_limit=3)"),
    "agent, tool limit out of reach": _agent(30, "ToolCallLimitMiddleware(run_limit=50)"),
    "agent, tool limit that ends": _agent(None, 'ToolCallLimitMiddleware(run_limit=3, exit_behavior="end")'),
    "agent, limit of its only tool": _agent(
        None, 'ToolCallLimitMiddleware(tool_name="search", run_limit=6, exit_behavior="error")'
    ),
    "agent, own hooks": _agent(32, 'greet, log, PIIMiddleware("email")', before=_HOOKS),
    "agent, a hook that goes back": _agent(20, "Insist()", tools="", before=_INSIST),
    "agent, a format that is never met": _agent(
        20, extra="response_format=ToolStrategy(Report)", before="class Report(BaseModel):\n    text: str"
    ),
    "agent, summaries": _agent(
        None,
        'SummarizationMiddleware(llm, trigger=("messages", 2), keep=("messages", 1)), '
        "ModelCallLimitMiddleware(run_limit=5)",
    ),
    "agent, a tool that calls a model": _agent(
        None, "ModelCallLimitMiddleware(run_limit=6)", tools="expert", before=_EXPERT
    ),
    "chain": (_WRITE + "it = write | one | llm", _TOPIC),
    "chain, a parallel map": (
        _WRITE + 'it = RunnableParallel(a=write, b=write) | (lambda d: d["a"]) | llm',
        _TOPIC,
    ),
    "chain, assign": (_WRITE + "it = RunnablePassthrough.assign(a=write).assign(b=write)", _TOPIC),
    "chain, a branch": (_WRITE + "it = RunnableBranch((lambda x: True, write | write), write)", _TOPIC),
    "chain, a function that calls a model": (_WRITE + "it = write | (lambda text: llm.invoke(text))", _TOPIC),
    "chain, a function that returns a chain": (_WRITE + "it = write | (lambda text: write)", _TOPIC),
    "classic chains": (
        'first = LLMChain(llm=llm, prompt=one, output_key="a")\n'
        'it = SequentialChain(chains=[first, LLMChain(llm=llm, prompt=one)], input_variables=["topic"])',
        _TOPIC,
    ),
}
# What only the source shows.
CALLED = {
    "a limit at the call": (
        "it = create_agent(llm, [search])",
        'invoke({"messages": "Hi"}, {"recursion_limit": 12})',
    ),
    "a batch": ("it = one | llm", 'batch(["owls", "bats", "cats"])'),
    "a function that returns itself": (
        "def again(text):\n    llm.invoke(text)\n    return RunnableLambda(again)\n"
        "it = RunnableLambda(again)",
        'invoke("Hi")',
    ),
    "an agent in a pipe with a limit": (
        'it = (lambda text: {"messages": text}) | create_agent(llm, [search])',
        'invoke("Hi", {"recursion_limit": 40})',
    ),
    "an agent in a pipe": (
        'it = (lambda text: {"messages": text}) | create_agent(llm, [search])',
        'invoke("Hi")',
    ),
}
