"""The same source, linted and really run: our findings and bounds against CrewAI's own behaviour."""

import contextlib
import json
import runpy
import time
from pathlib import Path

import pytest
from crewai.flow.flow import Flow
from crewai.project.agent_project import load_agent_project
from crewai.project.crew_loader import load_crew

from lambdagent_lint import compute_grade, lint_config, lint_files
from lambdagent_lint.extractors import extract_config
from lambdagent_lint.testing import load_cases
from tests.frameworks.scripted_model import call, never_stops

pytestmark = pytest.mark.filterwarnings("ignore")

# A rule case with a `main.py` or a `crew.jsonc` is a whole project.
CASES = [
    case
    for case in load_cases(Path(__file__).parents[2] / "rules" / "crewai")
    if {"main.py", "crew.jsonc"} & case.data.keys() and case.rule != "SECRET"
]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_case_raises_exactly_if_it_is_an_error(case, model):
    # Overlapping tasks have to meet.
    model.script = lambda request: time.sleep(0.3 if case.rule == "PAR" else 0) or "A place"
    for name, text in case.data.items():
        if "." in name:
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text.replace("«", "").replace("»", ""))
    failing = case.data.get("level") == "error"
    with pytest.raises(Exception, match=r".") if failing else contextlib.nullcontext():
        if "main.py" in case.data:
            runpy.run_path(str(Path("main.py").resolve()), run_name="__main__")
        else:
            load_crew("crew.jsonc")[0].kickoff()


HEAD = '''
from crewai import LLM, Agent, Crew, Process, Task
from crewai.flow.flow import Flow, listen, or_, router, start
from crewai.tools import tool
from pydantic import BaseModel

@tool
def look(query: str) -> str:
    """Look something up."""
    return query

class Answer(BaseModel):
    name: str
    tries: int = 0

def agent(role="Scout", **settings):
    return Agent(role=role, goal="Find", backstory="Keen", llm=LLM(model="gpt-4o-mini"), **settings)

def task(owner=None, **settings):
    return Task(description="Find a place", expected_output="A name", agent=owner, **settings)

def fails(output):
    return False, "Try again"

def crew_of(owner, **settings):
    return Crew(agents=[owner], tasks=[task(owner, **settings)])
'''
PAIR = "a, b = agent(max_iter={m}, allow_delegation=True), agent('Guide', tools=[look], max_iter=2)\n"
CREWS = {
    "no tools": "it = crew_of(agent())",
    "a tool": "it = crew_of(agent(tools=[look], max_iter={m}))",
    "a task's tool": "it = crew_of(agent(max_iter={m}), tools=[look])",
    "two tasks": "a = agent(tools=[look], max_iter={m})\nit = Crew(agents=[a], tasks=[task(a), task(a)])",
    "delegation": PAIR + "it = Crew(agents=[a, b], tasks=[task(a)])",
    "a manager": PAIR
    + "it = Crew(agents=[b], tasks=[task()], process=Process.hierarchical, manager_agent=a)",
    "guarded": "it = crew_of(agent(tools=[look], max_iter=2), guardrail=fails, guardrail_max_retries={m})",
    "structured output": "it = crew_of(agent(tools=[look], max_iter={m}), output_pydantic=Answer)",
    "guarded in words": "it = crew_of(agent(tools=[look], max_iter={m}), guardrail='Be short')",
    "a task's agent under a manager": PAIR
    + "it = Crew(agents=[a, b], tasks=[task(b)], process=Process.hierarchical, manager_llm='gpt-4o-mini')",
    "a manager with nobody to manage": PAIR
    + "it = Crew(tasks=[task()], process='hierarchical', manager_agent=a)",
    "async tasks": (
        "a, b = agent(tools=[look], max_iter={m}), agent('Guide', tools=[look], max_iter=2)\n"
        "first = [task(owner, async_execution=True) for owner in (a, b)]\n"
        "it = Crew(agents=[a, b], tasks=[*first, task(a)])"
    ),
}
OTHERS = {
    "one agent": "Agent(role='r', goal='g', backstory='b', tools=[look], max_iter={m}).kickoff('Find')",
    "for each": "crew_of(agent(tools=[look], max_iter={m})).kickoff_for_each([{{'a': 1}}, {{'a': 2}}])",
    "a listener of either step": """
class Work(Flow):
    @start()
    def first(self): pass
    @listen(first)
    def second(self): pass
    @listen(or_(first, second))
    def either(self):
        crew_of(agent(tools=[look], max_iter={m})).kickoff()
Work().kickoff()""",
    "a counted flow": """
class Work(Flow[Answer]):
    initial_state = Answer(name="")
    @start("again")
    def draft(self):
        self.state.tries += 1
        crew_of(agent(tools=[look], max_iter=2)).kickoff()
    @router(draft)
    def check(self):
        return "again" if self.state.tries < {m} else "done"
Work().kickoff()""",
}
SHAPES = {name: f"{source}\nit.kickoff()" for name, source in CREWS.items()} | OTHERS


