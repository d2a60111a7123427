import copy
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from lambdagent_lint.analysis.cost.assumptions import SCHEMA as COST_SCHEMA
from lambdagent_lint.config.conformity import surely_conforms
from lambdagent_lint.config.validation import schema

EXAMPLE = yaml.safe_load((Path(__file__).parents[2] / ".lambdagentrc.example.yml").read_text("utf-8"))
EXAMPLE["cost"]["assumptions"] = {"call_failure_rate": 0.1}
VALUES = [
    None,
    True,
    0,
    1,
    -1,
    0.5,
    1e13,
    "",
    "warn",
    "x",
    [],
    ["x"],
    [1],
    ["on", {}, 1],
    {},
    {"x": 1},
    {1: {}},
]


def places(data, at=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*at, key)
            yield from places(data[key], (*at, key))


def test_the_published_schema_is_valid_and_has_the_cost_section():
    Draft202012Validator.check_schema(schema())
    assert schema()["$defs"]["cost"]["properties"] == COST_SCHEMA["properties"]


@pytest.mark.parametrize("place", list(places(EXAMPLE)), ids=str)
def test_the_quick_check_agrees_with_jsonschema(place):
    validator = Draft202012Validator(schema())
    for value in [*VALUES, ...]:
        parent = data = copy.deepcopy(EXAMPLE)
        for key in place[:-1]:
            parent = parent[key]
        if value is ...:
            del parent[place[-1]]
        else:
            parent[place[-1]] = value
        assert surely_conforms(data, schema(), schema()) == validator.is_valid(data), value
