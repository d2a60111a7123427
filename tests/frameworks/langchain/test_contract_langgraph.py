"""Our recorded keys and defaults against the installed LangGraph, and our errors against its own."""

import inspect
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from typing import get_type_hints

import pytest
from langgraph import graph
from langgraph._internal._config import DEFAULT_RECURSION_LIMIT
from langgraph.prebuilt import create_react_agent, tools_condition
from langgraph.pregel import Pregel
from langgraph.types import RetryPolicy

from lambdagent_lint import model as ours
from lambdagent_lint.extractors.langgraph.builder import (
    COMPILE_KEYS,
    GRAPH_KEYS,
    MAX_ATTEMPTS,
    NODE_KEYS,
    WIRING,
)
from lambdagent_lint.extractors.langgraph.limits import default_limit
from lambdagent_lint.extractors.langgraph.prebuilt import AGENT_KEYS
from lambdagent_lint.extractors.langgraph.runs import RUNS
from lambdagent_lint.sources.versions import Release, parse_release


def parameters(function):
    listed = inspect.signature(function).parameters.values()
    return {p.name for p in listed if p.kind is not p.VAR_KEYWORD} - {"self"}


@pytest.mark.parametrize(
    ("function", "recorded", "deprecated"),
    [
        (graph.StateGraph.__init__, GRAPH_KEYS, {"config_schema", "input", "output"}),
        (graph.StateGraph.add_node, NODE_KEYS, {"retry", "input"}),
        (graph.StateGraph.compile, COMPILE_KEYS, set()),
        (create_react_agent, AGENT_KEYS, {"config_schema"}),
    ],
)
def test_keys(function, recorded, deprecated):
    assert parameters(function) | deprecated == set(recorded)


def test_methods():
    assert {name for name in vars(graph.StateGraph) if not name.startswith("_")} == {*WIRING, "compile"}
    assert all(hasattr(Pregel, name) for name in RUNS)


def test_defaults():
    installed = parse_release("langgraph", f"=={version('langgraph')}")
    assert default_limit(installed).value == default_limit(Release()).value == DEFAULT_RECURSION_LIMIT
    assert RetryPolicy().max_attempts == MAX_ATTEMPTS
    assert (graph.START, graph.END) == (ours.START, ours.END)
    assert get_type_hints(tools_condition)["return"].__args__ == ("tools", ours.END)
    assert list(get_type_hints(graph.MessagesState)) == ["messages"]


def test_the_sound_example_runs(model):
    example = Path(__file__).parents[3] / "examples/sound/langgraph-research-brief/brief.py"
    subprocess.run([sys.executable, "-B", example], check=True, capture_output=True)
    assert model.calls == 9
