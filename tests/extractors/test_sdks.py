"""The OpenAI Agents SDK and ADK: their examples, and what the rule cases and real runs do not show."""

from pathlib import Path

import pytest

from lambdagent_lint import Config, compute_grade, lint_paths
from lambdagent_lint.linter import Linter
from lambdagent_lint.model import Agent, walk
from lambdagent_lint.sources.workspace import Workspace

EXAMPLES = Path(__file__).parents[2] / "examples"
OPENAI = "from agents import Agent, RunConfig, Runner, WebSearchTool, function_tool\n"
ADK = "from google.adk.agents import Agent, SequentialAgent\n"
ADK += "from google.adk.tools import AgentTool, google_search\n"


def lint(source, **files):
    texts = {"main.py": source} | {name.replace("_", "."): text for name, text in files.items()}
    report = Linter(Config()).lint(Workspace(texts=texts, disk=False), ["."])
    assert not report.failures
    return report


def grades(source):
    return [compute_grade(pipeline.term) for pipeline in lint(source).pipelines]


def models(report):
    return {term.name: term.model.name.value for term in walk(*report.terms) if isinstance(term, Agent)}


@pytest.mark.parametrize(
    ("example", "rules", "calls"),
    [
        ("sound/openai-agents-bookshop", [], 6),
        ("sound/adk-job-advert", [], 10),
        ("broken/openai-agents-expenses", ["VALUE", "KEY", "VALUE", "T-COMPOSE"], 11),
        ("broken/adk-menu-planner", ["KEY", "REF", "PAR"], None),
    ],
)
def test_examples(example, rules, calls):
    report = lint_paths(EXAMPLES / example, config=Config())
    assert [f.rule for f in report.findings if f.level != "INFO" and f.rule not in ("COST", "MODEL")] == rules
    assert [compute_grade(p.term).calls for p in report.pipelines if p.term.framework in example] == [calls]


@pytest.mark.parametrize("module", ["agents.py", "agents/__init__.py"])
def test_a_local_module_named_agents_is_not_the_sdk(module):
    texts = {
        "main.py": "from agents import Agent, Runner\nRunner.run(Agent(role='r'), max_turns=0)\n",
        module: "class Agent: ...\nclass Runner: ...\n",
    }
    report = Linter(Config()).lint(Workspace(texts=texts, disk=False), ["."])
    assert (report.files, report.findings, report.failures) == ({}, [], [])


def test_a_handoff_target_does_not_inherit_but_the_run_overrides():
    agents = OPENAI + "a = Agent('a', model='litellm/xai/grok-4', handoffs=[Agent('b')])\n"
    assert models(lint(agents)) == {"a": "xai/grok-4", "b": "gpt-5.6-luna"}
    assert models(lint(agents, requirements_txt="openai-agents==0.6.0"))["b"] == "gpt-4.1"
    run = agents + "Runner.run(a, 'Hi', run_config=RunConfig(model='gpt-5.5'))"
    assert models(lint(run)) == {"a": "gpt-5.5", "b": "gpt-5.5"}


def test_an_adk_model_passes_down_sub_agents_only():
    source = ADK + (
        "row = SequentialAgent(name='row', sub_agents=[Agent(name='b')])\n"
        "root_agent = Agent(name='a', model='gemini-x', sub_agents=[row], tools=[AgentTool(Agent(name='c'))])"
    )
    assert models(lint(source)) == {"a": "gemini-x", "b": "gemini-x", "c": "gemini-3.5-flash"}


@pytest.mark.parametrize(
    "source", [OPENAI + "Agent('a', tools=[WebSearchTool()])", ADK + "Agent(name='a', tools=[google_search])"]
)
def test_a_tool_that_the_provider_runs_adds_no_call(source):
    assert [grade.calls for grade in grades(source)] == [1]


@pytest.mark.parametrize(
    "source",
    [
        OPENAI + "a = Agent('a')\na.tools.append(a.as_tool('a', 'Again.'))",
        ADK + "from google.adk.tools import AgentTool\na = Agent(name='a')\na.tools.append(AgentTool(a))",
        OPENAI + "@function_tool\nasync def again():\n    await Runner.run(Agent('a', tools=[again]), 'Hi')",
    ],
)
def test_an_agent_that_is_its_own_tool_is_unbounded(source):
    assert [grade.status for grade in grades(source)] == ["unbounded"]


@pytest.mark.parametrize(
    "source",
    [
        OPENAI + "from team import others\nAgent('a', handoffs=others())",
        ADK + "from team import others\nSequentialAgent(name='a', sub_agents=others())",
    ],
)
def test_members_that_cannot_be_read_leave_the_cost_unknown(source):
    assert [grade.status for grade in grades(source)] == ["unknown"]


def test_runs_under_an_open_loop_stand_alone():
    source = OPENAI + "while input():\n    Runner.run(Agent('a'), 'Hi')\n    Runner.run(Agent('b'), 'Hi')"
    assert [grade.calls for grade in grades(source)] == [1, 1]


def test_a_graph_node_includes_the_run_that_it_starts():
    source = OPENAI + (
        "from langgraph.graph import StateGraph\n"
        "def ask(state):\n    Runner.run_sync(Agent('a', handoffs=[Agent('b')]), 'Hi')\n"
        "graph = StateGraph(dict)\ngraph.add_node(ask)\ngraph.set_entry_point('ask')\ngraph.compile()"
    )
    assert [(grade.term.framework, grade.calls) for grade in grades(source)] == [("langgraph", 2)]


@pytest.mark.parametrize(("text", "rule"), [("name: [a", "PARSE"), ("", "VALUE"), ("- a", "VALUE")])
def test_a_root_file_that_holds_no_agent(text, rule):
    report = Linter(Config()).lint(Workspace(texts={"app/root_agent.yaml": text}, disk=False), ["."])
    assert [finding.rule for finding in report.findings] == [rule]
