import copy
import json
import random
from pathlib import Path

import pytest
import yaml

from lambdagent_lint import lint_files
from lambdagent_lint.analysis.cost import compute_grade
from lambdagent_lint.model import Agent, walk
from lambdagent_lint.testing import load_cases

ROOT = Path(__file__).parents[2]
SOUND = (ROOT / "examples/sound/dify-review-digest/app.yml").read_text(encoding="utf-8")
BROKEN = (ROOT / "examples/broken/dify-support-chat/app.yml").read_text(encoding="utf-8")
MODEL = {"provider": "langgenius/openai/openai", "name": "gpt-4.1-mini", "mode": "chat"}
LLM = {"type": "llm", "model": MODEL, "context": {"enabled": False}, "prompt_template": [{"text": "Write."}]}
RETRY = {"retry_config": {"retry_enabled": True, "max_retries": 2}}


def lower(text):
    report = lint_files({"app.yml": text})
    assert not report.failures
    [pipeline] = report.pipelines
    return pipeline.term


def faults(text, name="app.yml"):
    report = lint_files({name: text})
    assert report.files and not report.failures
    return sorted(f.rule for f in report.findings if f.level != "INFO" and f.rule not in ("COST", "MODEL"))


def workflow(*steps, inside=None):
    """A row of nodes named n1, n2, ...; `inside` is the body of the last one."""
    nodes = [{"id": f"n{i}", "data": data} for i, data in enumerate([{"type": "start"}, *steps])]
    edges = [{"source": f"n{i}", "target": f"n{i + 1}"} for i in range(len(steps))]
    if inside:
        nodes.append({"id": "body", "parentId": nodes[-1]["id"], "data": inside})
    graph = {"nodes": nodes, "edges": edges}
    return json.dumps({"app": {"mode": "workflow"}, "kind": "app", "workflow": {"graph": graph}})


def prompt_app(mode, **config):
    return yaml.safe_dump(
        {"app": {"mode": mode}, "model_config": {"model": MODEL, "pre_prompt": "", **config}}
    )


def agent_node(provider="langgenius/agent/agent", **parameters):
    values = {"model": {"provider": "openai", "model": "gpt-4.1"}, "tools": [{"enabled": True}], **parameters}
    return {
        "type": "agent",
        "agent_strategy_provider_name": provider,
        "agent_parameters": {key: {"type": "constant", "value": value} for key, value in values.items()},
    }


def code(kind):
    return {"type": "code", "outputs": {"items": {"type": kind}}}


def over(*selector):
    return {"type": "iteration", "start_node_id": "body", "iterator_selector": selector}


def first(size, enabled=True):
    return {
        "type": "list-operator",
        "variable": ["sys", "files"],
        "limit": {"enabled": enabled, "size": size},
    }


def search(mode, datasets, **more):
    config = {"single_retrieval_config": {"model": MODEL}, "metadata_model_config": MODEL, **more}
    return {"type": "knowledge-retrieval", "retrieval_mode": mode, "dataset_ids": datasets, **config}


TWO_DATASETS = {"datasets": {"datasets": [{"dataset": {"enabled": True, "id": name}} for name in "ab"]}}
CALLS = {
    "a row": (workflow(LLM, LLM), 2),
    "retries": (workflow(LLM | RETRY), 3),
    "an extractor is not retried": (workflow({"type": "parameter-extractor", "model": MODEL} | RETRY), 1),
    "a loop": (workflow({"type": "loop", "start_node_id": "body", "loop_count": 4}, inside=LLM | RETRY), 12),
    "strings from code": (workflow(code("array[string]"), over("n1", "items"), inside=LLM), 30),
    "numbers from code": (workflow(code("array[number]"), over("n1", "items"), inside=LLM), 1000),
    "a limited list": (workflow(first(5), over("n1", "result"), inside=LLM), 5),
    "a limit that is off": (workflow(first(5, enabled=False), over("n1", "result"), inside=LLM), None),
    "a plain search": (workflow(search("multiple", ["a", "b"])), 0),
    "a search of one dataset": (workflow(search("single", ["a"])), 0),
    "a routed, filtered search": (
        workflow(search("single", ["a", "b"], metadata_filtering_mode="automatic")),
        2,
    ),
    "an agent node": (workflow(agent_node()), 3),
    "an agent node with a limit": (workflow(agent_node(maximum_iterations=8)), 8),
    "a third party's strategy": (workflow(agent_node("acme/agent/agent", maximum_iterations=8)), None),
    "another app as a tool": (workflow({"type": "tool", "provider_type": "workflow"}), None),
    "an unknown node": (workflow({"type": "hologram"}), None),
    "a chat app": (prompt_app("chat"), 1),
    "a routed chat app": (
        prompt_app("chat", dataset_configs={"retrieval_model": "single", **TWO_DATASETS}),
        2,
    ),
    "an agent app": (prompt_app("agent-chat"), 11),
    "an agent app past the cap": (prompt_app("agent-chat", agent_mode={"max_iteration": 500}), 100),
    "a mode that is not read": (prompt_app("channel"), None),
}


