"""Running LangChain objects give the model that their source gives."""

import json
import runpy
from pathlib import Path

import pytest
from langchain_core.load import dumpd

from lambdagent_lint import compute_grade, lint_config, lint_files
from lambdagent_lint.extractors import UnsupportedFrameworkError, extract_config
from lambdagent_lint.extractors.live import lower_object
from lambdagent_lint.model import Agent, walk
from tests.frameworks.langchain.langchain_shapes import HEAD, SHAPES

pytestmark = [pytest.mark.filterwarnings("ignore"), pytest.mark.usefixtures("model")]


def build(definition):
    Path("app.py").write_text(f"{HEAD}\n{definition}\n")
    return runpy.run_path(str(Path("app.py").absolute()))["it"]


def outline(term):
    agents = [part for part in walk(term) if isinstance(part, Agent)]
    bounds = {(b.setting, b.limit.value, b.limit.state) for agent in agents for b in agent.bounds}
    tools = {tool.name for agent in agents for tool in agent.tools}
    return compute_grade(term).calls, {agent.model.name.value for agent in agents}, bounds, tools


def rules(findings):
    return {(f.rule, f.level) for f in findings if f.level != "INFO"}


@pytest.mark.parametrize("name", SHAPES)
def test_live_and_static_agree(name):
    definition = SHAPES[name][0]
    live = build(definition)
    report = lint_files({"app.py": f"{HEAD}\n{definition}\n"})
    [pipeline] = report.pipelines
    assert outline(lower_object(live)) == outline(pipeline.term)
    assert rules(lint_config(extract_config(live)).findings) == rules(report.findings)


def test_a_chain_that_cannot_work_is_found():
    chain = build('it = one | llm | StrOutputParser() | PromptTemplate.from_template("{a} {b}") | llm')
    assert rules(lint_config(extract_config(chain)).findings) == {("T-COMPOSE", "ERROR")}


def test_tools_carry_their_grades():
    agent = build(
        '''
import subprocess

@tool
def sh(command: str) -> str:
    """Run a command."""
    return subprocess.run(command, shell=True, capture_output=True).stdout

search.metadata = {"grade_w": 1, "effects_ceiling": 0}
it = create_agent(llm, [search, sh])
'''
    )
    grades = {t.name: (t.grade_w.value, t.effects_ceiling.value) for t in lower_object(agent).tools}
    assert grades == {"search": (1, 0), "sh": (3, 3)}


def test_no_credential_is_read():
    secret = "sk-proj-Zq8vT2mXw4Lr7Nb1Kd5Hs9Yc"
    chain = build(f'it = one | ChatOpenAI(api_key="{secret}", base_url="http://ann:{secret}@localhost/v1")')
    config = json.dumps(extract_config(chain))
    assert "gpt-3.5-turbo" in config
    assert secret not in config


def test_a_dumped_chain_is_read_as_its_source_is():
    chain = build("it = RunnableParallel(topic=one | llm.bind(max_tokens=9) | StrOutputParser()) | one | llm")
    report = lint_files({"chain.json": json.dumps(dumpd(chain), indent=1)})
    [pipeline] = report.pipelines
    assert outline(pipeline.term) == outline(lower_object(chain)) == (2, {"gpt-4o-mini"}, set(), set())
    assert not rules(report.findings)


def test_other_objects_are_refused():
    with pytest.raises(UnsupportedFrameworkError, match="AgentExecutor"):
        extract_config(object())