def grade_of(report):
    return compute_grade(report.pipelines[-1].term)


def restless(request):
    if "delegate_work_to_coworker" in request.tools:
        return call("delegate_work_to_coworker", task=f"Try {request.number}", context="", coworker="Guide")
    if "Guardrail" in request.text[:200]:
        return json.dumps({"valid": False, "feedback": "Shorter"})
    return never_stops(request)


@pytest.mark.parametrize("bound", [1, 4])
@pytest.mark.parametrize("name", SHAPES)
def test_our_bound_is_tight(name, bound, model):
    model.script = restless
    source = HEAD + SHAPES[name].format(m=bound)
    Path("main.py").write_text(source)
    with contextlib.suppress(Exception) if "guarded" in name else contextlib.nullcontext():
        runpy.run_path("main.py")
    grade = grade_of(lint_files({"main.py": source}))
    assert model.calls <= grade.calls <= 1.25 * model.calls + 1
    assert model.tokens <= grade.tokens


@pytest.mark.parametrize("name", CREWS)
def test_the_live_crew_agrees_with_its_source(name, model):
    source = HEAD + CREWS[name].format(m=3)
    Path("main.py").write_text(source)
    live = lint_config(extract_config(runpy.run_path("main.py")["it"]))
    grades = [grade_of(report) for report in (live, lint_files({"main.py": source}))]
    assert grades[0].calls == grades[1].calls
    assert grades[0].cost == pytest.approx(grades[1].cost, rel=0.05)
    assert not live.errors


def test_the_calls_of_a_reasoning_agent_grow_with_its_plan_and_are_unknown(model):
    def planner(size):
        steps = [{"step_number": n + 1, "description": "Look", "depends_on": []} for n in range(size)]
        plan = call("create_reasoning_plan", plan="Look", ready=True, steps=steps)
        return lambda request: plan if "create_reasoning_plan" in request.tools else "Done"

    source = HEAD + "crew_of(agent(max_iter=1, reasoning=True, max_reasoning_attempts=1)).kickoff()"
    Path("main.py").write_text(source)
    totals = []
    for size in (1, 3):
        model.script = planner(size)
        runpy.run_path("main.py")
        totals.append(model.calls)
    assert totals[1] - totals[0] > totals[0]
    assert grade_of(lint_files({"main.py": source})).status == "unknown"


def test_a_structure_from_an_agent_with_no_tools_takes_one_call(model):
    model.script = '{"name": "Oslo"}'
    source = HEAD + "crew_of(agent(), output_pydantic=Answer).kickoff()"
    Path("main.py").write_text(source)
    runpy.run_path("main.py")
    assert model.calls == grade_of(lint_files({"main.py": source})).calls == 1


def test_a_project_of_one_agent(model):
    model.script = never_stops
    files = {
        "pyproject.toml": '[tool.crewai]\ntype = "agent"\ndefinition = "agent.yaml"\n',
        "agent.yaml": "{role: Scout, goal: Find, backstory: Keen, llm: gpt-4o-mini, conversational: false}",
    }
    for name, text in files.items():
        Path(name).write_text(text)
    load_agent_project().kickoff("Find")
    assert model.calls == grade_of(lint_files(files)).calls == 1
    Path("agent.yaml").write_text(misspelt := files["agent.yaml"].replace("llm", "lmm"))
    with pytest.raises(Exception, match="lmm"):
        load_agent_project()
    assert [finding.rule for finding in lint_files({**files, "agent.yaml": misspelt}).errors] == ["KEY"]


def test_a_declared_flow(model):
    model.script = never_stops
    ask = {"call": "agent", "with": {"role": "Scout", "goal": "Find", "backstory": "Keen", "input": "Find"}}
    methods = {
        "first": {"start": True, "do": ask},
        "second": {"listen": "first", "do": ask},
        "either": {"listen": {"or": ["first", "second"]}, "do": ask},
    }
    text = json.dumps({"schema": "crewai.flow/v1", "name": "Work", "methods": methods})
    Path("flow.json").write_text(text)
    Flow.from_declaration(path=Path("flow.json")).kickoff()
    assert model.calls == grade_of(lint_files({"flow.json": text})).calls == 3
