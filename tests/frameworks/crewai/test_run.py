import json
from pathlib import Path

import pytest

from tests.frameworks.running import LOOKUP, TASK, check_budget, check_record_and_replay, run
from tests.frameworks.scripted_model import in_turn

CREWS = f"""
from crewai import LLM, Agent, Crew, Flow, Task
from crewai.flow import start
from crewai.project import CrewBase, crew
from crewai.tools import tool
from pydantic import BaseModel
{LOOKUP}
class Place(BaseModel):
    name: str

def build(tools=(tool(lookup),), **task):
    llm = LLM(model="gpt-4o", max_tokens=50)
    scout = Agent(role="scout", goal="Find", backstory="Keen", tools=list(tools), llm=llm, verbose=True)
    job = Task(description="{{job}}", expected_output="Text", agent=scout, **task)
    return Crew(agents=[scout], tasks=[job])

def structured():
    return build((), output_pydantic=Place)

@CrewBase
class Project:
    @crew
    def crew(self):
        return build(())

class Steps(Flow):
    @start()
    def ask(self):
        return LLM(model="gpt-4o").call(self.state["job"])
"""
OPTIONS = ("--adapter", "crewai", "--input", json.dumps({"job": TASK}))


@pytest.fixture(autouse=True)
def project(model):
    Path("crews.py").write_text(CREWS)


def test_a_run_is_stopped_by_its_budget(model):
    check_budget(model, "crews:build", *OPTIONS)


def test_records_no_personal_data_and_replays(model):
    check_record_and_replay(model, "crews:build", *OPTIONS)


def test_structured_output_replays(model):
    model.script = in_turn('{"name": "there"}')
    recorded = run("crews:structured", *OPTIONS, "--record", "run.jsonl")
    assert recorded.payload["structured"] == {"name": "there"}
    assert run("crews:structured", *OPTIONS, "--replay", "run.jsonl").payload == recorded.payload
    assert model.calls == 1


@pytest.mark.parametrize("name", ["Project", "Steps"])
def test_a_class_is_an_entrypoint(model, name):
    done = run(f"crews:{name}", *OPTIONS)
    assert done.payload.get("raw", done.payload.get("result")) == "Done."
    assert TASK in model.requests[0].text
