import json

import pytest

from lambdagent_lint import compute_grade, lint_files, lint_paths
from lambdagent_lint.fixes import fix_for

ID = "3f2b8c1e-5a47-4d09-9b6e-0c1d2e3f4a5b"
GRAPH = """\
from langchain_openai import ChatOpenAI
from langgraph.graph import END, START, StateGraph

def write(state):
    return {"text": ChatOpenAI(model="gpt-4o", max_tokens=1000).invoke("Write.").content}

def builder():
    graph = StateGraph(dict)
    graph.add_node("write", write)
    graph.add_edge(START, "write")
    graph.add_edge("write", END)
    return graph

def create():
    return builder().compile()

async def create_later():
    return create()

app = create()

def run():
    return app.invoke({})
"""
CREW = """\
from crewai import Agent, Crew, Task
from crewai.project import CrewBase, crew

def create():
    writer = Agent(role="a", goal="g", backstory="b", llm="gpt-4o")
    return Crew(agents=[writer], tasks=[Task(description="d", expected_output="e", agent=writer)])

@CrewBase
class Desk:
    @crew
    def crew(self):
        return create()
"""
TEAM = """\
from autogen_agentchat.agents import AssistantAgent
from autogen_agentchat.teams import RoundRobinGroupChat
from autogen_ext.models.openai import OpenAIChatCompletionClient

def create():
    client = OpenAIChatCompletionClient(model="gpt-4o")
    return RoundRobinGroupChat([AssistantAgent(name, client) for name in ("a", "b")], max_turns=4)
"""
PAIR = """\
from autogen import AssistantAgent, UserProxyAgent

def create():
    user = UserProxyAgent("user", human_input_mode="NEVER", max_consecutive_auto_reply=2)
    return user, AssistantAgent("helper", llm_config={"model": "gpt-4o"})
"""
CODE = {
    "src/jobs/pair.py": PAIR,
    "src/jobs/__init__.py": "",
    "src/jobs/graph.py": GRAPH,
    "src/jobs/crew.py": CREW,
    "src/jobs/team.py": TEAM,
    "src/jobs/open.py": "from elsewhere import *\n",
}


def step(entrypoint="jobs.graph:create", inputs=(), **keys):
    inputs = {"entrypoint": entrypoint, "python": {"path": ["src"]}, **dict(inputs)}
    return {"type": "agent", "inputs": inputs, **keys}


def lint(spec):
    report = lint_files({**CODE, "step.json": json.dumps(spec, indent=1)})
    assert not report.failures and report.files["step.json"] == "fleetforge"
    return report


def grade(report):
    [term] = [p.term for p in report.pipelines if p.term.framework == "fleetforge"]
    return compute_grade(term)


@pytest.mark.parametrize("name", ["create", "create_later", "builder", "app"])
def test_the_graph_behind_an_entrypoint_is_the_steps_body(name):
    assert grade(lint(step(f"jobs.graph:{name}"))).calls == 1


@pytest.mark.parametrize(
    ("entrypoint", "adapter"),
    [
        ("jobs.crew:create", "crewai"),
        ("jobs.crew:Desk", "crewai"),
        ("jobs.team:create", "autogen"),
        ("jobs.pair:create", "autogen"),
    ],
)
def test_crews_and_teams_are_followed(entrypoint, adapter):
    found = grade(lint(step(entrypoint, {"adapter": adapter})))
    assert found.term.body.framework == adapter and found.cost > 0


def test_attempts_multiply_the_worst_case():
    assert grade(lint(step(execution={"max_attempts": 3}))).calls == 3


@pytest.mark.parametrize("entrypoint", ["installed.graph:create", "jobs.open:create", "jobs.graph:run"])
def test_what_cannot_be_followed_has_an_unknown_cost(entrypoint):
    report = lint(step(entrypoint))
    assert grade(report).status == "unknown" and not report.errors


def test_the_step_file_alone_is_costed(project):
    project({**CODE, "deploy/step.json": json.dumps(step(policy={"budget": {"tokens": 100}}), indent=1)})
    [finding] = lint_paths("deploy/step.json").shown(False)
    assert (finding.rule, finding.line) == ("COST", 13) and "its budget of 100 tokens" in finding.message


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        (step(), ""),
        (step(inputs={"state": {}, "adapter_options": 1}, policy={"guardrails": ["new_flag"], "x": 1}), ""),
        (step(policy={"budget": {"tokens": 50_000, "cost": 1}}, execution={"cost_hint": {"tokens": 1}}), ""),
        ({"dag": {"steps": [step(id=ID), {"id": ID[::-1], "type": "llm", "inputs": {}}]}, "seed": 1}, ""),
        (step(policy={"budget": {"cost": 0.001}}), "COST WARN"),
        (step(policy={"packs": [{"name": "budget_caps", "options": {"max_tokens": 10}}]}), "COST WARN"),
        (step(budget={"tokens": 1}), "KEY ERROR"),
        (step(inputs={"initial_sate": {}}), "KEY WARN"),
        (step(inputs={"guardrails": []}), "KEY WARN"),
        (step(policy={"guardrails": ["redact_pi"]}), "VALUE WARN"),
        (step(inputs={"adapter": "swarm"}), "VALUE ERROR"),
        (step(inputs={"adapter": "crewai"}), "VALUE ERROR"),
        (step("jobs.crew:create"), "VALUE WARN"),
        (step(inputs={"state": {}, "initial_state": {}}), "VALUE WARN"),
        (step("jobs.graph.create"), "VALUE ERROR"),
        (step(id="first"), "VALUE ERROR"),
        ({"dag": {"steps": [step()]}, "seed": 0}, "VALUE ERROR"),
        ([step(id=ID), step("jobs.graph:app")], "VALUE ERROR"),
        ([step(id=ID), step("jobs.graph:app", id=ID)], "DUP WARN"),
        (step("jobs.graph:make"), "REF ERROR"),
        (step("jobs.missing:create"), "REF ERROR"),
        (step("jbos.graph:create"), "REF WARN"),
    ],
)
def test_findings(spec, expected):
    found = [f"{f.rule} {f.level}" for f in lint(spec).shown(False) if f.path == "step.json"]
    assert found == ([expected] if expected else [])


@pytest.mark.parametrize("entrypoint", ["jobs.graph:creat", "jobs.grpah:create"])
def test_a_misspelt_entrypoint_is_mended(entrypoint):
    report = lint(step(entrypoint))
    assert fix_for(report, report.errors[0]).edits[0].text == '"jobs.graph:create"'


def test_a_broken_spec_is_reported_and_other_files_are_not_claimed():
    assert [f.rule for f in lint_files({"step.json": json.dumps(step())[:-1]})] == ["PARSE"]
    assert not lint_files({"compose.yml": "services: {a: {type: agent, entrypoint: run.sh}}"}).files
