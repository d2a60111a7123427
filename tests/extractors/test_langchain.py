import pytest

from lambdagent_lint import compute_grade, lint_files
from lambdagent_lint.model import Agent, walk

HEAD = '''
from langchain.agents import create_agent
from langchain.chat_models import init_chat_model
from langchain_core.messages import HumanMessage
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.tools import tool
from langchain_openai import AzureChatOpenAI, ChatOpenAI
from elsewhere import unread

llm = ChatOpenAI(model="gpt-4o-mini")
prompt = ChatPromptTemplate.from_template("Write about {topic}.")

@tool
def search(query: str) -> str:
    """Search the web."""
'''


def lint(source, **others):
    report = lint_files({"app.py": HEAD + source, **others})
    assert not report.failures
    return report


def pipeline(source, **others):
    [found] = lint(source, **others).pipelines
    return found.term


@pytest.mark.parametrize(
    ("model", "name", "provider"),
    [
        ("llm.bind_tools([search]).with_retry().with_config(tags=[])", "gpt-4o-mini", "openai"),
        ("ChatOpenAI()", "gpt-3.5-turbo", "openai"),
        ('init_chat_model("anthropic:claude-haiku-4-5")', "claude-haiku-4-5", "anthropic"),
        ('init_chat_model("llama3.1:8b", model_provider="ollama")', "llama3.1:8b", "ollama"),
        ("(unread if unread.flag else llm)", "gpt-4o-mini", "openai"),
        ('AzureChatOpenAI(azure_deployment="prod")', "prod", "azure_openai"),
        ("ChatOpenAI(**unread)", None, "openai"),
        ("unread().with_structured_output(dict)", None, None),
    ],
)
def test_the_model_of_a_call(model, name, provider):
    [agent] = [part for part in walk(pipeline(f'{model}.invoke("Hi")')) if isinstance(part, Agent)]
    assert (agent.model.name.value, agent.model.provider.value) == (name, provider)
    assert agent.model.name.is_unknown == (name is None)


@pytest.mark.parametrize(
    ("source", "calls"),
    [
        ('unread().invoke([HumanMessage("Hi")])', 1),
        ("chain = prompt | unread", 1),
        ("chain = unread | llm", 1),
        ("chain = prompt | llm | unread", None),
        ("chain = prompt | llm\nchain.batch(unread.topics)", None),
    ],
)
def test_what_could_not_be_read(source, calls):
    assert compute_grade(pipeline(source)).calls == calls


def test_what_reaches_no_model_is_no_pipeline():
    assert not lint(
        'prompt.invoke("owls")\nsearch.invoke("owls")\nunread.invoke("owls")\nint | None'
    ).pipelines


@pytest.mark.parametrize(
    ("pins", "limit"),
    [("", 9999), ("langchain==1.2.0", 10_000), ("langchain==1.0.3\nlanggraph==1.0.2", 25)],
)
def test_the_default_limit_follows_the_pin(pins, limit):
    [bound] = pipeline("agent = create_agent(llm, [search])", **{"requirements.txt": pins}).bounds
    assert (bound.limit.value, bound.limit.is_default) == (limit, True)


def test_an_agent_as_a_node_has_the_limit_of_its_graph():
    source = """
from langgraph.graph import START, MessagesState, StateGraph
graph = StateGraph(MessagesState).add_node("agent", create_agent(llm, [search])).add_edge(START, "agent")
graph.compile().invoke({"messages": []}, {"recursion_limit": 8})
"""
    assert compute_grade(pipeline(source)).calls == 4


def test_two_lackpy_nodes_clash_on_their_result():
    source = """
from typing import TypedDict
from langchain_lackpy import LackpyToolkit
from langgraph.graph import START, StateGraph
class State(TypedDict):
    intent: str
    lackpy_result: str
kit = LackpyToolkit.from_config(profile=["read_file"])
graph = StateGraph(State).add_node("a", kit.as_node()).add_node("b", kit.as_node())
graph.add_edge(START, "a").add_edge(START, "b").compile()
"""
    assert [f.rule for f in lint(source).findings if f.level == "ERROR"] == ["PAR"]


def test_a_tool_that_runs_its_own_agent_has_no_bound():
    source = '''
@tool
def again(task: str) -> str:
    """Start over."""
    return agent.invoke({"messages": task})
agent = create_agent(llm, [again])
'''
    assert compute_grade(pipeline(source)).status == "unbounded"


def test_large_chains():
    assert compute_grade(pipeline("chain = prompt" + " | llm" * 500)).calls == 500
    assert compute_grade(pipeline("chain = prompt | llm\n" + "chain = chain | chain\n" * 30)).calls == 2**30
    assert lint("chain = prompt | llm\n" + "chain = chain | llm\n" * 300).pipelines


def test_a_saved_chain_reads_its_parts_from_other_files():
    files = {
        "chain.yaml": "_type: llm_chain\nllm_path: llm.json\nprompt: {template: 'Tell of {topic}.'}\n",
        "llm.json": '{"_type": "openai-chat", "model_name": "gpt-4o", "max_tokens": 50}',
        "other.yaml": "_type: invoice\ntotal: 3\n",
    }
    report = lint_files(files)
    [found] = report.pipelines
    assert (found.term.model.name.value, found.term.model.max_tokens.value) == ("gpt-4o", 50)
    assert "other.yaml" not in report.files