@pytest.mark.parametrize(("text", "calls"), CALLS.values(), ids=CALLS)
def test_worst_case_calls(text, calls):
    assert compute_grade(lower(text)).calls == calls


def test_a_model_and_its_parameters():
    azure = {"provider": "azure_openai", "name": "gpt4o", "completion_params": {"max_tokens": 64}}
    term = lower(workflow(LLM, LLM | {"model": azure}))
    plain, labelled = (part.model for part in walk(term) if isinstance(part, Agent))
    assert (plain.name.value, plain.provider.value, plain.own_label) == ("gpt-4.1-mini", "openai", False)
    assert plain.temperature.is_unset
    assert (labelled.own_label, labelled.max_tokens.value) == (True, 64)


def test_only_enabled_tools_count():
    tools = [{"enabled": True, "tool_name": "clock"}, {"enabled": False, "tool_name": "shell"}]
    assert [t.name for t in lower(prompt_app("agent-chat", agent_mode={"tools": tools})).tools] == ["clock"]


def test_the_examples():
    assert faults(SOUND) == []
    assert faults(BROKEN) == ["L013", "ORDER", "VAR"]


def test_an_export_as_json_or_from_windows():
    assert faults(json.dumps(yaml.safe_load(BROKEN)), "app.json") == faults(BROKEN)
    assert faults(BROKEN.replace("\n", "\r\n").encode("utf-16")) == faults(BROKEN)


@pytest.mark.parametrize(
    "text",
    [
        "workflow:\n  rules: [{when: always}]\n",
        "app: {mode: production}\nworkflow: {steps: [build]}\n",
        "app: {mode: chat}\nmodel_config: {hidden_size: 768}\n",
        "kind: app\nworkflow: nightly\n",
        "workflow: [unclosed\n",
        "{% if ready %}\n" + SOUND,
    ],
)
def test_other_files_are_passed_over(text):
    report = lint_files({"other.yml": text}, framework="dify")
    assert (report.files, report.findings, report.failures) == ({}, [], [])


def test_an_export_that_does_not_parse():
    assert faults(SOUND.replace("kind: app", "kind: [app")) == ["PARSE"]


def test_long_rows_and_deep_containers():
    assert faults(workflow(*[{"type": "answer", "answer": "{{#sys.user_id#}}"}] * 1500)) == []
    app = json.loads(workflow({"type": "hologram"}))
    nested = [{"id": f"n{i + 1}", "parentId": f"n{i}", "data": {"type": "hologram"}} for i in range(1, 1500)]
    app["workflow"]["graph"]["nodes"] += nested
    assert faults(json.dumps(app)) == []


def places(value):
    for key in (
        list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    ):
        yield value, key
        yield from places(value[key])


def mutate(app, rng):
    """The app with a few values removed, or replaced by garbage or by another of its values."""
    app = copy.deepcopy(app)
    garbage = [None, "", 0, -1, 1e999, True, [], {}, [[]], [None, 3], {7: {}}, "{{#a.b#}}", "{{", "__start__"]
    for _ in range(rng.randint(1, 4)):
        (parent, key), (other, other_key) = rng.choices(list(places(app)), k=2)
        if rng.random() < 0.2 and parent is not app:
            del parent[key]
        else:
            parent[key] = copy.deepcopy(rng.choice([rng.choice(garbage), other[other_key]]))
    return app


def test_garbage_does_not_crash_the_reader():
    rng = random.Random(0)
    for case in load_cases(ROOT / "tests/rules/dify"):
        app = yaml.safe_load(case.data["app.yml"].replace("«", "").replace("»", ""))
        for _ in range(3):
            text = yaml.safe_dump(mutate(app, rng), sort_keys=False)
            assert not lint_files({"app.yml": text}).failures, text
