"""What we record about CrewAI, against the installed release."""

import pytest
from crewai import LLM, Agent, Crew, Flow, Task
from crewai.flow.flow_definition import FlowMethodDefinition
from crewai.project import json_loader

from lambdagent_lint.extractors.crewai import catalog, flow_file

CLASSES = {"agent": Agent, "task": Task, "crew": Crew}


@pytest.mark.parametrize("kind", CLASSES)
def test_keys(kind):
    fields = CLASSES[kind].model_fields
    assert catalog.KEYS[kind] | catalog.RUN_STATE_KEYS[kind] == set(fields)
    assert catalog.KEYS[kind] == getattr(json_loader, f"_{kind}_allowed_fields")()
    assert set(catalog.REQUIRED[kind]) == {name for name, field in fields.items() if field.is_required()}
    assert not catalog.FORMER_KEYS[kind] & set(fields)


def test_llm_keys(model):
    assert {*LLM.model_fields, *type(LLM(model="gpt-4o")).model_fields} >= catalog.LLM_KEYS


def test_defaults(model):
    agent = Agent(role="Scout", goal="Find", backstory="Keen")
    assert (agent.max_iter, agent.max_retry_limit) == (catalog.MAX_ITER, catalog.MAX_RETRY_LIMIT)
    assert agent.llm.model == list(catalog.MODELS.values())[-1]
    assert agent.allow_delegation is False
    assert (
        Task(description="Find", expected_output="A name").guardrail_max_retries == catalog.GUARDRAIL_RETRIES
    )
    assert Flow.model_fields["max_method_calls"].default == catalog.MAX_METHOD_CALLS


def test_declared_flow_keys():
    assert set(flow_file.METHOD_KEYS) == set(FlowMethodDefinition.model_fields)
