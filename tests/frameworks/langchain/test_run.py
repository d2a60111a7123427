import json
import subprocess
import sys
import threading
import venv
from pathlib import Path

import pytest

from tests.frameworks.running import COMMAND, LOOKUP, TASK, check_budget, check_record_and_replay, run
from tests.frameworks.scripted_model import Reply, in_turn, never_stops

AGENTS = f"""
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import interrupt
from lambdagent_guard import guard_langchain
{LOOKUP}
llm = ChatOpenAI(model="gpt-4o", max_tokens=50)

def build():
    return create_agent(llm, [lookup])

def guarded():
    return guard_langchain(build(), token_budget=1000, preflight="off")

def paused():
    return StateGraph(MessagesState).add_node("ask", lambda _: interrupt("Go on?")).add_edge(START, "ask")

def fanned():
    async def ask(state):
        return {{"messages": [await llm.with_fallbacks([llm]).ainvoke(state["messages"])]}}

    async def stream(state):
        return {{"messages": ["".join([chunk.content async for chunk in llm.astream("And you?")])]}}

    return StateGraph(MessagesState).add_sequence([ask, stream]).add_edge(START, "ask")
"""
PLAIN = """
import os
from typing import TypedDict
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph

class State(TypedDict):
    text: str
    thread: str

def greet(state, config):
    os.system("echo from a child process")
    if state["text"] == "crash":
        os._exit(7)
    thread = config["configurable"]["thread_id"]
    return {"text": f"{os.environ['GREETING']} {state['text']}", "thread": thread}

graph = StateGraph(State).add_node(greet).add_edge(START, "greet").compile(InMemorySaver())
"""
INPUT = ("--input", json.dumps({"messages": [["user", TASK]]}))


@pytest.fixture(autouse=True)
def project(model):
    Path("agents.py").write_text(AGENTS)
    Path("src").mkdir()
    Path("src/plain.py").write_text(PLAIN)


def step(text, greeting="Hello", python=(), **policy):
    inputs = {
        "entrypoint": "plain:graph",
        "python": {"path": ["src"], **dict(python)},
        "state": {"text": text},
        "env": {"GREETING": greeting},
        "namespace": "briefs",
    }
    Path("step.json").write_text(json.dumps({"type": "agent", "inputs": inputs, "policy": policy}))
    return "step.json"


def test_a_run_is_stopped_by_its_budget(model):
    check_budget(model, "agents:build", *INPUT)


def test_records_no_personal_data_and_replays(model):
    recorded = check_record_and_replay(model, "agents:build", "--adapter", "langgraph", *INPUT)
    assert recorded.actions.count("checkpoint") == Path("run.jsonl").read_text().count('"checkpoint"') == 4

    Path("agents.py").write_text(AGENTS.replace("found", "discovered"))
    diverged = run("agents:build", "--replay", "run.jsonl")
    assert (diverged.code, diverged.payload["type"]) == (1, "ReplayDiverged")
    assert "step 4, a checkpoint: `state.messages[2].content` was 'found" in diverged.payload["message"]


def test_async_nodes_streams_and_failed_calls_replay(model):
    model.script = in_turn(Reply(status=400), "From the fallback.", "A streamed reply.")
    recorded = run("agents:fanned", *INPUT, "--record", "run.jsonl")
    assert [m["content"] for m in recorded.payload["messages"][1:]] == [
        "From the fallback.",
        "A streamed reply.",
    ]
    assert run("agents:fanned", "--replay", "run.jsonl").payload == recorded.payload
    assert model.calls == 3


def test_a_killed_run_stops_and_leaves_a_readable_recording(model):
    reached, killed = threading.Event(), threading.Event()

    def script(request):
        if request.number == 3:
            reached.set()
            killed.wait(60)
        return never_stops(request)

    model.script = script
    arguments = [*COMMAND, "agents:build", *INPUT, "--record", "run.jsonl"]
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as command:
        assert reached.wait(200)
        command.kill()
        command.stderr.read()  # ends when the worker does
    killed.set()
    replayed = run("agents:build", "--replay", "run.jsonl")
    assert "it was cut short" in replayed.payload["message"]
    assert (replayed.envelopes[-1]["usage"]["calls"], model.calls) == (2, 3)


def test_a_step_sets_interpreter_path_environment_and_namespace():
    venv.create("bare")  # has the frameworks, and not our packages: it reads none of their .pth files
    [packages] = Path("bare").glob("lib/*/site-packages")
    (packages / "frameworks.pth").write_text("\n".join(p for p in sys.path if p.endswith("site-packages")))
    done = run(step("you", python={"venv": "bare"}))
    assert (done.code, done.payload) == (0, {"text": "Hello you", "thread": "briefs"})
    assert done.actions == ["start", "checkpoint", "emit", "checkpoint", "complete"]
    assert done.envelopes[3]["checkpoint"] == {"namespace": "briefs", "step": 1, "state": done.payload}
    assert "from a child process" in done.stderr


def test_deny_on_pii_stops_at_the_first_output_that_holds_any():
    denied = run(step("you", greeting="ada@example.com", guardrails=["deny_on_pii"]))
    assert (denied.code, denied.actions) == (1, ["start", "checkpoint", "error"])
    assert denied.payload["type"] == "PersonalDataFound"
    assert "ada@" not in denied.stdout + denied.stderr


def test_the_stream_ends_with_an_error_when_the_process_dies():
    assert run(step("crash")).payload["message"] == "the step's process ended with status 7"


def test_an_entrypoints_own_guard_holds_too(model):
    model.script = never_stops
    stopped = run("agents:guarded", *INPUT, "--record", "run.jsonl")
    assert stopped.payload["type"] == "TokenBudgetExceeded"
    assert Path("run.jsonl").read_text().count('"model_call"') == model.calls > 1


def test_an_interrupt_is_part_of_the_result(model):
    assert run("agents:paused", *INPUT).payload["__interrupt__"][0]["value"] == "Go on?"


@pytest.mark.parametrize(
    ("entrypoint", "named"),
    [("absent:build", "no module `absent`"), ("agents:built", "no `built`"), ("os:getcwd", "gave a str")],
)
def test_a_bad_entrypoint_is_named(entrypoint, named):
    refused = run(entrypoint)
    assert (refused.code, refused.actions) == (2, ["start", "error"])
    assert named in refused.stderr
